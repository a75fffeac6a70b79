"""Muster: the forces of an attack are raised, drilled if need be, and set on the road."""

from warsim.events.facts.war import MusterMarched
from warsim.rules import conscription, march, sortie
from warsim.rules.entry import RETURNED, Entry
from warsim.rules.means import Column, Plan, draw_up, means_of
from warsim.rules.season import Season
from warsim.world.force import Force
from warsim.world.frozen import replace
from warsim.world.tags import Tag
from warsim.world.war import Attack
from warsim.world.world import Power


def column(
    season: Season, attacker: Power, plan: Plan, rations: float, mustered: tuple[Force, ...] = ()
) -> Column:
    """The forces of a plan, ready to be raised: each new one has its id."""
    pairs = draw_up(season.before, means_of(season, attacker), plan, rations, mustered)
    for place, (force, arrived) in enumerate(pairs):
        if force.id not in season.before.forces:
            id, since = season.new_id(force.id), season.number
            pairs[place] = replace(force, id=id, since=since), replace(arrived, id=id, since=since)
    return pairs


def set_out(season: Season, attack: Attack, forces: Column, cause: str) -> None:
    """Raises those of the forces that do not yet exist, and marches them all."""
    for force, arrived in forces:
        raised = cause
        if force.id not in season.world.forces:
            home = season.world.steadings[attack.attacker]
            call_up = conscription.conscript if force.origin == "levy" else sortie.sally
            raised = call_up(season, home, force, cause)
        march.march(season, force, arrived, attack, raised)


def begin_muster(season: Season, attack: Attack, forces: Column, cause: str) -> None:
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
