"""How two worlds differ, thing by thing."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from warsim.reports import things
from warsim.reports.page import Heading, Page, Table
from warsim.reports.things import Json
from warsim.world.ladders import SIZE
from warsim.world.names import SETTINGS_ID, fold
from warsim.world.world import World


def _plain(world: World, thing: Any) -> Json:
    return {key: value for key, value in asdict(thing).items() if key not in ("table", "id")}


VIEWS: dict[str, Callable[[World, Any], Json]] = {
    "steadings": things.steading_json,
    "forces": things.force_json,
    "commanders": _plain,
    "roads": things.road_json,
    "fronts": lambda world, front: {"name": front.name, "portents_fired": front.fired},
    "settings": _plain,
}


class Difference(NamedTuple):
    id: str
    name: str
    a: Json | None
    b: Json | None
    """None where the thing does not exist."""

    @property
    def keys(self) -> list[str]:
        if self.a is None or self.b is None:
            return ["exists"]
        a, b = (
            {**side, "id": None, "tags": set(side.get("tags", ()))} for side in (self.a, self.b)
        )
        return [key for key in a if a[key] != b[key]]

    def json(self) -> Json:
        return {"name": self.name, "id": self.id, "differs": self.keys, "a": self.a, "b": self.b}


def _table(world: World, table: str, other: World) -> Mapping[str, Any]:
    """By id; but two levies that one steading raised in different seasons are one row to a GM."""
    if table == "settings":
        return {SETTINGS_ID: world.settings}
    held: Mapping[str, Any] = getattr(world, table)
    return {id if other.find(id) else fold(world.called(one)): one for id, one in held.items()}


def differences(a: World, b: World) -> dict[str, list[Difference]]:
    found: dict[str, list[Difference]] = {}
    for table, view in VIEWS.items():
        ours, theirs = _table(a, table, b), _table(b, table, a)
        rows = []
        for key in {*ours, *theirs}:
            one, other = ours.get(key), theirs.get(key)
            if one != other or table == "forces":
                world, thing = (b, theirs[key]) if other else (a, ours[key])
                sides = one and view(a, one), other and view(b, other)
                rows.append(Difference(thing.id, world.called(thing), *sides))
        rows.sort(key=lambda row: (fold(row.name), row.id))
        found[table] = [row for row in rows if row.keys]
    return found


def _value(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value)) or "-"
    if key in ("prosperity", "population", "defenses"):
        return str(value).title()
    return "-" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def _summary(json: Json | None) -> str:
    if json is None:
        return "-"
    if "activity" in json:
        place = {
            "marching": f"on {json['target']}",
            "occupying": json["at"],
            "besieging": json["at"],
        }.get(json["activity"], f"at {json['at']}")
        return f"{json['scale']}, {json['hp']} HP, {json['activity']} {place}"
    return str(json.get(SIZE.name, "there"))


def _rows(one: Difference) -> list[list[str]]:
    if one.a is None or one.b is None:
        return [[one.name, "", _summary(one.a), _summary(one.b)]]
    rows: list[list[str]] = []
    for key in one.keys:
        a, b = one.a[key], one.b[key]
        if key == "tags":
            a, b = [tag for tag in a if tag not in b], [tag for tag in b if tag not in a]
        rows.append(
            ["" if rows else one.name, key.replace("_", " "), _value(key, a), _value(key, b)]
        )
    return rows


def differences_page(tables: dict[str, list[Difference]], a: str, b: str) -> Page:
    for table, found in tables.items():
        if found:
            yield Heading(table)
            yield Table(["", "", a, b], [row for one in found for row in _rows(one)], even=2)
