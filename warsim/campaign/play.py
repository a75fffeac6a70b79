"""Advancing: each season is decided in memory, then written whole."""

from collections.abc import Iterator

from warsim.engine.seasons import RULES_VERSION, play_season
from warsim.errors import Refusal
from warsim.journal.journal import Journal
from warsim.reports.view import Chapter

MOST_SEASONS = 10_000


def advance(
    journal: Journal, timeline: str | None, seasons: int, *, reroll: bool = False
) -> Iterator[Chapter]:
    """Gives each season once it is safely in the journal."""
    if not 1 <= seasons <= MOST_SEASONS:
        raise Refusal(
            f"You can advance 1 to {MOST_SEASONS:,} seasons at a time, not {seasons}.",
            "Four seasons make a year.",
        )
    history = journal.history
    line = history.timeline(timeline)
    world = journal.world_at(line.head)
    for _ in range(seasons):
        take = (history.fresh_take if reroll else history.take_for)(line.name, world.season + 1)
        events, after = play_season(world, take=take)
        inputs = {"reroll": True} if reroll else {}
        commit = journal.append(
            line.name, events, after, what="season", rules=RULES_VERSION, take=take, inputs=inputs
        )
        yield Chapter(commit, world, events, after)
        world = after
