"""Commanders at the table: the Turtle, taking command, falling, and ordering a retreat."""

import re
from collections.abc import Sequence
from dataclasses import replace

from warsim.engine.fray import rounds
from warsim.engine.fray.step import MOST, Step, heroes_side
from warsim.errors import Refusal
from warsim.formats.order_line import new_name
from warsim.rules import command
from warsim.rules.battle import steps
from warsim.rules.battle.fight import first_footing
from warsim.rules.battle.lines import bonus_of
from warsim.rules.battle.tactics import engage, known
from warsim.world.commander import DICE, KNIGHT, Commander
from warsim.world.fray import SIDES, Fray
from warsim.world.lookup import look_up, named
from warsim.world.names import fold, slug
from warsim.world.unit import NO_LEAD, Post
from warsim.world.world import World


def turtlers(world: World, fray: Fray) -> list[int]:
    """The sides that can still choose the Dwarven Turtle, or give it up."""

    def can(post: Post) -> bool:
        commander = world.commanders.get(post.commander or "")
        return commander is not None and "Dwarven Turtle" in known(commander, post.race)

    return [] if fray.rounds else [side for side in (0, 1) if any(map(can, fray.line(side)))]


def turtled(fray: Fray, side: int) -> bool:
    return any((post.unit.lead or NO_LEAD).turtled for post in fray.line(side))


def turtle(step: Step) -> None:
    """It turns the Turtle on, or off again."""
    able = turtlers(step.world, step.fray)
    step.names = [word for word in step.names if fold(word) not in ("on", "off")]
    side = step.side(able[0] if able else 0)
    if side not in able:
        raise Refusal(
            "Only dwarves whose commander knows the Turtle can form it.",
            "It is for before the first blow.",
        )
    words = set(map(fold, step.words))
    on = "on" in words or ("off" not in words and not turtled(step.fray, side))
    entry = step.record(side, "turtle", amount=int(on))
    rounds.put(entry, _redrawn(step.season.world, step.fray, side, step.fray.line(side), on))


def _redrawn(
    world: World, fray: Fray, side: int, line: Sequence[Post], turtle: bool | None = None
) -> Fray:
    """The battle with one side's line replaced, and every tactic worked out again."""
    lines = [fray.attackers, fray.defenders]
    lines[side] = tuple(line)
    turtles = [turtled(fray, 0), turtled(fray, 1)]
    turtles[side] = turtles[side] if turtle is None else turtle
    attackers, defenders = engage(world, lines[0], lines[1], fray.site, (turtles[0], turtles[1]))
    footings = list(fray.footings)
    if fray.number <= 1:
        for index, drawn in enumerate((attackers, defenders)):
            ambush = first_footing(tuple(post.unit for post in drawn)).ambush
            footings[index] = replace(footings[index], ambush=ambush)
    return replace(
        fray, attackers=attackers, defenders=defenders, footings=(footings[0], footings[1])
    )


def _led_by(world: World, post: Post, commander: str | None, bereft: int | None = None) -> Post:
    bonus = bonus_of(world, commander, not post.unit.best, bereft)
    unit = replace(post.unit, bonus=bonus, lead=None, ambush="devious" in post.traits)
    return replace(post, commander=commander, unit=unit)


def _fellows(line: Sequence[Post], front: Post) -> list[bool]:
    """Who takes command of a wall leads all on it, but for forces, which have their own."""
    return [post is front or "force" not in (post.role, front.role) for post in line]


def take_command(step: Step) -> None:
    """As in "command Brannoc", or "command Brannoc d10 +3 22" for a hero who is new to the war."""
    words = [word for word in step.names if fold(word) != "command"]
    sides = [word for word in words if fold(word).rstrip("s") in SIDES]
    hero = _hero(step, [word for word in words if word not in sides])
    step.names = sides
    side = step.side(heroes_side(step.world, step.fray))
    line, front = step.fray.line(side), step.front(side)
    leading = step.season.survey.led_by(hero.id)
    elsewhere = any(post.commander == hero.id for post in step.fray.line(1 - side))
    if elsewhere or (leading and leading.id not in (post.of for post in line)):
        raise Refusal(f"{hero.name} leads other troops.", "A commander leads one force at a time.")
    if front.commander == hero.id:
        raise Refusal(f"{hero.name} is in command already.")
    entry = step.record(side, "command", commander=hero.id)
    if hero.id not in step.world.commanders:
        entry.add(hero)
    world = step.season.world
    line = tuple(
        _led_by(world, post, hero.id if led else None) if led or post.commander == hero.id else post
        for post, led in zip(line, _fellows(line, front), strict=True)
    )
    rounds.put(entry, _redrawn(world, step.fray, side, line))


