"""Every event, one after another."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from warsim.events.changes import Set
from warsim.events.event import Event
from warsim.reports.page import Heading, Page, Text
from warsim.reports.rulebook import rule_id
from warsim.reports.telling.sentence import sentence, working, working_page
from warsim.reports.telling.told import Told, tell
from warsim.reports.things import Json
from warsim.reports.view import View
from warsim.world.ladders import LADDER_OF_FIELD
from warsim.world.names import fold


def entries(
    view: View, *, first_season: int = 0, name: str | None = None, rule: str | None = None
) -> Iterator[Told]:
    """Refuses a name or a rule that is unknown at once, before anything is printed."""
    wanted_rule = rule_id(rule) if rule is not None else None
    thing = view.find(name) if name is not None else None
    # Each levy of a steading is a force of its own, and a GM who names one means them all.
    called = fold(view.world.called(thing)) if thing and thing.table == "forces" else None

    def concerns(told: Told) -> bool:
        if thing is None or thing.id in told.was:
            return True
        return called is not None and any(fold(told.names(id)) == called for id in told.was)

    return (
        told
        for chapter in view.chapters(first_season)
        for told in tell(chapter, view.latest)
        if wanted_rule in (None, told.event.rule) and concerns(told) and not _silent(told)
    )


def _silent(told: Told) -> bool:
    """The filter's bookkeeping, which has nothing to say."""
    return told.event.kind == "tidings" and not sentence(told)


@cache
def _adapter() -> TypeAdapter[tuple[Any, ...]]:
    return TypeAdapter(tuple[Any, ...])


def _plain(values: tuple[Any, ...]) -> list[Json]:
    return list(_adapter().dump_python(values, mode="json", exclude_none=True))


def event_json(told: Told) -> Json:
    event = told.event
    # The filter gives only some of a fact's fields, and the defaults of the rest would mislead.
    data = event.fact.model_dump(mode="json", exclude_unset=told.public, warnings=not told.public)
    return {
        "id": event.id,
        "season": event.season,
        "rule": event.rule,
        "kind": event.kind,
        "about": list(dict.fromkeys(map(told.names, event.about))),
        "causes": list(event.causes),
        "text": sentence(told),
        "working": working(told),
        "data": data if told.public else data | _workings(event),
    }


def _workings(event: Event) -> Json:
    changes = _plain(event.changes)
    for change, plain in zip(event.changes, changes, strict=True):
        if isinstance(change, Set) and (ladder := LADDER_OF_FIELD.get(change.field)):
            plain.update({key: ladder.word(plain[key]) for key in ("was", "now")})
    return {"changes": changes, "choices": _plain(event.choices), "spared": _plain(event.spared)}


def log_page(view: View, told_events: Iterator[Told], *, details: bool) -> Page:
    season = None
    for told in told_events:
        if told.event.season != season:
            season = told.event.season
            yield Heading(f"Season {season}: {view.world.calendar.date(season)}{view.remark}")
        if told.event.kind == "season_began" and not details:
            continue
        yield Text(f"{sentence(told)}  [{told.event.id}]", hang=4)
        if details:
            yield from working_page(told, indent=6)
    if season is None:
        yield Text("No event matches.", indent=0)
