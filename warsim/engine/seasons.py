"""A season: the rules, in order."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import product

from warsim.engine.choosing import suggest
from warsim.engine.hand import orders, portents, story, tidying
from warsim.events.event import Event
from warsim.events.facts.campaign import SeasonBegan
from warsim.events.facts.hand import Decree
from warsim.rules import (
    aid,
    camp,
    clash,
    collapse,
    deeds,
    embattled,
    growth,
    opportunity,
    peace,
    profit,
    recovery,
    surplus,
    trade,
    want,
)
from warsim.rules.season import Choose, Season
from warsim.world.names import CAMPAIGN_ID
from warsim.world.world import World

RULES_VERSION = 1
"""Raise it when the same world and dice would give other events, by a rule or by the autopilot."""

_obey = partial(orders.obey, tidy=tidying.tidy)
CHECKS: tuple[Callable[[Season], None], ...] = (
    peace.end_truces,
    portents.fire_due,
    _obey("peace", "hold"),
    tidying.turn_back,
    growth.check,
    collapse.check,
    want.check,
    trade.check,
    profit.check,
    surplus.check,
    _obey("aid"),
    aid.check,
    clash.check,
    peace.forget,
    orders.read_stances,
    embattled.check,
    deeds.spend,
    _obey("spend", "merge", "split", "drill", "disband", "settle"),
    camp.check,
    _obey("conscript", "march", "attack"),
    tidying.tidy,
    opportunity.check,
    recovery.check,
    orders.expire,
)


def play_season(
    world: World,
    *,
    take: int = 0,
    choose: Choose = suggest,
    decrees: Iterable[tuple[str, Decree, str | None]] = (),
) -> tuple[list[Event], World]:
    """Decides the next season. It changes nothing: it gives the events, and the world after."""
    season = begin_season(world, take, choose)
    run_checks([season], decrees)
    return season.close()


def begin_season(world: World, take: int, choose: Choose = suggest, traced: bool = True) -> Season:
    season = Season(world, choose, number=world.season + 1, take=take, traced=traced)
    season.record(SeasonBegan(take=take), CAMPAIGN_ID).set(CAMPAIGN_ID, season=season.number, act=0)
    return season


def run_checks(
    seasons: Sequence[Season], decrees: Iterable[tuple[str, Decree, str | None]] = ()
) -> None:
    """Plays out seasons of separate worlds, abreast: a check runs faster when it has just run."""
    for check in CHECKS:
        if check is embattled.check:
            for decree, season in product(decrees, seasons):
                story.decree(season, *decree)
        for season in seasons:
            season.begin_check()
            check(season)
