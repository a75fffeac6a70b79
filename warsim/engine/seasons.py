"""A season: the rules, in order."""

from collections.abc import Callable, Iterable
from functools import partial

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
    return run_checks(world, take, choose, decrees).close()


def run_checks(
    world: World,
    take: int,
    choose: Choose = suggest,
    decrees: Iterable[tuple[str, Decree, str | None]] = (),
) -> Season:
    """The season, played out but not yet written up as events."""
    season = Season(world, choose, number=world.season + 1, take=take)
    season.record(SeasonBegan(take=take), CAMPAIGN_ID).set(CAMPAIGN_ID, season=season.number, act=0)
    for check in CHECKS:
        if check is embattled.check:
            for decree in decrees:
                story.decree(season, *decree)
        season.begin_check()
        check(season)
    return season
