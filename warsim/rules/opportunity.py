"""Opportunity: an Enmity becomes an attack, for certain against the weak, else by choice."""

from collections.abc import Iterable
from typing import NamedTuple

from warsim.events.event import Choice
from warsim.events.facts.war import AttackDeclared, HeldBack, Reckoning, Restraint
from warsim.rules import muster, peace
from warsim.rules.choices import YES, YES_OR_NO, Question
from warsim.rules.means import PLANS, RAID, Column, plans_for
from warsim.rules.routes import in_resources
from warsim.rules.scouting import Scouting
from warsim.rules.season import Season
from warsim.rules.survey import Survey
from warsim.world.force import Force
from warsim.world.ladders import DEFENSES, NONE
from warsim.world.steading import Loan
from warsim.world.tags import Tag
from warsim.world.unit import Lineup
from warsim.world.war import Attack, truce_id
from warsim.world.world import Power


class Prospect(NamedTuple):
    enmity: Tag
    target: Power
    reckoning: Reckoning
    plans: list[str]


def check(season: Season) -> None:
    before = season.before
    for attack in before.attacks.values():
        if attack.stage == "mustering":
            _follow_through(season, attack)
    homeless = [force for force in before.forces.values() if force.home is None]
    powers: list[Power] = [*before.standing(), *homeless]
    for attacker in powers:
        if attacker.has("enmity") and not occupation(season.survey, attacker):
            _weigh(season, attacker)


def occupation(survey: Survey, attacker: Power) -> str | None:
    """Why it makes no check at all."""
    if survey.attacks_on(attacker.id):
        return "under_attack"
    if survey.attacks_by(attacker.id):
        return "attacking"
    if attacker.protected:
        return "protected"
    if survey.held(attacker.id):
        return "held"
    if isinstance(attacker, Force):
        if survey.scripted(attacker):
            return "front" if survey.in_front(attacker) else "kept"
        return None if attacker.idle else "occupying"
    for force in survey.forces_of(attacker.id):
        if force.activity == "occupying":
            return "occupying"
    return None


def strength(power: Power) -> tuple[int, int]:
    """Defenses and size. A force has those that its scale equals, and that would conscript it."""
    if isinstance(power, Force):
        return power.scale.defenses, power.scale.size
    return power.defenses, power.size


def side_of(power: Power) -> str:
    """A force with a home fights for that home."""
    return (power.home if isinstance(power, Force) else None) or power.id


def place_of(power: Power) -> str:
    return power.at if isinstance(power, Force) else power.id


def restraint(survey: Survey, attacker: Power, target: Power) -> Restraint | None:
    """What forbids this attack, whatever the odds."""
    if isinstance(target, Force):
        if target.home:
            return "has_home"
        fronts = survey.world.fronts.values()
        if any(target.id in one.forces and one.fired < len(one.portents) for one in fronts):
            return "in_front"
    elif target.ghost:
        return "ghost_town"
    if target.protected:
        return "protected"
    if target.has("safe"):
        return "safe"
    if truce_id(attacker.id, target.id) in survey.world.truces:
        return "truce"
    return None if survey.routes.joined(place_of(attacker), place_of(target)) else "no_way"


def reckon(survey: Survey, attacker: Power, target: Power) -> Reckoning:
    rations = survey.routes.distance(place_of(attacker), place_of(target)) or 0.0
    (defenses, size), (against, target_size) = strength(attacker), strength(target)
    return Reckoning(
        defenses=defenses,
        rations=rations,
        distance=in_resources(rations, survey.world),
        against=against,
        size_gap=max(0, target_size - size),
        sworn=survey.bound("oath", attacker.id, target.id),
    )


def _weigh(season: Season, attacker: Power) -> None:
    prospects = []
    for tag in attacker.tags:
        if tag.kind == "enmity" and tag.ref and (prospect := _prospect(season, attacker, tag)):
            prospects.append(prospect)
    if not prospects:
        return
    best, *others = sorted(prospects, key=_appeal)
    for other in others:
        _hold_back(season, attacker, other.enmity, "better_target", other.reckoning)
    target = best.target
    scouting = Scouting(season, attacker, target, best.reckoning.rations)

    def battle(plan: str) -> Lineup | None:
        # Whether to attack at all is judged by the most that it could bring.
        return scouting.battle(plan if plan in best.plans else best.plans[-1])

    certain = best.reckoning.certain and not season.survey.controlled(attacker.id)
    options = (YES,) if certain else YES_OR_NO
    choices = [season.choose(Question("attack", attacker.id, options, target.id, battle))]
    if choices[0].picked != YES:
        _hold_back(season, attacker, best.enmity, "chose_to_wait", best.reckoning, choices[0])
        return
    choices.append(
        season.choose(Question("send", attacker.id, tuple(best.plans), target.id, battle))
    )
    cause = season.before.cause(attacker.id, best.enmity.key)
    declare(season, attacker, target, best.reckoning, choices[-1].picked, cause, choices)


