"""Putting last season right: it is played again on the same dice, with one result decreed."""

from collections.abc import Sequence
from dataclasses import dataclass

from warsim.engine.decide import decide
from warsim.engine.seasons import RULES_VERSION
from warsim.errors import Refusal
from warsim.events.event import Event
from warsim.events.facts.battle import Battle
from warsim.events.facts.hand import Decree
from warsim.events.facts.war import Raided, Submitted
from warsim.journal.journal import NewCommit
from warsim.reports.timelines import commit_words
from warsim.reports.view import Chapter, View


@dataclass
class Replayed:
    old: list[Chapter]
    new: list[Chapter]
    dropped: list[str]
    """The GM's later changes that no longer fit, each with the reason."""


def settled_as(events: Sequence[Event], place: str) -> Decree | None:
    """How an attack on a steading ended in these events. A stalemate ends nothing."""
    ends: list[Decree] = []
    for event in events:
        fact = event.fact
        if event.subject != place:
            continue
        if isinstance(fact, Battle) and fact.ground == "walls" and fact.result != "stalemate":
            ends.append("held" if fact.result == "defender" else "fell" if fact.broke else "razed")
        elif isinstance(fact, Submitted):
            ends.append("fell")
        elif isinstance(fact, Raided):
            ends.append("held" if fact.driven_off else "fell")
    return ends[-1] if ends else None


def needs_replay(view: View, place: str, outcome: Decree) -> bool:
    """Whether the decree is about last season, and not about an attack that is still to come."""
    name, world = view.world.name_of(place), view.world
    coming = any(one.target == place and one.launched for one in world.attacks.values())
    for chapter in reversed(list(view.chapters(view.season))):
        settled = settled_as(chapter.events, place)
        if settled is None:
            continue
        if settled != outcome and chapter.commit.what == "season":
            return True
        if not coming and settled == outcome:
            raise Refusal(
                f"That is what happened: {name} {'was razed' if settled == 'razed' else settled}."
            )
        if not coming:
            raise Refusal(
                f"You settled the attack on {name} yourself.", "`warsim undo` takes that back."
            )
        break
    return False


def replay_season(view: View, place: str, outcome: Decree, because: str | None) -> Replayed:
    """The GM's changes since are made again. The old season is undone, and not deleted."""
    old = list(view.chapters(view.season))
    world, commits, dropped = old[0].before, [], []
    for chapter in old:
        commit, inputs = chapter.commit, dict(chapter.commit.inputs)
        if commit.what == "season":
            inputs.pop("reroll", None)
            decree = {"outcome": outcome, "because": because}
            inputs["decrees"] = {**inputs.get("decrees", {}), place: decree}
        try:
            decided = decide(world, commit.what, commit.take, inputs)
        except Refusal as refusal:
            dropped.append(f"{commit_words(chapter)} ({refusal.message.rstrip('.')})")
            continue
        world = decided.world
        commits.append(
            NewCommit(
                decided.events, world, commit.what, RULES_VERSION, commit.take, decided.inputs
            )
        )
    written = view.journal.rewrite(view.timeline, len(old), commits)
    return Replayed(old, [view.chapter(commit) for commit in written], dropped)
