"""One change by the GM, decided from what they typed. That is stored, so it can be done again."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from warsim.engine.fray import joining, stepping
from warsim.engine.hand import adding, edits, orders, portents, removing, renaming, story
from warsim.engine.hand.bars import Barred
from warsim.errors import Refusal
from warsim.formats.commands import read_change, read_subject
from warsim.formats.order_line import read_order
from warsim.rules.season import Season
from warsim.world.lookup import look_up, power_named, steading_named
from warsim.world.world import Thing


class Act(BaseModel):
    model_config = ConfigDict(frozen=True, extra="ignore", defer_build=True)

    command: str
    words: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    because: str | None = None

    @classmethod
    def stored(cls, inputs: Mapping[str, Any]) -> "Act":
        try:
            return cls.model_validate(inputs)
        except ValidationError:
            raise Refusal("That change was not stored as a command.") from None


def _only(season: Season, words: tuple[str, ...]) -> Thing:
    thing, rest = read_subject(season.before, words)
    if rest:
        raise Refusal(f'"{" ".join(words)}" is more than one name.', "Do one at a time.")
    return thing


def _edit(season: Season, act: Act) -> None:
    wanted = read_change(season.before, act.words)
    entry = edits.edit(season, wanted, act.because, "secret" in act.flags, None)
    if len(entry.changes) < 2 and entry.open:  # The first only counts the change itself.
        name = season.before.name_of(wanted.of)
        raise Refusal(
            f"That changes nothing about {name}.", "It is so already, or at its ladder's end."
        )
    season.notes += map(str, wanted.line.notes)


def _add(season: Season, act: Act) -> None:
    text, source = act.words
    notes = adding.add(season, text, source, act.because)
    for note in notes:
        hint = note.hint.replace("Add a [[road]]", "Give it one with `warsim add road`")
        season.notes.append(f"{note.message} {hint}".strip())


def _rename(season: Season, act: Act) -> None:
    renaming.rename(season, _only(season, act.words[:-1]), act.words[-1], act.because)


def _note(season: Season, act: Act) -> None:
    text, *about = act.words
    story.note(season, text, [look_up(season.before, name).id for name in about])


def _order(season: Season, act: Act) -> None:
    order = read_order(season.before, act.words)
    order = replace(order, override="all" if "override" in act.flags else None)
    try:
        orders.give(season, order, "now" in act.flags, act.because, None)
    except Barred as barred:
        raise barred.refusal(season.before.name_of) from None


def _cancel(season: Season, act: Act) -> None:
    """Takes numbers from the list of orders, a name, or "all"."""
    waiting = list(season.before.orders.values())
    typed = " ".join(act.words).strip()
    numbers = set(typed.replace(",", " ").split())
    if all(word.isdecimal() for word in numbers):
        picked = [one for number, one in enumerate(waiting, 1) if str(number) in numbers]
        picked = picked if len(picked) == len(numbers) else []
    elif typed.lower() == "all":
        picked = waiting
    else:
        who = typed if typed in season.before.orders else look_up(season.before, typed).id
        picked = [one for one in waiting if who in (one.who, one.id)]
    if not picked:
        raise Refusal(f'No waiting order matches "{typed}".', "`warsim orders` lists them.")
    for order in picked:
        orders.cancel(season, order)


def _mark(season: Season, act: Act) -> None:
    thing, on = _only(season, act.words), act.command in ("protect", "control")
    story.mark(
        season, thing, "protected" if "protect" in act.command else "controlled", on, act.because
    )


def _party(season: Season, act: Act) -> None:
    story.party(season, steading_named(season.before, " ".join(act.words)) if act.words else None)


def _portent(season: Season, act: Act) -> None:
    fronts = season.before.fronts
    if not fronts:
        raise Refusal("This campaign has no fronts.", "Write one in a file, and `warsim add` it.")
    if not act.words and len(fronts) > 1:
        names = ", ".join(front.name for front in fronts.values())
        raise Refusal(f"There is more than one front: {names}.", "Say which.")
    id = look_up(season.before, " ".join(act.words), ("fronts",)).id if act.words else min(fronts)
    portents.fire(season, fronts[id])


def _outcome(season: Season, act: Act) -> None:
    place = steading_named(season.before, " ".join(act.words[:-1]))
    result, fray = story.decree_named(act.words[-1]), season.before.fray
    if fray and (fray.ground, fray.place, fray.result) == ("walls", place.id, None):
        story.decree(season, place.id, result, act.because)
        joining.settle(season, joining.cut_short(fray, result))
    else:
        story.outcome(season, place, result, act.because)


def _join(season: Season, act: Act) -> None:
    place, *attacker = (power_named(season.before, name) for name in act.words)
    joining.join(season, place, attacker[0] if attacker else None, act.because)


def _settle(season: Season, act: Act) -> None:
    fray = stepping.open_fray(season)
    if fray.result is None:
        raise Refusal("That battle is not over.", "`warsim battle` picks it up.")
    joining.settle(season, fray)


ACTS: dict[str, Callable[[Season, Act], object]] = {
    "edit": _edit,
    "add": _add,
    "remove": lambda season, act: removing.remove(
        season, _only(season, act.words), act.because, None
    ),
    "rename": _rename,
    "note": _note,
    "order": _order,
    "cancel": _cancel,
    **dict.fromkeys(("protect", "unprotect", "control", "release"), _mark),
    "party": _party,
    "portent": _portent,
    "outcome": _outcome,
    "join": _join,
    "step": lambda season, act: stepping.step(season, act.words, act.because),
    "settle": _settle,
}