def _appeal(prospect: Prospect) -> tuple[bool, int, float, str]:
    """The least is the best."""
    reckoning = prospect.reckoning
    return not reckoning.certain, -reckoning.margin, reckoning.rations, prospect.target.id


def _prospect(season: Season, attacker: Power, enmity: Tag) -> Prospect | None:
    target = season.before.power(enmity.ref or "")
    if target is None:
        return None
    if why := restraint(season.survey, attacker, target):
        _hold_back(season, attacker, enmity, why)
        return None
    reckoning = reckon(season.survey, attacker, target)
    plans = plans_for(season, attacker, reckoning.rations)
    if not plans or (plans == [RAID] and isinstance(target, Force)):
        _hold_back(season, attacker, enmity, "no_troops" if plans else "too_far", reckoning)
        return None
    return Prospect(enmity, target, reckoning, plans)


def _hold_back(
    season: Season,
    attacker: Power,
    enmity: Tag,
    why: Restraint,
    reckoning: Reckoning | None = None,
    choice: Choice | None = None,
) -> None:
    """Recorded only when the reason changes, or every grudge would fill every season."""
    if not season.traced:
        return
    state = f"{why}:{choice.reason or choice.by}" if choice else why
    if enmity.state == state:
        return
    before, target = season.before, enmity.ref or ""
    causes = [before.cause(attacker.id, enmity.key)]
    if why == "truce":
        causes.append(before.cause(truce_id(attacker.id, target), "until"))
    elif why == "protected":
        causes.append(before.cause(target, "protected"))
    fact = HeldBack(target=target, why=why, reckoning=reckoning)
    choices = [choice] if choice else []
    entry = season.record(fact, attacker.id, target, causes=causes, choices=choices)
    entry.mark(attacker.id, enmity, state)


def declare(
    season: Season,
    attacker: Power,
    target: Power,
    reckoning: Reckoning,
    plan_name: str,
    cause: str | None,
    choices: Iterable[Choice] = (),
    ordered: Column | None = None,
) -> Attack:
    """`ordered` holds the forces that the GM sends, each as it sets out and as it arrives."""
    plan = PLANS.get(plan_name)
    drill = plan is not None and plan.drill
    side = side_of(attacker)
    attack = Attack(
        id=season.new_id(f"attack:{attacker.id}"),
        attacker=side,
        target=target.id,
        origin=place_of(attacker),
        stage="mustering" if drill else "marching",
        since=season.number,
        rations=reckoning.rations,
        raid_defenses=None if plan else reckoning.defenses,
        with_standing=drill and plan is not None and plan.standing,
        ordered=ordered is not None,
        overland=not season.survey.routes.joined(place_of(attacker), place_of(target)),
    )
    forces = ordered or (muster.column(season, attacker, plan, attack.rations) if plan else [])
    entry = season.record(
        AttackDeclared(
            target=target.id,
            reckoning=reckoning,
            means="raid" if plan is None else "muster" if drill else "march",
            ordered=attack.ordered,
        ),
        side,
        target.id,
        causes=[
            cause,
            *(season.before.cause(one.id, DEFENSES.field) for one in (attacker, target)),
        ],
        choices=choices,
    )
    entry.add(attack)
    entry.mark(side, Tag("enmity", ref=target.id), None)
    if drill:
        muster.begin_muster(season, attack, forces, entry.id)
        return attack
    muster.end_oaths(season, entry, attack)
    if plan is None and reckoning.defenses > NONE:
        entry.lend(attacker.id, Loan("defenses", "raid", attack.id))
    muster.set_out(season, attack, forces, entry.id)
    return attack


def _follow_through(season: Season, attack: Attack) -> None:
    """A levy that has drilled for an attack marches, unless the attack can no longer be made."""
    survey = season.survey
    attacker, target = season.before.steadings[attack.attacker], season.before.power(attack.target)
    levies = survey.host_of(attack)
    threats = survey.attacks_on(attacker.id)
    if attack.ordered:
        season.commanded.add(attacker.id)
    if (
        target
        and levies
        and (attack.ordered or not (threats or restraint(survey, attacker, target)))
    ):
        if any(levy.activity == "drilling" for levy in levies):
            return
        if muster.march_muster(season, attack, reckon(survey, attacker, target).rations):
            return
    cause = season.before.cause(threats[0].id) if threats else None
    peace.end_attack(season, attack, "called_off", cause)
