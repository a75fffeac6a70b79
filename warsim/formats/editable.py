"""What an edit can change in each kind of thing, and the words for it."""

import re
from typing import Any

from warsim.errors import Refusal
from warsim.formats import entries
from warsim.formats.remarks import Remark
from warsim.formats.sections import check
from warsim.formats.toml_document import Document
from warsim.world.settings import MEANINGS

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

_SIGN = re.compile(r"([+-]|(?:no|not|remove)\s)?\s*(.*)", re.IGNORECASE | re.DOTALL)


def signed(phrase: str) -> tuple[str, str]:
    sign, word = _SIGN.findall(phrase)[0]
    return "+" if sign == "+" else "-" if sign else "", word


def checked(model: type[entries.Entry], key: str, value: object, *, quietly: bool = False) -> Any:
    """Checked as the world file would check it."""
    document = Document("", ())
    read = getattr(check(document, model, (), {key: value}), key)
    if document.mistakes and not quietly:
        raise refusal_of(document.mistakes[0])
    return None if document.mistakes else read


def refusal_of(remark: Remark) -> Refusal:
    return Refusal(remark.message[0].upper() + remark.message[1:], remark.hint)
