"""Commanders, and who leads what."""

from collections import defaultdict

from warsim.formats.entries import CommanderEntry, ForceEntry, SteadingEntry
from warsim.formats.remarks import did_you_mean, quoted, shown
from warsim.formats.roster import Beside, already, by_name, owner
from warsim.formats.sections import Sections
from warsim.formats.spelling import Speller
from warsim.formats.toml_document import Document
from warsim.world.commander import RACE_TRAINED, TACTICS, Commander
from warsim.world.names import fold

_Led = SteadingEntry | ForceEntry

_RACE_OF_TACTIC = {tactic: race for race, tactics in TACTICS.items() for tactic in tactics}


def read_commanders(document: Document, sections: Sections, beside: Beside) -> dict[str, Commander]:
    """By folded name: those with an entry, and a knight for each who is only named."""
    defined = by_name(document, {"commander": sections.commander})
    posts: dict[str, list[_Led]] = defaultdict(list)
    entries: list[_Led] = [*sections.steading, *sections.force]
    for led in entries:
        if led.commander:
            posts[fold(led.commander)].append(led)
    ids = beside.ids_for([entry.name for entry in defined.values()] + _names(posts))
    commanders = {
        fold(entry.name): _commander(document, entry, ids.get(fold(entry.name), ""))
        for entry in sections.commander
    }
    veterans = {fold(one.name): one for one in beside.world.commanders.values()}
    for name in veterans.keys() & defined.keys():
        already(document, defined[name])
    speller = Speller(
        [*(one.name for one in defined.values()), *(one.name for one in veterans.values())]
    )
    for name, held in posts.items():
        _check_one_post(document, held)
        if name in veterans:
            commanders[name] = veterans[name]
        elif name not in defined:
            commanders[name] = _knight(document, held, ids[name], speller)
    return commanders


def _names(posts: dict[str, list[_Led]]) -> list[str]:
    return [held[0].commander or "" for held in posts.values()]


def _commander(document: Document, entry: CommanderEntry, id: str) -> Commander:
    names = [tactic.partition(" (")[0] for tactic in entry.tactics]
    race = "orc" if entry.race in ("half-orc", "half orc") else entry.race
    for index, name in enumerate(names):
        taught_by = _RACE_OF_TACTIC.get(name, race)
        if taught_by != race and RACE_TRAINED not in names:
            message = f"{owner(entry)}{name} is for {taught_by} commanders."
            hint = f'Add "{RACE_TRAINED}" to the tactics.' if race else f'Add race = "{taught_by}".'
            document.note(entry.of("tactics", index), message, hint)
    return Commander(
        id=f"commander:{id}",
        **entry.shared(),
        die=entry.die,
        modifier=entry.modifier,
        hp=entry.hp,
        player=entry.player,
        race=entry.race,
        alignment=entry.alignment,
        faith=entry.faith,
        tactics=tuple(dict.fromkeys(entry.tactics)),
    )


def _knight(document: Document, held: list[_Led], id: str, speller: Speller) -> Commander:
    name = min(led.commander or "" for led in held)
    for led in held:
        opening = f"{owner(led)}{quoted(name)} has no [[commander]] entry"
        if meant := speller.near_miss(name):
            hint = f"{did_you_mean(meant)} If this is someone else, give them an entry."
            document.mistake(led.of("commander"), f"{opening}.", hint)
        else:
            message = f"{opening}, and so is a knight (d10, +1)."
            document.note(led.of("commander"), message, did_you_mean(speller.suggest(name)))
    return Commander(id=f"commander:{id}", name=name)


def _check_one_post(document: Document, held: list[_Led]) -> None:
    """A steading's commander may also lead one force that has its home there."""
    first, *others = held
    if isinstance(first, SteadingEntry):
        for led in others:
            if isinstance(led, ForceEntry) and fold(led.home or "") == fold(first.name):
                others = [other for other in others if other is not led]
                first = led
                break
    for led in others:
        line = document.line(first.of("commander"))
        document.mistake(
            led.of("commander"),
            f"{owner(led)}{shown(led.commander)} already leads {shown(first.name)} (line {line}).",
            "A commander leads one force at a time, so name another.",
        )
