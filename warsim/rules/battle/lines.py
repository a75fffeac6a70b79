"""Who stands in a line, and with what numbers: Wall of Steel, superiority and Fortified."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from warsim.rules.conscription import levy_scale
from warsim.rules.sortie import standing_scale
from warsim.rules.survey import Survey
from warsim.world import ladders
from warsim.world.commander import KNIGHT
from warsim.world.force import Force
from warsim.world.scale import PLATOON, RANGED, REINFORCEMENTS, SHATTER, Scale, usual_moves
from warsim.world.steading import Steading
from warsim.world.unit import Lineup, Post, Role, Unit
from warsim.world.world import World

ARTILLERY_PIERCING = 4
FORTIFIED_HP = {ladders.STEADY: 2, ladders.GROWING: 4, ladders.BOOMING: 6}
FORTIFIED_ARMOR = {ladders.TOWN: 1, ladders.KEEP: 2, ladders.CITY: 3}


def lineup(world: World, attackers: Iterable[Post], defenders: Iterable[Post]) -> Lineup:
    return Lineup(
        tuple(post.unit for post in attackers),
        tuple(post.unit for post in defenders),
        world.settings.flat_reinforcements,
    )


def field_line(world: World, forces: Iterable[Force]) -> list[Post]:
    """Forces of one home, in the open."""
    return [post_of(world, force) for force in in_order(forces)]


def in_order(forces: Iterable[Force]) -> list[Force]:
    """The trained go before the green, and the strong before the weak."""
    return sorted(forces, key=lambda force: (force.green, -force.hp, force.id))


def wall_line(
    survey: Survey, steading: Steading, helpers: Sequence[str], enemies: Sequence[str] = ()
) -> list[Post]:
    """Its standing unit, the friendly forces inside it, its Aid, and last its levy."""
    world = survey.world
    commander = commander_at_home(survey, steading)
    line = []
    if scale := standing_scale(steading):
        line.append(
            post_of(
                world,
                _own(steading.id, steading.race, scale, False, commander),
                steading,
                "standing",
            )
        )
    for force in in_order(survey.housed_in(steading.id)):
        if force.home and force.home not in enemies and not force.protected:
            led = force.commander or (commander if force.home == steading.id else None)
            line.append(post_of(world, replace(force, commander=led), steading))
    for helper in helpers:
        platoon = _own(helper, world.steadings[helper].race, PLATOON, True, None)
        line.append(post_of(world, platoon, steading, "aid"))
    if scale := levy_scale(steading):
        line.append(
            post_of(
                world, _own(steading.id, steading.race, scale, True, commander), steading, "levy"
            )
        )
    return line


def commander_at_home(survey: Survey, steading: Steading) -> str | None:
    if steading.commander is None:
        return None
    leading = survey.led_by(steading.commander)
    away = leading is not None and not (leading.housed and leading.at == steading.id)
    return None if away else steading.commander


def fortified_hp(steading: Steading) -> int:
    return FORTIFIED_HP.get(steading.population, 0)


def post_of(
    world: World, force: Force, walls: Steading | None = None, role: Role = "force"
) -> Post:
    """A force's numbers in the open or, given `walls`, Fortified inside that steading."""
    commander = world.commanders.get(force.commander or "", None if force.green else KNIGHT)
    size = walls.size if walls else 0
    extra_hp = fortified_hp(walls) if walls else 0
    artillery = "artillery" in force.superiority or size >= ladders.KEEP
    piercing = max(0 if force.green else 1, ARTILLERY_PIERCING if artillery else 0)
    armor = world.settings.armor if force.armor is None else force.armor
    unit = Unit(
        hp=force.hp + extra_hp,
        max_hp=force.max_hp + extra_hp,
        best=not force.green,
        bonus=commander.bonus if commander else 0,
        piercing=piercing + force.sharpened,
        armor=armor + FORTIFIED_ARMOR.get(size, 0),
        mobility=force.mobility,
        ranged=artillery or walls is not None or RANGED in force.moves,
        reserves=force.reserves if REINFORCEMENTS in force.moves or size >= ladders.TOWN else 0,
        shatter=SHATTER in force.moves,
        fanatic=force.fanatic,
        ambush="engineering" in force.superiority or "devious" in force.superiority,
    )
    return Post(role=role, of=force.id, unit=unit, commander=force.commander, fortified_hp=extra_hp)


@lru_cache(maxsize=1 << 14)
def _own(id: str, race: str | None, scale: Scale, green: bool, commander: str | None) -> Force:
    """A unit that exists only while it holds a wall. It goes by its steading's id."""
    hp = scale.hp(green)
    return Force(
        id=id,
        at=id,
        hp=hp,
        max_hp=hp,
        green=green,
        moves=usual_moves(hp, green),
        race=race,
        commander=commander,
        activity="housed",
    )
