"""What an attacker can send: its standing force, a levy, or both; or else a raid."""

from functools import lru_cache
from typing import NamedTuple

from warsim.events.facts.war import MusterMarched
from warsim.rules import aid, conscription, march, sortie, training, troops
from warsim.rules.battle.lines import field_line, in_order, lineup, site_of, wall_line
from warsim.rules.battle.tactics import engage
from warsim.rules.entry import RETURNED, Entry
from warsim.rules.once import once
from warsim.rules.routes import in_resources
from warsim.rules.season import Season
from warsim.world.force import Force
from warsim.world.frozen import replace
from warsim.world.scale import TRANSPORT, Scale, usual_moves
from warsim.world.steading import Steading
from warsim.world.tags import Tag
from warsim.world.unit import Lineup, Post, Site
from warsim.world.war import Attack
from warsim.world.world import Power


class Plan(NamedTuple):
    standing: bool
    """Its standing force, with any other troops of its own that are at home."""
    levy: bool
    drill: bool = False


RAID = "raid"
PLANS = {
    "standing": Plan(standing=True, levy=False),
    "levy": Plan(standing=False, levy=True),
    "both": Plan(standing=True, levy=True),
    "drilled levy": Plan(standing=False, levy=True, drill=True),
    "both, drilled": Plan(standing=True, levy=True, drill=True),
}


def ready_troops(season: Season, steading: Steading) -> list[Force]:
    """Its own forces that are at home and free to go. The GM's order frees those they had kept."""
    survey, ordered = season.survey, steading.id in season.commanded
    return [
        force
        for force in survey.forces_of(steading.id)
        if force.at_home
        and not force.attack
        and not survey.scripted(replace(force, kept=False) if ordered else force)
        and (ordered or not force.controlled)
    ]


def can_field(season: Season, steading: Steading) -> tuple[bool, bool]:
    """Whether it has standing troops, and whether it can raise a levy."""
    standing = sortie.standing_scale(steading) or ready_troops(season, steading)
    return bool(standing), conscription.levy_scale(season.survey, steading) is not None


def plans_for(season: Season, attacker: Power, rations: float) -> list[str]:
    """The plans whose every part would live through the march."""
    world = season.before
    if isinstance(attacker, Force):
        return ["standing"] if march.on_arrival(attacker, rations, world) else []
    ready = ready_troops(season, attacker)
    standing = sortie.standing_scale(attacker)
    levy = conscription.levy_scale(season.survey, attacker)
    if not (standing or levy or ready):
        return [RAID]
    veterans = bool(ready) and any(march.on_arrival(force, rations, world) for force in ready)
    return [*_plans(standing, levy, veterans, attacker.resources, in_resources(rations, world))]


@lru_cache(maxsize=4096)
def _plans(
    standing: Scale | None, levy: Scale | None, veterans: bool, stores: int, distance: int
) -> tuple[str, ...]:
    def arrives(scale: Scale | None, green: bool, hp_from_drill: int, purse: int) -> bool:
        if scale is None:
            return False
        price = distance - (TRANSPORT in usual_moves(scale.hp(green), green))
        return scale.hp(green) + hp_from_drill > march.HP_PER_SHORTFALL * (price - purse)

    def fits(plan: Plan) -> bool:
        # The stores go to the first force raised: the levy, if it drills or goes alone.
        to_levy = plan.drill or not (plan.standing and standing)
        drilled = training.TRAINING_HP * plan.drill
        if plan.levy and not arrives(levy, True, drilled, stores * to_levy):
            return False
        return not plan.standing or veterans or arrives(standing, False, 0, stores * (not to_levy))

    return tuple(name for name, plan in PLANS.items() if fits(plan))


def column(
    season: Season,
    attacker: Power,
    plan: Plan,
    rations: float,
    mustered: tuple[Force, ...] = (),
) -> list[tuple[Force, Force]]:
    """Each force of a plan as it sets out and as it arrives. None goes that would not arrive."""
    world = season.before
    forces = [attacker] if isinstance(attacker, Force) else _raise(season, attacker, plan, mustered)
    pairs = []
    for force in forces:
        drilled = plan.drill and force.id not in world.forces and force.green
        arrived = march.on_arrival(training.trained(force) if drilled else force, rations, world)
        if arrived:
            pairs.append((force, arrived))
    return pairs


