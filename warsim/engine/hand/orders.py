"""Giving an order, and carrying it out at once or in its step of the next season."""

from collections.abc import Callable
from dataclasses import replace

from warsim.engine.autopilot import autopilot
from warsim.engine.hand import camp_orders, war_orders
from warsim.engine.hand.bars import Barred, bar
from warsim.events.facts.hand import Obeyed, OrderCancelled, Ordered, OrderFailed
from warsim.rules.season import Season
from warsim.world.order import Order, Verb

Executor = Callable[[Season, Order, str], None]
EXECUTORS: dict[Verb, Executor] = {
    "attack": war_orders.attack,
    "conscript": war_orders.conscript,
    "march": war_orders.move,
    "aid": war_orders.send_aid,
    "submit": war_orders.submit,
    "fight": war_orders.submit,
    "peace": war_orders.make_peace,
    "hold": war_orders.hold,
    "drill": camp_orders.drill,
    "spend": camp_orders.spend,
    "merge": camp_orders.merge,
    "split": camp_orders.split,
    "disband": camp_orders.disband,
    "settle": camp_orders.settle,
}
RIVALS: tuple[tuple[Verb, ...], ...] = (("attack", "march", "hold"), ("submit", "fight"))
"""Orders of which one side can have only one waiting. A new one takes the old one's place."""


def check(season: Season, order: Order) -> None:
    """Tries the order on a copy of the world. Raises Barred."""
    world = season.before
    if fray := world.fray:
        sides = {
            fray.attacker,
            fray.defender,
            *(post.of for post in (*fray.attackers, *fray.defenders)),
        }
        bar(order, "at_table", order.who in sides and order.verb != "peace")
        bar(
            order,
            "at_table",
            order.verb == "merge" and order.target in sides,
            who=order.target or "",
        )
    trial = Season(world, autopilot, number=season.number, act=-1, traced=False)
    EXECUTORS[order.verb](trial, order, "")
    season.notes += trial.notes


def give(season: Season, order: Order, now: bool, because: str | None, cause: str | None) -> None:
    check(season, order)
    waits = not now or order.verb == "hold"
    order = replace(order, id=season.new_id(f"order:{order.who}"))
    fact = Ordered(order=order, now=now, because=because)
    entry = season.record(fact, order.who, order.target, causes=[cause])
    if waits:
        entry.add(order)
    for old in season.before.orders.values():
        if old.who == order.who and _displaces(order, old):
            cancel(season, old, entry.id)
    if now:
        season.begin_check()
        EXECUTORS[order.verb](season, order, entry.id)


def _displaces(new: Order, old: Order) -> bool:
    same = (new.verb, new.target) == (old.verb, old.target) and new.verb not in ("spend", "split")
    return same or any(new.verb in verbs and old.verb in verbs for verbs in RIVALS)


def cancel(season: Season, order: Order, cause: str | None = None) -> None:
    causes = [cause, season.world.cause(order.id)]
    fact = OrderCancelled(order=order)
    season.record(fact, order.who, order.target, causes=causes).remove(order.id)


def fail(season: Season, order: Order, barred: Barred, cause: str | None) -> None:
    fact = OrderFailed(order=order, why=barred.why, figures=barred.figures)
    entry = season.record(fact, order.who, order.target, causes=[cause])
    if order.id in season.world.orders:
        entry.remove(order.id)


def obey(*verbs: Verb, tidy: Callable[[Season, str | None], None]) -> Callable[[Season], None]:
    """A check of the season that carries out these orders, in the order given.

    It tidies after each, since a force that obeys may leave an attack with no troops.
    """

    def step(season: Season) -> None:
        for order in [one for one in season.before.orders.values() if one.verb in verbs]:
            season.begin_check()
            if order.id not in season.before.orders:
                continue  # It lapsed with what an earlier order did.
            cause = season.before.cause(order.id)
            try:
                check(season, order)
            except Barred as barred:
                fail(season, order, barred, cause)
                continue
            if order.verb != "hold":
                entry = season.record(Obeyed(order=order), order.who, order.target, causes=[cause])
                entry.remove(order.id)
                cause = entry.id
            EXECUTORS[order.verb](season, order, cause or "")
            tidy(season, cause)

    return step


def read_stances(season: Season) -> None:
    """Orders to submit or to fight, for the Embattled check to find."""
    for order in season.before.orders.values():
        if order.verb in ("submit", "fight"):
            season.stances[order.who] = order.verb, season.before.cause(order.id) or ""


def expire(season: Season) -> None:
    """Counts down orders to hold still, and clears those to submit or fight."""
    for order in season.before.orders.values():
        cause = season.before.cause(order.id)
        if order.verb in ("submit", "fight") and order.who in season.stances:
            if not season.survey.attacks_on(order.who):
                fail(season, order, Barred("no_battle", {}), cause)
            continue
        entry = season.record(Obeyed(order=order), order.who, causes=[cause])
        if order.verb == "hold" and (order.amount or 0) > 1:
            entry.set(order.id, amount=(order.amount or 0) - 1)
        else:
            entry.remove(order.id)
