"""A battle in the campaign: it is fought, recorded, and its losses and spoils are booked."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from warsim.events.event import Choice
from warsim.events.facts.battle import Battle, Blow, Ground
from warsim.rules import resources, training, troops
from warsim.rules.battle.fight import fight
from warsim.rules.battle.lines import lineup
from warsim.rules.entry import Entry
from warsim.rules.season import Season
from warsim.world.ladders import DEFENSES
from warsim.world.road import Terrain
from warsim.world.scale import TRANSPORT
from warsim.world.unit import Post


class Host(NamedTuple):
    """One side: the steading or homeless force that it fights for, and its line."""

    power: str
    line: Sequence[Post]


class Waged(NamedTuple):
    id: str
    battle: Battle
    victor: str | None
    """The first force of the winning line that survived, or the steading that held its walls."""


def wage(
    season: Season,
    ground: Ground,
    place: str,
    terrain: Terrain,
    attacker: Host,
    defender: Host,
    causes: Iterable[str | None],
    choices: Iterable[Choice] = (),
) -> Waged:
    dice = season.dice("battle", f"{ground}:{attacker.power}:{defender.power}")
    fought = fight(lineup(season.before, attacker.line, defender.line), dice)
    battle = Battle(
        ground=ground,
        place=place,
        terrain=terrain,
        attacker=attacker.power,
        defender=defender.power,
        attackers=tuple(attacker.line),
        defenders=tuple(defender.line),
        flat_reinforcements=season.before.settings.flat_reinforcements,
        rounds=fought.rounds,
        result=fought.result,
        broke=fought.broke,
    )
    posts = [*attacker.line, *defender.line]
    entry = season.record(
        battle,
        defender.power,
        attacker.power,
        place,
        *(post.of for post in posts),
        *(post.commander for post in posts),
        causes=causes,
        choices=choices,
    )
    ours = [round.attacker for round in battle.rounds]
    theirs = [round.defender for round in battle.rounds]
    _book_losses(season, entry, battle, attacker.line, ours, battle.result == "defender")
    _book_losses(season, entry, battle, defender.line, theirs, battle.result == "attacker")
    for post in posts:
        if post.role == "force":
            training.blood(season, post.of, entry.id)
    return Waged(entry.id, battle, _reward(season, battle, entry.id))


def _book_losses(
    season: Season,
    entry: Entry,
    battle: Battle,
    line: Sequence[Post],
    blows: list[Blow],
    lost: bool,
) -> None:
    for place, post in enumerate(line):
        hp = own_hp_left(post, place, blows)
        if post.role == "force" and hp == 0:
            troops.strike_off(season, entry, season.world.forces[post.of], "destroyed")
        elif post.role == "force":
            force = season.world.forces[post.of]
            entry.set(force.id, hp=hp, battles=force.battles + 1, sharpened=False, warred=True)
            if force.activity == "drilling":
                entry.set(force.id, since=season.number)
            walled = battle.ground == "walls" and force.housed
            if lost and not walled and TRANSPORT not in force.moves:
                entry.set(force.id, resources=0, fraction="0")
            if lost and walled and force.at != force.home:
                entry.set(force.id, activity="returning", since=season.number)
        elif post.role == "standing" and hp == 0:
            entry.lose(post.of, DEFENSES)
        elif post.role == "aid" and hp == 0:
            entry.close_loans(post.of, battle.defender, "destroyed")


def own_hp_left(post: Post, place: int, blows: Sequence[Blow]) -> int:
    """A unit's HP once the walls take back theirs, which were the first to be lost."""
    left = blows[-1].left[place] if blows else post.unit.hp
    healed = sum(blow.healed or 0 for blow in blows if _first_standing(blow.left) == place)
    unspent = max(0, post.fortified_hp - (post.unit.hp + healed - left))
    return min(left - unspent, post.unit.max_hp - post.fortified_hp)


def _first_standing(left: Sequence[int]) -> int | None:
    return next((place for place, hp in enumerate(left) if hp), None)


def _reward(season: Season, battle: Battle, cause: str) -> str | None:
    if battle.result not in ("attacker", "defender"):
        return None
    winners, losers = battle.attackers, battle.defenders
    if battle.result == "defender":
        winners, losers = losers, winners
    if battle.ground == "walls" and battle.result == "defender":
        victor = battle.defender
    else:
        victor = next(post.of for post in winners if post.of in season.world.forces)
    worths = [resources.worth(season.before, post) for post in losers]
    resources.take_haul(season, victor, worths, cause)
    return victor
