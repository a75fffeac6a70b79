"""A change by the GM, or a step of a battle: decided in memory, then written whole."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from warsim.engine.choosing import Ask
from warsim.engine.decide import decide
from warsim.engine.seasons import RULES_VERSION
from warsim.journal.journal import Journal
from warsim.journal.records import What
from warsim.reports.view import Chapter


class Done(NamedTuple):
    chapter: Chapter
    notes: list[str]


def act(
    command: str, words: Sequence[str] = (), because: str | None = None, **flags: bool
) -> dict[str, Any]:
    """A command as it is stored."""
    inputs = {
        "command": command,
        "words": list(words),
        "flags": [flag for flag, given in flags.items() if given],
        "because": (because or "").strip(),
    }
    return {key: value for key, value in inputs.items() if value}


def perform(
    journal: Journal,
    timeline: str | None,
    inputs: Mapping[str, Any],
    *,
    what: What = "gm",
    ask: Ask | None = None,
) -> Done:
    line = journal.history.timeline(timeline)
    world = journal.world_at(line.head)
    take = journal.history.take_for(line.name, world.season + 1)
    decided = decide(world, what, take, inputs, ask)
    commit = journal.append(
        line,
        decided.events,
        decided.world,
        what=what,
        rules=RULES_VERSION,
        take=take,
        inputs=decided.inputs,
    )
    return Done(Chapter(commit, world, decided.events, decided.world), decided.notes)


def fight_step(
    journal: Journal, timeline: str | None, words: Sequence[str], because: str | None = None
) -> Done:
    return perform(journal, timeline, act("step", words, because), what="battle")
