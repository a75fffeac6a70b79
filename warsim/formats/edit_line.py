"""What an edit says, in the book's notation: `+Prosperity, -Need (Food)`, `-5 HP`, `closed`."""

import re
from dataclasses import dataclass, field
from typing import Any

from warsim.errors import Refusal
from warsim.formats.edit_tags import read_tags, unknown
from warsim.formats.editable import (
    BARE,
    CLEARABLE,
    DEATHS,
    EDITABLE,
    EXAMPLES,
    LISTS,
    OPPOSITES,
    checked,
    signed,
)
from warsim.formats.punctuation import straighten
from warsim.formats.remarks import quoted
from warsim.formats.sections import key_of
from warsim.formats.tag_line import MAX_LENGTH, TagLine
from warsim.world.names import fold
from warsim.world.world import Thing, World

_PHRASE = re.compile(r'(?>(?:"[^"]*+"|\([^()]*+\)|\[[^\[\]]*+\]|(?<=\d),(?=\d)|[^,;])+)')
_PROSE = re.compile(r"(?:^|[,;])\s*(notes?|doom)\s*[=:]\s*", re.IGNORECASE)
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
        raise unknown(world, thing, rest[0].strip())
    if rest:
        edit.line = read_tags(world, thing, ",".join(rest))
    elif not (edit.values or edit.lists or edit.dies):
        raise Refusal("That edit changes nothing.", f"Try {EXAMPLES[thing.table]}.")
    return edit


def _read(edit: Edit, thing: Thing, phrase: str) -> bool:
    """Whether the phrase is one that is not a tag."""
    return any(read(edit, thing, phrase) for read in (_one_word, _with_value, _with_no_key))


def _one_word(edit: Edit, thing: Thing, phrase: str) -> bool:
    """Reads "dead", "closed", "not secret" and "-commander"."""
    keys = EDITABLE[thing.table][1]
    sign, word = signed(phrase)
    key = key_of(word.rstrip("."))
    switch = OPPOSITES.get(key, key)
    if key in DEATHS.get(thing.table, ()):
        if sign == "-":
            return False
        edit.dies = True
    elif switch in keys and isinstance(getattr(thing, switch, None), bool):
        edit.values[switch] = (sign != "-") != (key in OPPOSITES)
    elif sign == "-" and key in keys and key in CLEARABLE:
        edit.values[key] = None
    else:
        return False
    return True


def _with_value(edit: Edit, thing: Thing, phrase: str) -> bool:
    """Reads "-5 HP" and "hp = 12"."""
    keys = EDITABLE[thing.table][1]
    if (amount := _AMOUNT.fullmatch(phrase)) and (counted := _plural(amount[3], keys)):
        _assign(edit, thing, counted, amount[1] + amount[2], relative=bool(amount[1]))
    elif keyed := _keyed(phrase, keys, thing):
        _assign(edit, thing, *keyed)
    else:
        return False
    return True


def _with_no_key(edit: Edit, thing: Thing, phrase: str) -> bool:
    """Reads "+artillery", "-Ranged", "battalion" and "d8"."""
    model = EDITABLE[thing.table][0]
    sign, word = signed(phrase)
    for key in LISTS.get(thing.table, ()):
        if items := checked(model, key, [word], quietly=True):
            edit.lists.append((key, sign != "-", items[0]))
            return True
    for key in () if sign == "-" else BARE.get(thing.table, ()):
        if (value := checked(model, key, word, quietly=True)) is not None:
            edit.values[key] = value
            return True
    return False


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
        edit.values[key] = checked(model, key, value)
