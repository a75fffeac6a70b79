"""A season: the rules, in order."""

from collections.abc import Callable

from warsim.engine.autopilot import autopilot
from warsim.events.event import Event
from warsim.events.facts.campaign import SeasonBegan
from warsim.rules import (
    aid,
    camp,
    clash,
    collapse,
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

CHECKS: tuple[Callable[[Season], None], ...] = (
    peace.end_truces,
    growth.check,
    collapse.check,
    want.check,
    trade.check,
    profit.check,
    surplus.check,
    aid.check,
    clash.check,
    peace.forget,
    embattled.check,
    camp.check,
    peace.forget,
    aid.release,
    want.relieve,
    opportunity.check,
    recovery.check,
)


def play_season(
    world: World, *, take: int = 0, choose: Choose = autopilot
) -> tuple[list[Event], World]:
    """Decides the next season. It changes nothing: it gives the events, and the world after."""
    season = Season(world, choose, number=world.season + 1, luck=take)
    season.record(SeasonBegan(take=take), CAMPAIGN_ID).set(CAMPAIGN_ID, season=season.number, act=0)
    for check in CHECKS:
        season.begin_check()
        check(season)
    return season.close()
