"""Steadings, forces and the rest, in a few words each and as JSON."""

from collections.abc import Callable
from typing import Any

from warsim.reports.words import a, count, series, step_word
from warsim.world.calendar import Calendar
from warsim.world.commander import Commander
from warsim.world.force import Force
from warsim.world.front import Front
from warsim.world.ladders import DEFENSES, LADDERS, POPULATION, PROSPERITY, SIZE
from warsim.world.road import Road
from warsim.world.settings import MEANINGS, Settings
from warsim.world.steading import Steading
from warsim.world.world import Thing, World

Json = dict[str, Any]
NameOf = Callable[[str], str]


def standing_words(steading: Steading) -> list[str]:
    """Prosperity, Population and Defenses."""
    return [step_word(one, steading.seen(one)) for one in (PROSPERITY, POPULATION, DEFENSES)]


def force_kind(force: Force) -> str:
    return f"green {force.scale.name}" if force.green else force.scale.name


def hp_words(force: Force) -> str:
    return f"{force.hp} HP" if force.hp == force.max_hp else f"{force.hp} of {force.max_hp} HP"


def setting_words(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value).lower()


def describe(thing: Thing, name_of: NameOf) -> str:
    name = name_of(thing.id)
    if isinstance(thing, Steading):
        tags = [tag.written(name_of, " ") for tag in thing.tags]
        words = ", ".join(tags if thing.ghost else [*standing_words(thing), *tags])
        return f"{name}, {a(SIZE.word(thing.size))}{f' ({words})' if words else ''}"
    if isinstance(thing, Force):
        return f"{name}, {a(force_kind(thing))} of {hp_words(thing)} at {name_of(thing.at)}"
    if isinstance(thing, Commander):
        return f"{name}, a commander (d{thing.die}, {thing.modifier:+}; bonus {thing.bonus:+})"
    if isinstance(thing, Road):
        return f"{name}, {count(thing.rations, 'ration')}{', closed' if thing.closed else ''}"
    if isinstance(thing, Front):
        return f"{name}, a front with {count(len(thing.portents), 'portent')}"
    if isinstance(thing, Calendar):
        return f"{thing.name}, which begins in {thing.date(1)}"
    if isinstance(thing, Settings):
        usual = Settings()
        changed = [key for key in MEANINGS if getattr(thing, key) != getattr(usual, key)]
        values = series(f"{key} = {setting_words(getattr(thing, key))}" for key in changed)
        return f"the usual settings{f', but for {values}' if values else ''}"
    return name


def target_of(world: World, force: Force) -> str | None:
    attack = world.attacks.get(force.attack or "")
    return world.name_of(attack.target) if attack else None


def activity_words(world: World, force: Force) -> str:
    at, target = world.name_of(force.at), target_of(world, force)
    words = {
        "camped": f"camped outside {at}",
        "housed": f"{'at home in' if force.at_home else 'housed in'} {at}",
        "drilling": f"drilling at {at}",
        "marching": f"marching on {target}",
        "besieging": f"besieging {at}",
        "occupying": f"occupying {at}",
        "returning": "on its way home",
    }[force.activity]
    return f"{words}, to attack {target}" if target and force.idle else words


def marks(power: Steading | Force) -> list[str]:
    """What the GM has said of it."""
    said = {
        "protected": power.protected,
        "the players'": power.controlled,
        "awaits orders": getattr(power, "kept", False),
        "secret": power.secret,
    }
    return [mark for mark, holds in said.items() if holds]


def unmarked(json: Json) -> Json:
    """Without the keys that the players' filter always leaves empty."""
    return {
        key: [unmarked(one) if isinstance(one, dict) else one for one in value]
        if isinstance(value, list)
        else value
        for key, value in json.items()
        if key not in ("secret", "protected", "notes")
    }


def _name(world: World, id: str | None) -> str | None:
    return world.name_of(id) if id else None


def steading_json(world: World, steading: Steading) -> Json:
    return {
        "id": steading.id,
        "name": steading.name,
        **{name: ladder.word(steading.seen(ladder)) for name, ladder in LADDERS.items()},
        "tags": [tag.written(world.name_of) for tag in steading.tags],
        "commander": _name(world, steading.commander),
        "resources": steading.resources,
        "secret": steading.secret,
        "protected": steading.protected,
        "controlled": steading.controlled,
    }


def force_json(world: World, force: Force) -> Json:
    return {
        "id": force.id,
        "name": world.called(force),
        "scale": force.scale.name,
        "hp": force.hp,
        "max_hp": force.max_hp,
        "green": force.green,
        "resources": force.resources,
        "commander": _name(world, force.commander),
        "home": _name(world, force.home),
        "at": world.name_of(force.at),
        "activity": force.activity,
        "target": target_of(world, force),
        "moves": list(force.moves),
        "tags": [tag.written(world.name_of) for tag in force.tags],
        "secret": force.secret,
        "protected": force.protected,
        "controlled": force.controlled,
    }


def road_json(world: World, road: Road) -> Json:
    return {
        "between": [world.name_of(end) for end in road.between],
        "rations": int(road.rations) if road.rations == int(road.rations) else road.rations,
        "terrain": road.terrain,
        "closed": road.closed,
    }
