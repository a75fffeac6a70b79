"""Surplus: an unmet Need and a neighbour's Resource of that name become a Trade."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from warsim.events.facts.land import Supplied
from warsim.rules.choices import Question
from warsim.rules.needs import hungry
from warsim.rules.season import Season
from warsim.rules.survey import Survey
from warsim.world.ladders import DEFENSES, LADDERS, POPULATION, PROSPERITY
from warsim.world.names import fold
from warsim.world.tags import Tag


class Deal(NamedTuple):
    """Deals sort into the order in which they are struck: the nearer first, then by id."""

    rations: float
    buyer: str
    supplier: str
    goods: str
    """Folded."""


def check(season: Season) -> None:
    for deal in deals(season.survey, hungry(season.survey), season.promised):
        _strike(season, deal)


def deals(
    survey: Survey, needs: Mapping[str, list[Tag]], promised: Mapping[tuple[str, str], str]
) -> list[Deal]:
    """A supplier makes one deal a season. Those that Want counted on are kept first."""
    world = survey.world
    # A protected steading keeps its Needs: the GM may have an adventure resting on one.
    wanted = sorted(
        (id, fold(need.text or ""))
        for id, unmet in needs.items()
        if not (world.steadings[id].protected or survey.besieged(id))
        for need in unmet
    )
    if not wanted:
        return []
    struck = [
        Deal(survey.routes.distance(buyer, supplier) or 0, buyer, supplier, goods)
        for buyer, goods in wanted
        if (supplier := promised.get((buyer, goods)))
    ]
    busy = {deal.supplier for deal in struck}
    served = {(deal.buyer, deal.goods) for deal in struck}
    wanted = [need for need in wanted if need not in served]
    if not wanted:
        return sorted(struck)
    sellers: dict[str, set[str]] = defaultdict(set)
    for steading in world.standing():
        for tag in steading.tags:
            if tag.kind == "resource" and not survey.besieged(steading.id):
                sellers[fold(tag.text or "")].add(steading.id)
    find = _offers_by_road if world.roads else _offers_without_roads
    for deal in find(survey, wanted, sellers, busy):
        if deal.supplier not in busy and (deal.buyer, deal.goods) not in served:
            struck.append(deal)
            busy.add(deal.supplier)
            served.add((deal.buyer, deal.goods))
    return sorted(struck)


def _offers_by_road(
    survey: Survey, wanted: list[tuple[str, str]], sellers: Mapping[str, set[str]], busy: set[str]
) -> Iterator[Deal]:
    reach = survey.world.settings.trade_range
    offers = [
        Deal(rations, buyer, supplier, goods)
        for buyer, goods in wanted
        if goods in sellers
        for supplier, rations in survey.routes.within(buyer, reach).items()
        if supplier in sellers[goods] and not survey.bound("enmity", buyer, supplier)
    ]
    return iter(sorted(offers))


def _offers_without_roads(
    survey: Survey, wanted: list[tuple[str, str]], sellers: Mapping[str, set[str]], busy: set[str]
) -> Iterator[Deal]:
    """All are equally near, so each buyer takes the first free seller. No pairs are listed."""
    rations = survey.world.settings.default_rations
    if rations > survey.world.settings.trade_range:
        return
    queues = {goods: deque(sorted(ids)) for goods, ids in sellers.items()}
    for buyer, goods in wanted:
        queue = queues.get(goods, deque())
        while queue and queue[0] in busy:
            queue.popleft()
        for supplier in queue:
            if supplier not in busy and not survey.bound("enmity", buyer, supplier):
                yield Deal(rations, buyer, supplier, goods)
                break


def _strike(season: Season, deal: Deal) -> None:
    before = season.before
    buyer, supplier = before.steadings[deal.buyer], season.world.steadings[deal.supplier]
    need = next(tag for tag in buyer.tagged("need") if tag.names(deal.goods))
    resource = next(tag for tag in supplier.tagged("resource") if tag.names(deal.goods))
    sworn = season.world.steadings[buyer.id].tie("oath", supplier.id) or supplier.tie(
        "oath", buyer.id
    )
    rewards = [
        *([] if sworn else ["oath"]),
        *(one.name for one in (POPULATION, DEFENSES) if supplier.own(one) < one.top),
    ]
    choice = season.choose(Question("reward", supplier.id, tuple(rewards or ["none"]), buyer.id))
    entry = season.record(
        Supplied(buyer=buyer.id, goods=need.text or "", rations=deal.rations),
        supplier.id,
        buyer.id,
        causes=[before.cause(buyer.id, need.key), before.cause(supplier.id, resource.key)],
        choices=[choice],
    )
    entry.untag(buyer.id, need)
    secret = need.secret or resource.secret
    entry.tag(buyer.id, Tag("trade", ref=supplier.id, goods=need.text, secret=secret))
    entry.step(supplier.id, PROSPERITY, +1)
    if choice.picked == "oath":
        entry.tag(buyer.id, Tag("oath", ref=supplier.id))
    elif choice.picked in LADDERS:
        entry.step(supplier.id, LADDERS[choice.picked], +1)
