"""The names in a world file, and the ids that they stand for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from warsim.formats.entries import Entry, Named
from warsim.formats.remarks import did_you_mean, quoted, shown
from warsim.formats.sections import Sections
from warsim.formats.spelling import Speller
from warsim.formats.toml_document import Document
from warsim.formats.toml_scan import Place
from warsim.world.names import fold, ids_for
from warsim.world.tags import TIES, Tag
from warsim.world.world import World


def by_name(document: Document, kinds: dict[str, Sequence[Named]]) -> dict[str, Named]:
    """Entries by folded name. Reports those with no name, and those with another's."""
    named: dict[str, Named] = {}
    for kind, entries in kinds.items():
        for entry in entries:
            require(document, entry, "name", f"This {kind} has no name.", 'Add name = "...".')
            if entry.name and (first := named.setdefault(fold(entry.name), entry)) is not entry:
                line = document.line(first.of("name"))
                message = f"The name {quoted(entry.name)} is also used on line {line}."
                document.mistake(entry.of("name"), message, "Give each a name of its own.")
    return named


def require(document: Document, entry: Entry, key: str, message: str, hint: str) -> None:
    if key not in entry.spellings:
        document.mistake(entry.place, message, hint)


def already(document: Document, entry: Named) -> None:
    message = f"The campaign already has {quoted(entry.name)}."
    document.mistake(entry.of("name"), message, "Use another name, or change that one with edit.")


@dataclass(frozen=True)
class Beside:
    """The campaign to which a file is being added. For a new world, an empty one."""

    world: World = field(default_factory=World)
    stamp: str = ""
    """New ids end with it, so that none is ever used twice."""

    def ids_for(self, names: Iterable[str]) -> dict[str, str]:
        ids = ids_for(names)
        return {name: f"{id}:{self.stamp}" for name, id in ids.items()} if self.stamp else ids


def owner(entry: Named) -> str:
    """Opens a remark about the entry."""
    return f"{shown(entry.name)}: " if entry.name else ""


class Roster:
    """Steadings and forces, which share one set of names."""

    def __init__(self, document: Document, sections: Sections, beside: Beside) -> None:
        self._document = document
        self.entries = by_name(document, {"steading": sections.steading, "force": sections.force})
        self.ids = beside.ids_for(entry.name for entry in self.entries.values())
        self._names = {
            "steading": self._own_names(sections.steading),
            "force": self._own_names(sections.force),
        }
        self.beside = beside
        for power in beside.world.powers():
            name = beside.world.called(power)
            if entry := self.entries.get(fold(name)):
                already(document, entry)
            if fold(name) in self._names["steading"] and power.table == "forces":
                continue  # A steading may be called "Ash Levy" before Ash raises one.
            self.ids[fold(name)] = power.id
            self._names[power.table[:-1]][fold(name)] = name

    def _own_names(self, entries: Iterable[Named]) -> dict[str, str]:
        return {fold(entry.name): entry.name for entry in entries if entry.name}

    @cached_property
    def _spellers(self) -> dict[str, Speller]:
        return {kind: Speller(names.values()) for kind, names in self._names.items()}

    def id_of(self, entry: Named) -> str:
        return self.ids.get(fold(entry.name), "")

    def find(self, kind: str, name: str, place: Place, opening: str = "") -> str | None:
        """The id of the steading or force of that name. There being none is a mistake."""
        if fold(name) in self._names[kind]:
            return self.ids[fold(name)]
        if fold(name) in self.ids:
            message, hint = f"{quoted(name)} is not a {kind}.", f"Name a {kind} here."
        else:
            message = f"there is no {kind} called {quoted(name)}."
            hint = did_you_mean(self._spellers[kind].suggest(name), f"Add a [[{kind}]] for it.")
        message = opening + message if opening else message[0].upper() + message[1:]
        self._document.mistake(place, message, hint)
        return None

    def resolve(self, tag: Tag) -> Tag:
        """A tie with an id in place of its text, if that names something that it can."""
        if tag.kind not in TIES or tag.text is None:
            return tag
        name = fold(tag.text)
        if name in self._names["steading"] or (tag.kind == "enmity" and name in self.ids):
            return replace(tag, text=None, ref=self.ids[name])
        return tag

    def tie(self, tag: Tag, holder: Named, place: Place) -> Tag:
        """Resolves a tag that `holder` is to have, and remarks on a tie that leads nowhere."""
        resolved = self.resolve(tag)
        if tag.kind not in TIES or tag.text is None:
            return resolved
        if resolved.ref and resolved.ref != self.id_of(holder):
            return resolved
        written = f"{owner(holder)}{tag.kind.title()} ({shown(tag.text)})"
        if resolved.ref:
            self._document.mistake(place, f"{written} names itself.", "Name another.", tag.text)
        elif fold(tag.text) in self.ids:
            message = f"{written} names a force, so it sets nothing off."
            self._document.note(place, message, "Only an Enmity can name a force.", tag.text)
        else:
            meant = self._spellers["steading"].suggest(tag.text)
            if tag.kind == "enmity":
                meant = self._spellers["force"].near_miss(tag.text) or meant
            message = f"{written} names nothing on the map, so it sets nothing off."
            self._document.note(place, message, did_you_mean(meant), tag.text)
        return resolved
