"""Profit: more open Trades than its Prosperity's number raise a steading's Prosperity."""

from warsim.events.facts.land import Profited
from warsim.rules.season import Season
from warsim.rules.trade import open_partners
from warsim.world.ladders import PROSPERITY


def check(season: Season) -> None:
    before = season.before
    for id, partners in sorted(season.survey.ties("trade").items()):
        prosperity = before.steadings[id].prosperity
        if len(partners) <= prosperity or prosperity == PROSPERITY.top:
            continue
        trades = open_partners(season.survey, id)
        if len(trades) > prosperity:
            causes = [
                before.cause(holder, tag.key)
                for partner in trades
                for holder, tag in partners[partner]
            ]
            fact = Profited(trades=len(trades), prosperity=prosperity)
            season.record(fact, id, causes=causes).step(id, PROSPERITY, +1)
