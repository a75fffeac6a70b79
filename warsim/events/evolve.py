"""Books events into the world. It judges nothing, so a journal outlives any change of rules."""

from collections.abc import Iterable, Mapping
from typing import Any

from warsim.events.changes import Add, Change, Reloan, Retag, Set, Value
from warsim.events.event import Booking
from warsim.world.frozen import COPIERS
from warsim.world.ladders import LADDERS
from warsim.world.steading import Loan
from warsim.world.tags import Tag
from warsim.world.world import EXISTS, TABLES, Thing, World

EVOLVE_VERSION = 1
"""Raise it when the same events would give another World: stored snapshots are then ignored."""

_FIXED = frozenset({"id", "table"})

Opened = tuple[Thing, dict[str, str]]
"""A thing that may be written to, and the events behind it."""


class Misfit(Exception):
    """An event does not fit the world that it is booked into."""


def evolve(world: World, events: Iterable[Booking]) -> World:
    draft = _Unwatched(world)
    book = draft.book
    for event in events:
        for change in event.changes:
            book(change, event.id)
    return draft.freeze()


class Draft:
    """A world being changed. A table is copied once, when it is first written to.

    A thing that was once in `world` is never mutated, so a rule may keep hold of it.
    Unless it is `traced`, the world forgets which event lies behind what, and no rule needs that.
    """

    def __init__(self, world: World, traced: bool = True) -> None:
        self.world = world if traced or not world.behind else _with(world, "behind", {})
        self._traced = traced
        self._copied: dict[str, dict[str, Any]] = {}
        self._causes: dict[str, dict[str, str]] = {}
        self._open: dict[str, Opened] = {}

    def freeze(self) -> World:
        if self._copied:
            self._copied, self._causes, self._open = {}, {}, {}
        return self.world

    def book(self, change: Change, event_id: str) -> None:
        if isinstance(change, Set):
            thing, causes = self._open.get(change.of) or self._opened(change.of, event_id)
            field = change.field
            known = field in thing.__dataclass_fields__ and field not in _FIXED
            if not known or getattr(thing, field) != change.was:
                raise Misfit(f"{event_id} expects another {field} in {change.of}")
            setattr(thing, field, change.now)
            causes[field] = event_id
        elif isinstance(change, Retag):
            thing, causes = self._open.get(change.of) or self._opened(change.of, event_id)
            _swap(thing, "tags", change, event_id)
            if self._traced:
                _retag_causes(causes, change.was, change.now, event_id)
        elif isinstance(change, Reloan):
            thing, causes = self._open.get(change.of) or self._opened(change.of, event_id)
            _swap(thing, "loans", change, event_id)
            for loan in filter(None, (change.was, change.now)):
                causes[LADDERS[loan.ladder].field] = event_id
        elif isinstance(change, Add):
            self._add(change.thing, event_id)
        else:
            self._remove(change.of, event_id)

    def set(self, id: str, values: Mapping[str, Value], event_id: str) -> list[Set]:
        """Books a Set for each value that differs, all in one copy of the thing, and gives them."""
        thing, changes = self.world.find(id), []
        for field, now in values.items():
            if (was := getattr(thing, field)) != now:
                if field in _FIXED:
                    raise Misfit(f"{event_id} expects another {field} in {id}")
                changes.append(Set(id, field, was, now))
        if changes:
            thing, causes = self._opened(id, event_id)
            for change in changes:
                setattr(thing, change.field, change.now)
                causes[change.field] = event_id
        return changes

    def _opened(self, id: str, event_id: str) -> Opened:
        """Puts a copy of the thing in its place, to be written to."""
        thing = self._found(id, event_id)
        copy: Thing = COPIERS[type(thing)](thing)
        self._put(copy)
        if not self._traced:
            return copy, {}
        if id not in self._causes:
            behind = self._table("behind")
            self._causes[id] = behind[id] = {**behind.get(id, {})}
        return copy, self._causes[id]

    def _add(self, thing: Thing, event_id: str) -> None:
        there = self.world.find(thing.id)
        # The calendar and the settings are always there, and the world as written replaces them.
        if there is not None and (thing.table in TABLES or there.table != thing.table):
            raise Misfit(f"{event_id} adds {thing.id}, which is already there")
        if thing.table not in TABLES:
            self._open.clear()  # What it replaces may be open, under any id.
        self._put(thing)
        if self._traced:
            self._causes[thing.id] = self._table("behind")[thing.id] = {EXISTS: event_id}

    def _remove(self, id: str, event_id: str) -> None:
        thing = self._found(id, event_id)
        if thing.table not in TABLES:
            raise Misfit(f"{event_id} removes {id}, which every world has")
        del self._table(thing.table)[id]
        if self._traced:
            self._table("behind").pop(id, None)
            self._causes.pop(id, None)
        self._open.pop(id, None)

    def _found(self, id: str, event_id: str) -> Thing:
        thing = self.world.find(id)
        if thing is None:
            raise Misfit(f"{event_id} changes {id}, which is not there")
        return thing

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


class _Unwatched(Draft):
    """Nobody sees its world until the end, so each thing is copied once and then written to."""

    def _opened(self, id: str, event_id: str) -> Opened:
        opened = self._open[id] = super()._opened(id, event_id)
        return opened


def state_key(tag_key: str) -> str:
    """The key in `World.behind` of the event that blocked a Trade or held back an Enmity."""
    return f"{tag_key}?"


def _retag_causes(causes: dict[str, str], was: Tag | None, now: Tag | None, event_id: str) -> None:
    was_key = was.key if was else ""
    now_key = now.key if now else ""
    if not (was and now and was.since == now.since):
        if was:
            causes.pop(was_key, None)
        if now:
            causes[now_key] = event_id
    elif now.state:
        causes[state_key(now_key)] = event_id
    if was and not (now and now.state):
        causes.pop(state_key(was_key), None)


def _with(world: World, field: str, value: object) -> World:
    copy: World = COPIERS[World](world)
    setattr(copy, field, value)
    return copy


def _place(items: tuple[Tag | Loan, ...], item: Tag | Loan) -> int:
    if isinstance(item, Tag):
        # No tag is held twice, and a rule hands back the very one that it found.
        for place, held in enumerate(items):
            if held is item:
                return place
    return items.index(item)


def _swap(thing: Thing, field: str, change: Retag | Reloan, event_id: str) -> None:
    try:
        items = getattr(thing, field)
        place = len(items) if change.was is None else _place(items, change.was)
    except (AttributeError, ValueError):
        raise Misfit(f"{event_id} expects other {field} in {change.of}") from None
    new = () if change.now is None else (change.now,)
    setattr(thing, field, items[:place] + new + items[place + 1 :])
