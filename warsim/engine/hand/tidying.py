"""After the GM has changed the world, whatever no longer makes sense is wound up."""

from warsim.engine.hand import orders
from warsim.engine.hand.bars import Barred
from warsim.events.changes import Set
from warsim.events.facts.battle import Abandoned
from warsim.events.facts.war import AidReturned, Ending
from warsim.rules import aid, deeds, peace, want
from warsim.rules.entry import RETURNED
from warsim.rules.opportunity import place_of
from warsim.rules.season import Season
from warsim.rules.survey import Survey
from warsim.world.force import Force
from warsim.world.fray import Fray
from warsim.world.steading import Steading
from warsim.world.war import Attack


def tidy(season: Season, cause: str | None = None) -> None:
    for step in (
        peace.forget,
        lambda _: _end_attacks(season, cause),
        _recall_aid,
        aid.release,
        want.relieve,
        _drop_orders,
        deeds.lapse,
    ):
        season.begin_check()
        step(season)
    season.begin_check()
    if (fray := season.before.fray) and not _stands(season.survey, fray):
        season.record(Abandoned(), fray.place, causes=[cause]).remove(fray.id)
        season.notes.append("`warsim undo` brings that battle back, as it stood.")
        season.begin_check()


def _end_attacks(season: Season, cause: str | None) -> None:
    for _, attack in sorted(season.before.attacks.items()):
        if how := _ending(season.survey, attack):
            peace.end_attack(season, attack, how, cause)


def _drop_orders(season: Season) -> None:
    """An order fails as soon as someone in it has gone, while their name is still known."""
    for order in season.before.orders.values():
        for id in (order.who, order.target):
            if id and season.before.power(id) is None:
                orders.fail(season, order, Barred("gone", {"other": id}), season.gone.get(id))
                break


def _ending(survey: Survey, attack: Attack) -> Ending | None:
    world, host = survey.world, survey.host_of(attack)
    attacker, target = world.power(attack.attacker), world.power(attack.target)
    if target is None or (
        isinstance(target, Force) and target.housed and target.activity != "occupying"
    ):
        return "target_gone"
    if attack.ordered and isinstance(target, Steading) and target.ghost:
        return "target_gone"  # It emptied while the levy was drilling.
    if attacker is None or not (host or attack.raid):
        return "attacker_gone"
    shielded = target.protected or target.has("safe") or attacker.protected
    if not attack.ordered and (shielded or any(force.protected for force in host)):
        return "held_back"
    return None


def turn_back(season: Season) -> None:
    """An army on the march finds every road closed."""
    for _, attack in sorted(season.before.attacks.items()):
        target = season.before.power(attack.target)
        if attack.stage == "marching" and target and not attack.overland:
            routes, ends = season.survey.routes, (attack.origin, place_of(target))
            if not routes.joined(*ends):
                closings = (
                    season.before.cause(road.id, "closed") for road in routes.barriers(*ends)
                )
                peace.end_attack(season, attack, "cut_off", next(closings, None))


def _recall_aid(season: Season) -> None:
    """A steading that has just been protected risks nothing that it had lent unbidden."""
    for steading in season.before.steadings.values():
        for loan in steading.loans if steading.protected else ():
            if loan.purpose == "aid" and (cause := _just_protected(season, steading.id)):
                fact = AidReturned(ward=loan.to)
                entry = season.record(fact, steading.id, loan.to, causes=[cause])
                entry.close_loans(steading.id, loan.to, RETURNED)


def _just_protected(season: Season, id: str) -> str | None:
    """The event of this commit that did it."""
    protecting = Set(id, "protected", False, True)
    return next((one.id for one in reversed(season.entries) if protecting in one.changes), None)


def _stands(survey: Survey, fray: Fray) -> bool:
    """Whether the same troops still face each other, over the same quarrel."""
    world = survey.world
    attacks = {id: world.attacks.get(id) for id in fray.attacks}
    if fray.place not in world.steadings or not all(attacks.values()):
        return False
    sent = {force.id for attack in attacks.values() if attack for force in survey.host_of(attack)}
    for post in (*fray.attackers, *fray.defenders):
        power = world.power(post.of)
        own = post.unit.hp - post.fortified_hp, post.unit.max_hp - post.fortified_hp
        if power is None or (isinstance(power, Force) and (power.hp, power.max_hp) != own):
            return False
        if (
            isinstance(power, Force)
            and post in fray.defenders
            and fray.ground == "walls"
            and power.at != fray.place
        ):
            return False
    attackers, defenders = ({post.of for post in fray.line(side)} for side in (0, 1))
    return attackers <= sent <= attackers | defenders
