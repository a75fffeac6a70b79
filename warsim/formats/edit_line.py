"""What an edit says, in the book's notation: `+Prosperity, -Need (Food)`, `-5 HP`, `closed`."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from warsim.errors import Refusal
from warsim.formats import entries
from warsim.formats.punctuation import straighten
from warsim.formats.remarks import Remark, did_you_mean, quoted
from warsim.formats.sections import check, key_of
from warsim.formats.tag_line import MAX_LENGTH, TagLine, parse_tag_line
from warsim.formats.toml_document import Document
from warsim.world.commander import TACTICS
from warsim.world.force import SUPERIORITIES
from warsim.world.lookup import named, names_in
from warsim.world.names import closest, fold
from warsim.world.scale import MOVES
from warsim.world.settings import MEANINGS
from warsim.world.tags import TIES, Tag
from warsim.world.world import Thing, World

PIECE = ("race", "notes", "secret")
EDITABLE: dict[str, tuple[type[entries.Entry], tuple[str, ...]]] = {
    "steadings": (entries.SteadingEntry, (*PIECE, "commander", "terrain", "at", "resources")),
    "forces": (
        entries.ForceEntry,
        (
            *(*PIECE, "commander", "hp", "max_hp", "scale", "green", "home", "at", "resources"),
            *("armor", "mobility", "reserves", "fanatic", "large", "trolls"),
        ),
    ),
    "commanders": (
        entries.CommanderEntry,
        (*PIECE, "die", "modifier", "hp", "player", "alignment", "faith"),
    ),
    "roads": (entries.RoadEntry, ("rations", "terrain", "closed")),
    "settings": (entries.RulesEntry, tuple(MEANINGS)),
    "fronts": (entries.FrontEntry, ("doom",)),
}
LISTS = {"forces": ("moves", "superiority"), "commanders": ("tactics",)}
BARE = {"forces": ("scale",), "commanders": ("die", "alignment"), "roads": ("terrain",)}
"""Keys whose values need no key before them, as "battalion" and "d8" do not."""
OPPOSITES = {"open": "closed", "trained": "green", "revealed": "secret"}
CLEARABLE = ("commander", "home", "armor", "race", "notes", "alignment", "faith", "doom")
DEATHS = {"commanders": ("dead", "killed"), "forces": ("destroyed", "scattered")}
EXAMPLES = {
    "steadings": '"+Prosperity, -Need (Food)"',
    "forces": '"-5 HP, +artillery, at Brindle"',
    "commanders": '"d8, modifier = 2, +Berserker"',
    "roads": '"closed", or "rations = 5"',
    "settings": '"truce = 2"',
    "fronts": '"doom = The coast burns"',
}

_PHRASE = re.compile(r'(?:"[^"]*+"|\([^()]*+\)|\[[^\[\]]*+\]|(?<=\d),(?=\d)|[^,;])++')
_PROSE = re.compile(r"(?:^|[,;])\s*(notes?|doom)\s*[=:]\s*", re.IGNORECASE)
_SIGN = re.compile(r"([+-]|(?:no|not|remove)\s)?\s*(.*)", re.IGNORECASE | re.DOTALL)
_AMOUNT = re.compile(r"([+-]?)\s*(\d[\d.]*)\s*([^\W\d][\w ]*)")


@dataclass
class Edit:
    of: str
    values: dict[str, Any] = field(default_factory=dict)
    """By the world file's keys. Commanders and places are still names."""
    lists: list[tuple[str, bool, str]] = field(default_factory=list)
    """The list, whether to add or take away, and the item."""
    line: TagLine = field(default_factory=TagLine)
    """Its ties have their ids."""
    dies: bool = False


def read_edit(world: World, thing: Thing, text: str) -> Edit:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"That edit is longer than {MAX_LENGTH:,} characters.", "Make two of it.")
    edit, rest = Edit(thing.id), []
    if prose := _PROSE.search(text):
        _assign(edit, thing, key_of(prose[1]), text[prose.end() :].strip())
        text = text[: prose.start()]
    for phrase in _PHRASE.findall(re.sub("(?<!\\w)[−–—]", "-", straighten(text))):
        if phrase.strip() and not _read(edit, thing, phrase.strip()):
            rest.append(phrase)
    if rest and thing.table not in ("steadings", "forces"):
        raise _unknown(world, thing, rest[0].strip())
    if rest:
        edit.line = _tags(world, thing, ",".join(rest))
    elif not (edit.values or edit.lists or edit.dies):
        raise Refusal("That edit changes nothing.", f"Try {EXAMPLES[thing.table]}.")
    return edit


def _read(edit: Edit, thing: Thing, phrase: str) -> bool:
    """Whether the phrase is one that is not a tag."""
    model, keys = EDITABLE[thing.table]
    sign, word = _signed(phrase)
    key = key_of(word.rstrip("."))
    if key in DEATHS.get(thing.table, ()):
        edit.dies = True
    elif OPPOSITES.get(key, key) in keys and isinstance(
        getattr(thing, OPPOSITES.get(key, key), 0), bool
    ):
        edit.values[OPPOSITES.get(key, key)] = (sign != "-") != (key in OPPOSITES)
    elif sign == "-" and key in keys and key in CLEARABLE:
        edit.values[key] = None
    elif (amount := _AMOUNT.fullmatch(phrase)) and (counted := _plural(amount[3], keys)):
        _assign(edit, thing, counted, amount[1] + amount[2], relative=bool(amount[1]))
    elif keyed := _keyed(phrase, keys, thing):
        _assign(edit, thing, *keyed)
    else:
        for key in LISTS.get(thing.table, ()):
            if (items := _value(model, key, [word], quietly=True)) is not None:
                edit.lists.append((key, sign != "-", items[0]))
                return True
        for key in BARE.get(thing.table, ()):
            if (value := _value(model, key, word, quietly=True)) is not None and sign != "-":
                edit.values[key] = value
                return True
        return False
    return True


