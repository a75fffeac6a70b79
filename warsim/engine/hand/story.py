"""The GM's smaller strokes: notes, protection, the party's place, and a decreed outcome."""

from typing import Literal, cast, get_args

from warsim.errors import Refusal
from warsim.events.facts.hand import Decree, Decreed, Marked, Noted, PartyMoved
from warsim.rules import embattled
from warsim.rules.season import Ruling, Season
from warsim.world.names import CAMPAIGN_ID, fold
from warsim.world.steading import Steading
from warsim.world.world import Thing

LONGEST_NOTE = 10_000
OTHER_WORDS = {"held": ("hold", "holds"), "fell": ("fall", "falls"), "razed": ("raze", "overrun")}


def note(season: Season, text: str, about: list[str]) -> None:
    if not 0 < len(text.strip()) <= LONGEST_NOTE:
        raise Refusal(f"A note has 1 to {LONGEST_NOTE:,} characters.", "Put its words in quotes.")
    season.record(Noted(text=text.strip()), *(about or [CAMPAIGN_ID]))


def mark(
    season: Season,
    thing: Thing,
    mark: Literal["protected", "controlled"],
    on: bool,
    because: str | None,
) -> None:
    name = season.before.called(thing)
    if not hasattr(thing, mark):
        raise Refusal(
            f"{name} is a {thing.table[:-1]}, which cannot be {mark}.",
            "Name a steading or a force.",
        )
    if getattr(thing, mark) == on:
        raise Refusal(f"{name} is {'already' if on else 'not'} {mark}.", "Nothing was changed.")
    season.record(Marked(mark=mark, on=on, because=because), thing.id).set(thing.id, **{mark: on})


def party(season: Season, place: Steading | None) -> None:
    to = place.id if place else None
    if season.before.calendar.party == to:
        where = f"at {place.name}" if place else "nowhere on the map"
        raise Refusal(f"The party is already {where}.", "Nothing was changed.")
    season.record(PartyMoved(to=to), to or CAMPAIGN_ID).set(CAMPAIGN_ID, party=to)


def decree(season: Season, place: str, outcome: Decree, because: str | None) -> None:
    """Tells the Embattled check how the attack on this steading ends."""
    entry = season.record(Decreed(outcome=outcome, because=because), place)
    season.decrees[place] = Ruling(outcome, entry.id)
    season.exposed.add(place)


def outcome(season: Season, place: Steading, result: Decree, because: str | None) -> None:
    """Settles, at once, the attack that is on its way to a steading."""
    if not season.survey.attacks_on(place.id):
        raise Refusal(
            f"Nobody is attacking {place.name}, and nobody stood at its walls last season.",
            "Start an attack with `warsim order NAME attack ... --now`, or use `warsim edit`.",
        )
    decree(season, place.id, result, because)
    season.begin_check()
    embattled.check(season, only=place.id)


def decree_named(typed: str) -> Decree:
    for word in get_args(Decree):
        if fold(typed) in (word, *OTHER_WORDS[word]):
            return cast("Decree", word)
    raise Refusal(f'"{typed}" is not an outcome.', "Say held, fell or razed.")
