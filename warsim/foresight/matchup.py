"""The battle that two named sides would fight."""

from dataclasses import dataclass

from warsim.engine.autopilot import autopilot
from warsim.engine.coming import coming
from warsim.errors import Refusal
from warsim.rules import aid, march, muster
from warsim.rules.battle.lines import field_line, lineup, site_of, wall_line
from warsim.rules.battle.odds import Odds, exact_odds
from warsim.rules.battle.tactics import engage
from warsim.rules.opportunity import place_of
from warsim.rules.season import Season
from warsim.world.force import Force
from warsim.world.steading import Steading
from warsim.world.unit import Lineup, Post
from warsim.world.world import Power, World


@dataclass(frozen=True, kw_only=True)
class Matchup:
    attacker: Power
    defender: Power
    attackers: tuple[Post, ...]
    defenders: tuple[Post, ...]
    lineup: Lineup
    rations: float | None
    """The march that was counted, if one was."""
    as_is: bool

    @property
    def odds(self) -> Odds:
        return exact_odds(self.lineup)


def matchup(
    world: World, attacker: Power, defender: Power, *, as_is: bool, take: int = 0
) -> Matchup:
    """A steading attacks with the troops that it has sent, or else with all that it could send."""
    for side in (attacker, defender):
        if isinstance(side, Steading) and side.ghost:
            raise Refusal(f"{side.name} is a ghost town.", "Nobody is there to fight.")
    if attacker.id == defender.id:
        raise Refusal(f"{world.called(attacker)} cannot fight itself.", "Name two different sides.")
    season = Season(world, autopilot, number=world.season + 1)
    survey = season.survey
    forces = _troops(season, attacker, defender)
    under_way = [world.attacks[one.attack] for one in forces if one.attack]
    rations = None
    if not as_is and not any(one.target == defender.id and one.launched for one in under_way):
        rations = survey.routes.distance(place_of(attacker), place_of(defender))
        forces = _marched(world, forces, attacker, defender, rations)
    enemy = (attacker.home if isinstance(attacker, Force) else None) or attacker.id
    if isinstance(defender, Force):
        defenders = field_line(world, [defender])
    else:
        lent = survey.helpers_of(defender.id)
        helpers = lent if as_is else aid.expected_helpers(survey, defender.id, enemy)
        defenders = wall_line(survey, defender, helpers, [enemy])
    site = site_of(world.steadings[place_of(defender)])
    lines = engage(world, field_line(world, forces), defenders, site)
    sent = {force.id for force in forces}
    for due in [] if as_is or not under_way else coming(world, take):
        # A battle that is due is fought by next season's line-up, after Want, Surplus and Aid.
        if (
            due.defender == defender.id
            and due.ground != "road"
            and sent <= {one.of for one in due.attackers}
        ):
            lines = due.attackers, due.defenders
    return Matchup(
        attacker=attacker,
        defender=defender,
        attackers=lines[0],
        defenders=lines[1],
        lineup=lineup(world, *lines),
        rations=rations,
        as_is=as_is,
    )


def _troops(season: Season, attacker: Power, defender: Power) -> list[Force]:
    if isinstance(attacker, Force):
        return [attacker]
    survey = season.survey
    for attack in survey.attacks_by(attacker.id):
        if attack.target == defender.id and attack.launched and not attack.raid:
            return list(survey.host_of(attack))
    mustered = tuple(one for one in survey.forces_of(attacker.id) if one.at_home and one.attack)
    column = muster.column(season, attacker, muster.PLANS["both"], 0, mustered)
    forces = [force for force, _ in column if force.id != defender.id]
    if not forces:
        raise Refusal(
            f"{attacker.name} has no troops to send. It could only raid, which needs no dice.",
            "`warsim rules embattled` says how a raid is settled.",
        )
    return forces


def _marched(
    world: World, forces: list[Force], attacker: Power, defender: Power, rations: float | None
) -> list[Force]:
    names = world.called(attacker), world.called(defender)
    hint = "Add --as-is to leave the march out."
    if rations is None:
        raise Refusal("No open road leads from {} to {}.".format(*names), hint)
    arrived = [one for force in forces if (one := march.on_arrival(force, rations, world))]
    if not arrived:
        raise Refusal("The march from {} to {} would destroy the troops.".format(*names), hint)
    return arrived