def _hero(step: Step, words: list[str]) -> Commander:
    dice = [int(word[1:]) for word in words if re.fullmatch(r"[dD][0-9]{1,2}", word)]
    name = " ".join(word for word in words if not re.fullmatch(r"[dD][0-9]{1,2}|[hH][pP]", word))
    hint = "For a hero who is new to the war, add their damage die, modifier and HP: d10 +2 22."
    players = [one for one in step.world.commanders.values() if one.player]
    if not name and len(players) == 1:
        return players[0]
    if not dice or named(step.world, name, ("commanders",)):
        try:
            return step.world.commanders[look_up(step.world, name, ("commanders",)).id]
        except Refusal as refusal:
            raise Refusal(refusal.message if name else "Who takes command?", hint) from None
    modifier, hp = step.numbers if len(step.numbers) == 2 else (-MOST, 0)
    if dice[0] not in DICE or not -3 <= modifier <= 10 or not 0 < hp <= MOST:
        raise Refusal("Those are not a hero's numbers.", hint)
    id = step.season.new_id(f"commander:{slug(name)}")
    return Commander(id=id, name=new_name(name), die=dice[0], modifier=modifier, hp=hp, player=True)


def kill(step: Step) -> None:
    """The front unit's commander falls, or the one named. Trained troops keep half the bonus."""
    world, fray = step.world, step.fray
    step.names = [word for word in step.names if fold(word) != "commander"]
    words = f" {fold(' '.join(step.names))} "
    posts = [(side, post) for side in (0, 1) for post in fray.line(side)]
    led = [
        one
        for one in posts
        if one[1].commander and words in f" {fold(world.name_of(one[1].commander))} "
    ]
    side, front = led[0] if led else (step.side(), step.front(step.side()))
    if front.commander is None and (not front.unit.best or front.of in fray.bereaved):
        raise Refusal("The unit in front has no commander to lose.")
    entry = step.record(side, "kill", commander=front.commander)
    lost = world.commanders.get(front.commander or "", KNIGHT)
    if front.commander in world.commanders:
        command.kill(step.season, entry, lost.id)
    elif power := world.power(front.of):
        command.bereave(step.season, entry, power)
    rounds.put(entry, _leaderless(step, side, front, lost.bonus // 2))


def _leaderless(step: Step, side: int, front: Post, bonus: int) -> Fray:
    world, fray = step.season.world, step.fray
    hit = [
        post is front or (post.commander and post.commander == front.commander)
        for post in fray.line(side)
    ]
    line = [
        _led_by(world, post, None, bonus) if lost else post
        for post, lost in zip(fray.line(side), hit, strict=True)
    ]
    bereaved = (*fray.bereaved, *(post.of for post, lost in zip(line, hit, strict=True) if lost))
    return replace(_redrawn(world, fray, side, line), bereaved=tuple(dict.fromkeys(bereaved)))


def retreat(step: Step) -> None:
    """It counts as breaking. Berserkers must be talked into it, on 2d6 and the modifier."""
    side = step.side(heroes_side(step.world, step.fray))
    front, roll = step.front(side), None
    if "Berserker" in (lead := front.unit.lead or NO_LEAD).tactics:
        typed = " ".join(map(str, step.numbers))
        dice, draw = (
            rounds.dice_of(step.world, step.fray),
            f"{step.fray.number}.{SIDES[side]}.retreat",
        )
        faces = rounds.read_dice(typed, 2, 6, summed=True).split() if typed else None
        roll = (
            sum(map(int, faces or (dice(f"{draw}.first", 6), dice(f"{draw}.second", 6))))
            + lead.modifier
        )
    entry = step.record(
        side, "retreat", roll=roll, commander=front.commander if roll is not None else None
    )
    if roll is None or roll >= steps.WEAK_HIT:
        rounds.put(entry, replace(step.fray, result=SIDES[1 - side], broke=True))
        return
    if (power := step.world.power(front.of)) and power.commander == front.commander:
        command.bereave(step.season, entry, power)
    rounds.put(entry, _leaderless(step, side, front, front.unit.bonus // 2))