def _raise(
    season: Season, steading: Steading, plan: Plan, mustered: tuple[Force, ...]
) -> list[Force]:
    new = []
    if plan.standing and (scale := sortie.standing_scale(steading)):
        new.append(troops.new_force(steading, "standing", scale, season))
    if plan.levy and (scale := conscription.levy_scale(season.survey, steading)):
        new.insert(0 if plan.drill else 1, troops.new_force(steading, "levy", scale, season))
    if new and (steading.resources, steading.fraction) != (0, "0"):
        new[0] = replace(new[0], resources=steading.resources, fraction=steading.fraction)
    forces = [*new, *mustered, *(ready_troops(season, steading) if plan.standing else ())]
    commander = season.before.commanders.get(steading.commander or "")
    # The GM's favourites, and the players' own characters, leave home only at the GM's word.
    willing = commander and (
        steading.id in season.commanded or not (commander.protected or commander.player)
    )
    if commander and willing and not season.survey.led_by(commander.id):
        # Green troops can barely scratch a wall without one; trained ones have their knights.
        unled = in_order(force for force in forces if not force.commander)
        for led in ([force for force in unled if force.green and not plan.drill] or unled)[:1]:
            forces[forces.index(led)] = replace(led, commander=commander.id)
    return forces


class Scouting:
    """The battle that each plan would bring on, if the target's friends answer and nothing changes.

    A ruler asks about the same plans again and again, so each is drawn up once.
    """

    def __init__(self, season: Season, attacker: Power, target: Power, rations: float) -> None:
        self._season = season
        self._attacker = attacker
        self._target = target
        self._rations = rations
        self._battles: dict[str, Lineup | None] = {RAID: None}

    def battle(self, plan: str) -> Lineup | None:
        if plan not in self._battles:
            world = self._season.before
            forces = column(self._season, self._attacker, PLANS[plan], self._rations)
            attackers = field_line(world, [arrived for _, arrived in forces])
            self._battles[plan] = lineup(world, *engage(world, attackers, *self._defence))
        return self._battles[plan]

    @once
    def _defence(self) -> tuple[list[Post], Site]:
        survey, target, enemy = self._season.survey, self._target, self._attacker.id
        if isinstance(target, Force):
            return field_line(survey.world, [target]), site_of(survey.world.steadings[target.at])
        helpers = aid.expected_helpers(survey, target.id, enemy)
        return wall_line(survey, target, helpers, [enemy]), site_of(target)


def set_out(season: Season, attack: Attack, forces: list[tuple[Force, Force]], cause: str) -> None:
    """Raises those of the forces that do not yet exist, and marches them all."""
    for force, arrived in forces:
        raised = cause
        if force.id not in season.world.forces:
            home = season.world.steadings[attack.attacker]
            call_up = conscription.conscript if force.origin == "levy" else sortie.sally
            raised = call_up(season, home, force, cause)
        march.march(season, force, arrived, attack, raised)


def begin_muster(
    season: Season, attack: Attack, forces: list[tuple[Force, Force]], cause: str
) -> None:
    """Raises only the levy. The rest are called when it has drilled."""
    levy = next(
        one for one, _ in forces if one.origin == "levy" and one.id not in season.world.forces
    )
    drilling = replace(levy, activity="drilling", attack=attack.id)
    conscription.conscript(season, season.world.steadings[attack.attacker], drilling, cause)


def march_muster(season: Season, attack: Attack, rations: float) -> bool:
    """Sends a drilled levy on its way. Says whether there was anyone to send."""
    mustered = tuple(season.survey.host_of(attack))
    plan = Plan(standing=attack.with_standing, levy=False)
    forces = column(season, season.before.steadings[attack.attacker], plan, rations, mustered)
    if not {one.id for one in mustered} <= {one.id for one, _ in forces}:
        return False
    causes = [
        season.before.cause(attack.id),
        *(season.before.cause(one.id, "green") for one in mustered),
    ]
    fact = MusterMarched(target=attack.target)
    entry = season.record(fact, attack.attacker, attack.target, causes=causes)
    entry.set(attack.id, stage="marching", since=season.number, rations=rations)
    end_oaths(season, entry, attack)
    set_out(season, season.world.attacks[attack.id], forces, entry.id)
    return True


def end_oaths(season: Season, entry: Entry, attack: Attack) -> None:
    """An attack on a steading to which it is bound ends the Oath, and any Aid between them."""
    for one, other in ((attack.attacker, attack.target), (attack.target, attack.attacker)):
        entry.untag(one, Tag("oath", ref=other))
        entry.close_loans(one, other, RETURNED)