def _signed(phrase: str) -> tuple[str, str]:
    sign, word = _SIGN.findall(phrase)[0]
    return "+" if sign == "+" else "-" if sign else "", word


def _plural(typed: str, keys: tuple[str, ...]) -> str | None:
    key = key_of(typed.strip())
    return next((one for one in (key, f"{key}s") if one in keys), None)


def _keyed(phrase: str, keys: tuple[str, ...], thing: Thing) -> tuple[str, str, bool] | None:
    """Reads "hp = 12", "hp 12", "hp -3" and "commander Marshal Oda"."""
    words = re.split(r"(\s*[=:]\s*|\s+)", phrase)
    for length in (5, 3, 1):
        key, value = key_of("".join(words[:length])), "".join(words[length + 1 :])
        if key in keys and value:
            exact = bool(words[length].strip())
            # On a steading, "Resources: iron" and "At war" are tags.
            tag_like = thing.table == "steadings" and key in ("resources", "at", "secret")
            if tag_like and not re.match(r"[-+\[(]*\d|(true|false|yes|no)$", value.lower()):
                return None
            return key, value, not exact and key != "modifier" and bool(re.match(r"[+-]\d", value))
    return None


def _assign(edit: Edit, thing: Thing, key: str, typed: str, relative: bool = False) -> None:
    model, keys = EDITABLE[thing.table]
    if key not in keys:
        raise Refusal(f"That has no {key}.", f"Try {EXAMPLES[thing.table]}.")
    value: Any = typed[1:-1] if re.fullmatch(r'".*"', typed, re.DOTALL) else typed
    if key in CLEARABLE and fold(value) in ("none", "nobody", "nowhere", ""):
        edit.values[key] = None
        return
    if key == "at" and thing.table == "steadings":
        value = re.split(r"[,\s]+", value.strip("[]() "))
    elif re.fullmatch(r"[+-]?\d+,\d{1,2}", value):
        value = value.replace(",", ".")
    if relative:
        now = edit.values.get(key, getattr(thing, key, None))
        if not isinstance(now, int | float) or not re.fullmatch(r"[+-]\d{1,9}(\.\d+)?", value):
            raise Refusal(f"{quoted(typed)} cannot be added to its {key}.", f"Write {key} = ...")
        value = max(0, round(now + float(value), 3))
    if key == "hp" and thing.table in DEATHS and value in (0, "0"):
        edit.dies = True
    else:
        edit.values[key] = _value(model, key, value)


def _value(model: type[entries.Entry], key: str, value: object, *, quietly: bool = False) -> Any:
    """Checked as the world file would check it."""
    document = Document("", ())
    checked = getattr(check(document, model, (), {key: value}), key)
    if document.mistakes and not quietly:
        raise _refusal(document.mistakes[0])
    return None if document.mistakes else checked


def _refusal(remark: Remark) -> Refusal:
    return Refusal(remark.message[0].upper() + remark.message[1:], remark.hint)


def _unknown(world: World, thing: Thing, phrase: str) -> Refusal:
    keys = EDITABLE[thing.table][1]
    word = re.split(r"\s*[=:]", _signed(phrase)[1])[0]
    tactics = [tactic for known in TACTICS.values() for tactic in known]
    meant = closest(word[:60], [*keys, *OPPOSITES, *MOVES, *SUPERIORITIES, *tactics])
    name = "the rules" if thing.table == "settings" else world.called(thing)
    hint = did_you_mean(meant, f"Try {EXAMPLES[thing.table]}.")
    return Refusal(f"{quoted(phrase)} is no change that can be made to {name}.", hint)


def _tags(world: World, thing: Thing, text: str) -> TagLine:
    line = parse_tag_line(text, set(map(fold, names_in(world, ("steadings", "forces")))))
    strange = [tag for tag in (*line.add, *line.remove) if tag.kind != "enmity"]
    if thing.table == "forces" and (strange or line.values or line.steps):
        raise _unknown(world, thing, strange[0].written(str, " ") if strange else text.strip())
    for tag in strange:
        if tag.text and re.match(r"[\w ]+=", tag.text):
            raise _unknown(world, thing, tag.text)
    if line.mistakes:
        raise _refusal(line.mistakes[0])
    line.add = [_resolved(world, thing, tag, line.notes) for tag in line.add]
    line.remove = [_resolved(world, thing, tag, []) for tag in line.remove]
    return line


def _resolved(world: World, holder: Thing, tag: Tag, notes: list[Remark]) -> Tag:
    if tag.kind not in TIES or tag.text is None:
        return tag
    tables = ("steadings", "forces") if tag.kind == "enmity" else ("steadings",)
    other = named(world, tag.text, tables)
    if other is None:
        message = f"{tag.written(str, ' ')} names nothing on the map, so it sets nothing off."
        notes.append(
            Remark(None, message, did_you_mean(closest(tag.text, names_in(world, tables))))
        )
        return tag
    if other.id == holder.id:
        raise Refusal(f"{tag.written(str, ' ')} names itself.", "Name another.")
    return replace(tag, text=None, ref=other.id)
