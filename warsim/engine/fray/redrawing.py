"""The lines of an open battle, drawn up again when a commander comes or goes."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from warsim.rules.battle.fight import first_footing
from warsim.rules.battle.posts import bonus_of
from warsim.rules.battle.tactics import engage
from warsim.world.fray import Footing, Fray
from warsim.world.unit import NO_LEAD, Post
from warsim.world.world import World


def turtled(fray: Fray, side: int) -> bool:
    return any((post.unit.lead or NO_LEAD).turtled for post in fray.line(side))


def with_turtle(world: World, fray: Fray, side: int, on: bool) -> Fray:
    turtles = (turtled(fray, 0), on) if side else (on, turtled(fray, 1))
    return _redrawn(world, fray, fray.attackers, fray.defenders, turtles)


def under(world: World, fray: Fray, side: int, hero: str) -> Fray:
    """Who takes command of a wall leads all on it, but for forces, which have their own."""
    front = fray.line(side)[fray.footings[side].front]

    def posted(post: Post) -> Post:
        if post is front or "force" not in (post.role, front.role):
            return _led_by(world, post, hero)
        return _led_by(world, post, None) if post.commander == hero else post

    return _with_line(world, fray, side, posted)


def leaderless(world: World, fray: Fray, side: int, led: Post, bonus: int) -> Fray:
    """This unit loses its commander, as do any others that they led. Trained ones keep `bonus`."""
    line = fray.line(side)
    lost = [one for one in line if one is led or (one.commander or "") == led.commander]
    after = _with_line(
        world, fray, side, lambda one: _led_by(world, one, None, bonus) if one in lost else one
    )
    bereaved = (*fray.bereaved, *(post.of for post in lost))
    return replace(after, bereaved=tuple(dict.fromkeys(bereaved)))


def _led_by(world: World, post: Post, commander: str | None, bereft: int | None = None) -> Post:
    bonus = bonus_of(world, commander, not post.unit.best, bereft)
    return replace(post, commander=commander, unit=replace(post.unit, bonus=bonus))


def _with_line(world: World, fray: Fray, side: int, change: Callable[[Post], Post]) -> Fray:
    lines = [fray.attackers, fray.defenders]
    lines[side] = tuple(map(change, lines[side]))
    return _redrawn(world, fray, lines[0], lines[1], (turtled(fray, 0), turtled(fray, 1)))


def _redrawn(
    world: World,
    fray: Fray,
    attackers: Sequence[Post],
    defenders: Sequence[Post],
    turtles: tuple[bool, bool],
) -> Fray:
    """Every tactic is worked out again, on both sides, since one can cancel another."""
    ours, theirs = engage(world, _plain(attackers), _plain(defenders), fray.site, turtles)
    footings = _footing(fray, 0, ours), _footing(fray, 1, theirs)
    return replace(fray, attackers=ours, defenders=theirs, footings=footings)


def _plain(line: Sequence[Post]) -> list[Post]:
    return [
        replace(post, unit=replace(post.unit, lead=None, ambush="devious" in post.traits))
        for post in line
    ]


def _footing(fray: Fray, side: int, line: Sequence[Post]) -> Footing:
    """A used re-roll stays with whoever used it, and an ambush can be laid until round 1."""
    footing = fray.footings[side]
    used = {post.commander for post in fray.line(side) if _reroll(post) & footing.rerolled}
    rerolled = sum({_reroll(post) for post in line if post.commander in used})
    laid = first_footing(tuple(post.unit for post in line)).ambush
    return replace(footing, rerolled=rerolled, ambush=laid if fray.number <= 1 else footing.ambush)


def _reroll(post: Post) -> int:
    return (post.unit.lead or NO_LEAD).reroll
