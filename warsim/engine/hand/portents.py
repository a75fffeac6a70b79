"""Fronts: each portent is told, and its edits and orders are carried out."""

import shlex
from functools import lru_cache

from warsim.engine.hand import edits, orders
from warsim.engine.hand.bars import Barred
from warsim.engine.hand.tidying import tidy
from warsim.errors import Refusal
from warsim.events.facts.hand import Portended, PortentFailed
from warsim.formats.commands import read_command
from warsim.rules.season import Season
from warsim.world.front import Front
from warsim.world.frozen import replace
from warsim.world.order import Order


def fire(season: Season, front: Front) -> None:
    if front.fired >= len(front.portents):
        raise Refusal(
            f"Every portent of {front.name} has come to pass.", "`warsim undo` takes one back."
        )
    portent, last = front.portents[front.fired], front.fired + 1 == len(front.portents)
    fact = Portended(
        number=front.fired + 1, text=portent.text, last=last, doom=front.doom if last else None
    )
    entry = season.record(fact, front.id, causes=[season.world.cause(front.id, "fired")])
    entry.set(front.id, fired=fact.number)
    for text in portent.do:
        season.begin_check()
        try:
            _do(season, text, entry.id)
        except (Refusal, ValueError):
            season.record(PortentFailed(command=text), front.id, causes=[entry.id])
        tidy(season, entry.id)


@lru_cache(maxsize=1024)
def _words(text: str) -> tuple[str, ...]:
    return tuple(shlex.split(text))


def _do(season: Season, text: str, cause: str) -> None:
    command = read_command(season.before, _words(text))
    if not isinstance(command.deed, Order):
        edits.edit(season, command.deed, command.because, command.secret, cause)
        return
    # The GM wrote it, so no truce stands in its way. Their own protection still does.
    order = replace(command.deed, override=command.deed.override or "rules")
    try:
        orders.give(season, order, command.now, command.because, cause)
    except Barred as barred:
        orders.fail(season, order, barred, cause)


def fire_due(season: Season) -> None:
    """Portents keep their order, so one whose season has come brings on any before it."""
    for id in sorted(season.before.fronts):
        while (front := season.world.fronts.get(id)) and _due(front, season.number):
            fire(season, front)


def _due(front: Front, season: int) -> bool:
    dates = (portent.season for portent in front.portents[front.fired :])
    return not front.stalled and any(date is not None and date <= season for date in dates)
