"""Who stands in a line, and with what numbers: Wall of Steel, superiority and Fortified."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import compress

from warsim.rules.conscription import levy_scale
from warsim.rules.sortie import standing_scale
from warsim.rules.survey import Survey
from warsim.rules.troops import has_trolls
from warsim.world import ladders
from warsim.world.commander import KNIGHT
from warsim.world.force import Force
from warsim.world.scale import PLATOON, RANGED, REINFORCEMENTS, SHATTER, Scale, usual_moves
from warsim.world.steading import Steading
from warsim.world.unit import TRAITS, Lineup, Post, Role, Site, Unit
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
    survey: Survey,
    steading: Steading,
    helpers: Sequence[str],
    enemies: Sequence[str] = (),
    *,
    heroes: bool = False,
) -> list[Post]:
    """Its standing unit, the friendly forces inside it, its Aid, and last its levy."""
    world = survey.world
    commander = commander_at_home(survey, steading)
    line = []
    if scale := standing_scale(steading):
        line.append(_own(world, steading, steading, "standing", scale, commander))
    for force in in_order(survey.housed_in(steading.id)):
        friendly = force.home not in enemies if force.home else force.activity == "housed"
        if friendly and not force.protected:
            if force.home == steading.id and commander and not force.commander:
                force = replace(force, commander=commander)
            line.append(post_of(world, force, steading))
    for helper in helpers:
        line.append(_own(world, world.steadings[helper], steading, "aid", PLATOON, None))
    scale = levy_scale(survey, steading)
    # Where the heroes are, somebody always turns out.
    if scale or (not line and (heroes or world.calendar.party == steading.id)):
        line.append(_own(world, steading, steading, "levy", scale or PLATOON, commander))
    return line


def site_of(steading: Steading) -> Site:
    return Site(steading.terrain, (steading.id,))


def commander_at_home(survey: Survey, steading: Steading) -> str | None:
    if steading.commander is None:
        return None
    leading = survey.led_by(steading.commander)
    away = leading is not None and not (leading.housed and leading.at == steading.id)
    return None if away else steading.commander


def fortified_hp(steading: Steading) -> int:
    return FORTIFIED_HP.get(steading.population, 0)


def bonus_of(world: World, commander: str | None, green: bool, bereft: int | None) -> int:
    if named := world.commanders.get(commander or ""):
        return named.bonus
    return 0 if green else KNIGHT.bonus if bereft is None else bereft


def post_of(
    world: World, force: Force, walls: Steading | None = None, role: Role = "force"
) -> Post:
    """A force's numbers in the open or, given `walls`, Fortified inside that steading."""
    size = walls.size if walls else 0
    extra_hp = fortified_hp(walls) if walls else 0
    artillery = "artillery" in force.superiority or size >= ladders.KEEP
    devious = "engineering" in force.superiority or "devious" in force.superiority
    piercing = max(0 if force.green else 1, ARTILLERY_PIERCING if artillery else 0)
    armor = world.settings.armor if force.armor is None else force.armor
    unit = Unit(
        hp=force.hp + extra_hp,
        max_hp=force.max_hp + extra_hp,
        best=not force.green,
        bonus=bonus_of(world, force.commander, force.green, force.bereft),
        piercing=piercing + force.sharpened,
        armor=armor + FORTIFIED_ARMOR.get(size, 0),
        mobility=force.mobility,
        ranged=artillery or walls is not None or RANGED in force.moves,
        reserves=force.reserves if REINFORCEMENTS in force.moves or size >= ladders.TOWN else 0,
        shatter=SHATTER in force.moves,
        fanatic=force.fanatic,
        ambush=devious,
    )
    return Post(
        role=role,
        of=force.id,
        unit=unit,
        commander=force.commander,
        fortified_hp=extra_hp,
        home=force.home,
        race=force.race,
        traits=tuple(compress(TRAITS, (artillery, devious, force.large, force.trolls))),
    )


def _own(
    world: World, home: Steading, walls: Steading, role: Role, scale: Scale, commander: str | None
) -> Post:
    """A unit that exists only while it holds a wall. It goes by its steading's id."""
    green, bereft = role != "standing", home.bereft if role == "standing" else None
    force = _turned_out(home.id, home.race, has_trolls(home), scale, green, commander, bereft)
    return post_of(world, force, walls, role)


@lru_cache(maxsize=1 << 14)
def _turned_out(
    id: str,
    race: str | None,
    trolls: bool,
    scale: Scale,
    green: bool,
    commander: str | None,
    bereft: int | None,
) -> Force:
    hp = scale.hp(green)
    return Force(
        id=id,
        home=id,
        at=id,
        hp=hp,
        max_hp=hp,
        green=green,
        moves=usual_moves(hp, green),
        race=race,
        trolls=trolls,
        commander=commander,
        bereft=bereft,
        activity="housed",
    )
