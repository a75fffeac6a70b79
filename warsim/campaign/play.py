"""Advancing: each season is decided in memory, then written whole."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from warsim.campaign.act import fight_step, perform
from warsim.engine.choosing import Ask
from warsim.engine.decide import Decided, decide
from warsim.engine.seasons import RULES_VERSION
from warsim.errors import Refusal
from warsim.events.facts.battle import Battle
from warsim.events.facts.war import Raided, Submitted
from warsim.journal.journal import Journal
from warsim.reports.view import Chapter
from warsim.world.world import World

MOST_SEASONS = 10_000


class Halted(Refusal):
    """The season waits for the GM's word about a battle."""

    def __init__(self, world: World, place: str) -> None:
        name = world.name_of(place)
        why = "is still open" if world.fray else "is about to be settled, and the party is there"
        super().__init__(f"The fight at {name} {why}.", "Play it, decree it, or let it run.")
        self.world = world
        self.place = place


def advance(
    journal: Journal,
    timeline: str | None,
    seasons: int,
    *,
    reroll: bool = False,
    preview: bool = False,
    let_run: bool = False,
    answers: Mapping[str, str] | None = None,
    ask: Ask | None = None,
) -> Iterator[Chapter]:
    """Gives each season once it is safely in the journal. A preview writes nothing."""
    if not 1 <= seasons <= MOST_SEASONS:
        raise Refusal(
            f"You can advance 1 to {MOST_SEASONS:,} seasons at a time, not {seasons}.",
            "Four seasons make a year.",
        )
    history = journal.history
    name = history.timeline(timeline).name
    world = journal.world_at(history.timeline(name).head)
    if world.fray:
        if preview or not let_run:
            raise Halted(world, world.fray.place)
        if not world.fray.result:
            yield fight_step(journal, name, ["auto"]).chapter
        finished = perform(journal, name, {"command": "settle"}, what="battle", ask=ask).chapter
        yield finished
        world = finished.after
    for _ in range(seasons):
        take = (history.fresh_take if reroll else history.take_for)(name, world.season + 1)
        inputs: dict[str, Any] = {"answers": answers or {}, **({"reroll": True} if reroll else {})}
        watched = world.calendar.party is not None and not (let_run or preview)
        if watched and ask:
            _halt_at_the_party(world, decide(world, "season", take, inputs))
        decided = decide(world, "season", take, inputs, ask)
        _require_used(answers or {}, decided)
        if watched and not ask:
            _halt_at_the_party(world, decided)
        if preview:
            commit = replace(history.timeline(name).head, what="season", season=world.season + 1)
        else:
            commit = journal.append(
                name,
                decided.events,
                decided.world,
                what="season",
                rules=RULES_VERSION,
                take=take,
                inputs=decided.inputs,
            )
        yield Chapter(commit, world, decided.events, decided.world)
        world, answers = decided.world, None


def _halt_at_the_party(world: World, decided: Decided) -> None:
    """Where the heroes are, nothing submits or is fought without the GM's word."""
    party = world.calendar.party or ""
    for event in decided.events:
        fact, ordered = event.fact, any(choice.by == "order" for choice in event.choices)
        here = (fact.place if isinstance(fact, Battle) else event.subject) == party
        on_the_road = isinstance(fact, Battle) and fact.ground == "road"
        told_to_yield = isinstance(fact, Submitted) and ordered
        if (
            here
            and isinstance(fact, Battle | Raided | Submitted)
            and not (on_the_road or told_to_yield)
        ):
            raise Halted(world, party)


def _require_used(answers: Mapping[str, str], decided: Decided) -> None:
    for key, option in answers.items():
        if decided.inputs.get("answers", {}).get(key) != option:
            choices = (one for event in decided.events for one in event.choices)
            asked = next((one for one in choices if f"{one.question}:{one.of}" == key), None)
            raise Refusal(
                f'"{key}={option}" answers no choice of this season.',
                f"Its options are: {', '.join(asked.options)}."
                if asked
                else "`warsim advance --preview --ask` shows each choice with its key.",
            )
