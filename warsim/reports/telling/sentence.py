"""Any event in words: what happened, and the working behind it."""

import re
from importlib import import_module

from warsim.events.facts.battle import Battle
from warsim.reports.page import Page, Text
from warsim.reports.telling.battle import rounds_table
from warsim.reports.telling.choices import choice_words
from warsim.reports.telling.told import Told, reckons, says
from warsim.reports.words import sentences

for _module in (
    "land",
    "troops",
    "war",
    "hand",
    "fray",
    "tidings",
    "scenes",
    "deeds",
):  # Each registers its sentences as it is imported.
    import_module(f"warsim.reports.telling.{_module}")


def opening(text: str) -> str:
    """Gives our own "the" a capital. A GM's name keeps the case that they gave it."""
    return re.sub(r"(^|(?<=[.!?] ))the (?=\S)", "The ", text)


def sentence(told: Told) -> str:
    text = says(told)
    # A note is the GM's own words from end to end.
    return text if told.event.kind == "noted" else opening(text)


def working(told: Told) -> str:
    """The rule's arithmetic, and who made each choice and why."""
    if told.public and not isinstance(told.event.fact, Battle):
        return ""
    return sentences(reckons(told), *(choice_words(one, told.names) for one in told.event.choices))


def working_page(told: Told, indent: int) -> Page:
    if text := working(told):
        yield Text(text, indent, faint=True)
    if isinstance(told.event.fact, Battle) and told.event.fact.rounds:
        yield rounds_table(told.event.fact, indent)
