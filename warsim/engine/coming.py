"""What next season holds, from a dry run of it. The line-ups are the ones that will fight."""

from dataclasses import dataclass
from typing import Literal

from warsim.engine.seasons import play_season
from warsim.events.event import Event
from warsim.events.facts.battle import Battle
from warsim.events.facts.war import Met, Raided, Submitted
from warsim.rules.battle.lines import lineup
from warsim.rules.battle.odds import Odds, exact_odds
from warsim.world.unit import Ground, Post
from warsim.world.world import World


@dataclass(frozen=True, kw_only=True)
class Coming:
    what: Literal["battle", "submission", "raid", "meeting"]
    attacker: str
    defender: str
    place: str
    ground: Ground = "walls"
    attackers: tuple[Post, ...] = ()
    defenders: tuple[Post, ...] = ()
    driven_off: bool = False
    """Of a raid, which needs no dice."""

    def odds(self, world: World) -> Odds:
        return exact_odds(lineup(world, self.attackers, self.defenders))


def coming(world: World, take: int = 0) -> list[Coming]:
    """Leaves out whatever hangs on another battle's dice, so that it gives no result away."""
    if not any(attack.launched for attack in world.attacks.values()):
        return []
    events, _ = play_season(world, take=take)
    due: list[Coming] = []
    bloodied: set[str] = set()
    for event in events:
        one = _foreseen(event)
        if one is None:
            continue
        sides = {one.attacker, one.defender}
        forces = {post.of for post in (*one.attackers, *one.defenders) if post.role == "force"}
        if not (forces | {one.defender}) & bloodied:
            due.append(one)
        if one.what == "battle" and one.ground != "walls":
            bloodied |= forces | (sides if one.ground == "road" else {one.place} - sides)
    return due


def _foreseen(event: Event) -> Coming | None:
    fact, subject = event.fact, event.subject
    if isinstance(fact, Battle):
        return Coming(
            what="battle",
            attacker=fact.attacker,
            defender=fact.defender,
            place=fact.place,
            ground=fact.ground,
            attackers=fact.attackers,
            defenders=fact.defenders,
        )
    if isinstance(fact, Submitted):
        return Coming(
            what="submission",
            attacker=event.about[1],
            defender=subject,
            place=subject,
            attackers=fact.attackers,
            defenders=fact.defenders,
        )
    if isinstance(fact, Raided):
        return Coming(
            what="raid",
            attacker=fact.raider,
            defender=subject,
            place=subject,
            driven_off=fact.driven_off,
        )
    if isinstance(fact, Met) and fact.raiders:
        other = fact.other if fact.raiders[0] == subject else subject
        return Coming(
            what="meeting", attacker=fact.raiders[0], defender=other, place=other, ground="road"
        )
    return None
