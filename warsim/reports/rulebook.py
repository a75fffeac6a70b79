"""The rules, read from the manual's own page so that the two cannot differ."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from warsim.errors import Refusal
from warsim.reports.page import Gap, Heading, Page, Table, Text, Title, aside
from warsim.reports.things import Json, setting_words
from warsim.world.names import closest, fold
from warsim.world.settings import MEANINGS, Settings

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds the page inside the package, and a checkout beside it.
_PAGES = (_PACKAGE / "docs" / "rules.md", _PACKAGE.parent / "docs" / "rules.md")
_HEADING = re.compile(r"^##+ (.+?)(?: \(`([a-z-]+)`\))?$", re.MULTILINE)
MARKS = "[D] is Dungeon World's own rule, [W] is from the fan rules of war, and [R] is our ruling."


class Rule(NamedTuple):
    id: str
    name: str
    text: str

    @property
    def summary(self) -> str:
        """Its first sentence."""
        first = " ".join(self.text.split("\n\n")[0].split())
        return _plain(re.sub(r" ?\[[DWR]\]", "", re.split(r"(?<=\.) ", first)[0]))


@cache
def rules() -> dict[str, Rule]:
    page = next(path for path in _PAGES if path.exists()).read_text(encoding="utf-8")
    _, *parts = _HEADING.split(page)
    sections = zip(parts[0::3], parts[1::3], parts[2::3], strict=True)
    return {id: Rule(id, name, text.strip()) for name, id, text in sections if id}


def rule_id(typed: str) -> str:
    """Takes a rule's id or its name."""
    for rule in rules().values():
        if fold(typed) in (rule.id, fold(rule.name)):
            return rule.id
    near = closest(typed, rules())
    raise Refusal(
        f'There is no rule called "{typed}".',
        f'Did you mean "{near}"?' if near else "`warsim rules` lists them.",
    )


def rule_json(rule: Rule, settings: Settings | None = None) -> Json:
    values = {"values": {key: getattr(settings, key) for key in MEANINGS}} if settings else {}
    return {"id": rule.id, "name": rule.name, "summary": rule.summary, "text": rule.text, **values}


def index_page() -> Page:
    yield Title("The rules")
    yield Table([], [[rule.id, rule.summary] for rule in rules().values()])
    yield from aside("`warsim rules want` gives one of them in full.")


def rule_page(rule: Rule, settings: Settings | None = None) -> Page:
    yield Title(rule.name)
    for paragraph in rule.text.split("\n\n"):
        lines = paragraph.splitlines()
        if paragraph.startswith("|"):
            header, _, *rows = [
                [_plain(cell.strip()) for cell in one.split("|")[1:-1]] for one in lines
            ]
            yield Table(header, rows)
        elif re.match(r"- |\d\. ", paragraph):
            for point in re.split(r"\n(?=- |\d\. )", paragraph):
                yield Text(_plain(" ".join(point.split())), hang=point.index(" ") + 1)
        else:
            yield Text(_plain(" ".join(lines)))
        yield Gap()
    if settings:
        yield Heading("In this campaign")
        yield Table([], [[key, setting_words(getattr(settings, key))] for key in MEANINGS])
    yield from aside(MARKS)


def _plain(markdown: str) -> str:
    return re.sub(r"\[([^\]]+)\]\([^)]+\)", r"\1", markdown).replace("**", "").replace("`", "")
