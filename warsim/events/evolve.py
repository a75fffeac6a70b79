"""Books events into the world. It judges nothing, so a journal outlives any change of rules."""

from collections.abc import Iterable
from typing import Any, TypeVar

from warsim.events.changes import Add, Change, Reloan, Remove, Retag, Set
from warsim.events.event import Booking
from warsim.world.ladders import LADDERS
from warsim.world.world import EXISTS, TABLES, Thing, World

EVOLVE_VERSION = 1
"""Raise it when the same events would give another World: stored snapshots are then ignored."""

T = TypeVar("T")


class Misfit(Exception):
    """An event does not fit the world that it is booked into."""


def evolve(world: World, events: Iterable[Booking]) -> World:
    draft = Draft(world)
    for event in events:
        for change in event.changes:
            draft.book(change, event.id)
    return draft.freeze()


class Draft:
    """A world being changed. A table is copied once, when it is first written to."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._copied: dict[str, dict[str, Any]] = {}

    def freeze(self) -> World:
        self._copied = {}
        return self.world

    def book(self, change: Change, event_id: str) -> None:
        if isinstance(change, Add):
            if change.thing.table in TABLES and self.world.find(change.of) is not None:
                raise Misfit(f"{event_id} adds {change.of}, which is already there")
            self._put(change.thing)
            self._table("behind")[change.of] = {EXISTS: event_id}
            return
        thing = self.world.find(change.of)
        if thing is None:
            raise Misfit(f"{event_id} changes {change.of}, which is not there")
        behind = self._table("behind")
        if isinstance(change, Remove):
            del self._table(thing.table)[change.of]
            behind.pop(change.of, None)
            return
        causes = behind[change.of] = dict(behind.get(change.of, ()))
        if isinstance(change, Set):
            if vars(thing).get(change.field, Misfit) != change.was:
                raise Misfit(f"{event_id} expects another {change.field} in {change.of}")
            self._put(_with(thing, change.field, change.now))
            causes[change.field] = event_id
        elif isinstance(change, Retag):
            self._put(_swapped(thing, "tags", change, event_id))
            if change.was and not (change.now and change.now.since == change.was.since):
                causes.pop(change.was.key, None)
            if change.now and not (change.was and change.now.since == change.was.since):
                causes[change.now.key] = event_id
            elif change.now and change.now.state:
                causes[state_key(change.now.key)] = event_id
            if change.was and not (change.now and change.now.state):
                causes.pop(state_key(change.was.key), None)
        else:
            self._put(_swapped(thing, "loans", change, event_id))
            for loan in filter(None, (change.was, change.now)):
                causes[LADDERS[loan.ladder].field] = event_id

    def _put(self, thing: Thing) -> None:
        if thing.table in TABLES:
            self._table(thing.table)[thing.id] = thing
        else:
            self.world = _with(self.world, thing.table, thing)

    def _table(self, name: str) -> dict[str, Any]:
        table = self._copied.get(name)
        if table is None:
            table = self._copied[name] = dict(getattr(self.world, name))
            self.world = _with(self.world, name, table)
        return table


def state_key(tag_key: str) -> str:
    """The key in `World.behind` of the event that blocked a Trade or held back an Enmity."""
    return f"{tag_key}?"


def _with(frozen: T, field: str, value: object) -> T:
    # Five times faster than dataclasses.replace, and every change comes through here.
    copy = object.__new__(type(frozen))
    fields = vars(copy)
    fields.update(vars(frozen))
    fields[field] = value
    return copy


def _swapped(thing: Thing, field: str, change: Retag | Reloan, event_id: str) -> Thing:
    items = vars(thing).get(field)
    if items is None or (change.was is not None and change.was not in items):
        raise Misfit(f"{event_id} expects other {field} in {change.of}")
    place = len(items) if change.was is None else items.index(change.was)
    new = () if change.now is None else (change.now,)
    return _with(thing, field, (*items[:place], *new, *items[place + 1 :]))
