"""Embattled: every steading with an enemy at its walls is settled, raids first."""

from collections.abc import Sequence
from itertools import combinations

from warsim.events.facts.war import Raided, SiegeKept, Submitted
from warsim.rules import collapse, peace, siege_losses
from warsim.rules.battle.lines import lineup, site_of, wall_line
from warsim.rules.battle.tactics import engage
from warsim.rules.battle.wage import Field, Host, Waged, wage
from warsim.rules.choices import Question
from warsim.rules.clash import duel, failure, line_of, survives
from warsim.rules.plunder import plunder
from warsim.rules.season import Season
from warsim.rules.survey import Survey
from warsim.world.steading import Steading
from warsim.world.war import Attack


def check(season: Season, only: str | None = None) -> None:
    """With `only`, it settles that one steading alone, between seasons."""
    season.exposed |= {one.target for one in season.before.attacks.values() if one.ordered}
    for steading, attacks in _at_the_walls(season, only):
        for raid in attacks:
            if raid.raid:
                settle_raid(season, steading, raid)
    season.begin_check()
    for steading, attacks in _at_the_walls(season, only):
        _rivals(season, steading, attacks)
    season.begin_check()
    fallen = [
        (steading.id, cause)
        for steading, attacks in _at_the_walls(season, only)
        if (cause := assault(season, steading, attacks))
    ]
    # Only now, since an army far away storms its own target in the same season that home falls.
    for id, cause in fallen:
        peace.end_attacks(season, season.survey.attacks_by(id), "home_fell", cause)
    season.exposed.clear()


def _at_the_walls(season: Season, only: str | None) -> list[tuple[Steading, Sequence[Attack]]]:
    steadings = season.before.steadings
    attacks = season.before.attacks.values()
    targets = {one.target for one in attacks if one.launched and only in (None, one.target)}
    resting = {one.target for one in attacks if one.rests == season.number and not only}
    places = sorted(targets - resting)
    return [(steadings[id], season.survey.attacks_on(id)) for id in places if id in steadings]


def settle_raid(season: Season, steading: Steading, raid: Attack) -> None:
    aid = len(season.survey.helpers_of(steading.id))
    raiders = raid.raid_defenses or 0
    decree = season.decrees.get(steading.id)
    fact = Raided(
        raider=raid.attacker,
        raider_defenses=raiders,
        defenses=steading.defenses,
        aid=aid,
        driven_off=decree.outcome == "held" if decree else steading.defenses + aid > raiders,
        decreed=decree is not None,
    )
    cause = season.record(
        fact, steading.id, raid.attacker, causes=[decree and decree.event, *_causes(season, [raid])]
    ).id
    if decree and decree.outcome == "razed":
        collapse.raze(season, season.world.steadings[steading.id], cause)
    elif not fact.driven_off:
        siege_losses.suffer(season, steading.id, [raid], cause)
    peace.aggrieve(season, steading.id, raid.attacker, steading.id, cause)
    peace.end_attack(season, raid, "beaten" if fact.driven_off else "raided", cause)


def rivals(survey: Survey, attacks: Sequence[Attack]) -> list[tuple[Attack, Attack]]:
    """Besiegers with Enmity between them, who fight each other first. The later one attacks."""
    pairs = combinations(attacks, 2)
    return [
        (late, early)
        for early, late in pairs
        if survey.bound("enmity", early.attacker, late.attacker)
    ]


def _rivals(season: Season, steading: Steading, attacks: Sequence[Attack]) -> None:
    for one, other in rivals(season.survey, attacks):
        if one.id in season.world.attacks and other.id in season.world.attacks:
            causes = [season.before.cause(attack.id, "stage") for attack in (one, other)]
            duel(season, Field("rivals", steading.id, site_of(steading)), one, other, causes)


def _causes(season: Season, attacks: Sequence[Attack]) -> list[str | None]:
    """What brought each side to this wall."""
    before, survey, target = season.before, season.survey, attacks[0].target
    return [
        *(before.cause(attack.id, "stalemates") for attack in attacks),
        *(before.cause(one.id, "hp") for attack in attacks for one in survey.host_of(attack)),
        *(before.cause(helper, "own_defenses") for helper in survey.helpers_of(target)),
        before.cause(target, "own_defenses"),
    ]


def assault(season: Season, steading: Steading, attacks: Sequence[Attack]) -> str | None:
    """Gives the event by which the steading fell, if it did."""
    id, survey = steading.id, season.survey
    besiegers = line_of(season, attacks)
    enemies = [attack.attacker for attack in attacks]
    line = wall_line(survey, steading, survey.helpers_of(id), enemies)
    walls, causes = Field("walls", id, site_of(steading)), _causes(season, attacks)
    choices = []
    if not (season.fray or id in season.decrees):
        lines = engage(season.before, besiegers.line, line, walls.site)
        coming = lineup(season.before, *lines)
        options = ("fight", "submit") if line else ("submit",)
        question = Question("submit", id, options, besiegers.power, lambda _: coming)
        stance, order = season.stances.pop(id, (None, None))
        if stance in options:
            choices.append(question.answer(stance or "", by="order"))
            causes.insert(0, order)
        else:
            choices.append(season.choose(question))
        if choices[0].picked == "submit":
            victor = besiegers.line[0].of
            fact = Submitted(victor=victor, attackers=lines[0], defenders=lines[1])
            entry = season.record(fact, id, *enemies, victor, causes=causes, choices=choices)
            peace.forfeit_levy(season, entry, id)
            _conquer(season, id, attacks, victor, 0, entry.id)
            return entry.id
    waged = wage(season, walls, besiegers, Host(id, line), causes, choices)
    return _settle(season, steading, attacks, waged)


def _settle(
    season: Season, steading: Steading, attacks: Sequence[Attack], waged: Waged
) -> str | None:
    id, result = steading.id, waged.battle.result
    fell = None
    if result in ("attacker", "both_destroyed"):
        fell, prosperity = collapse.fall(season, steading, waged.battle, waged.id)
        if waged.victor:
            _conquer(season, id, attacks, waged.victor, prosperity, fell)
    elif result == "stalemate":
        siege_losses.suffer(season, id, attacks, waged.id)
    for attack in attacks:
        peace.aggrieve(season, id, attack.attacker, id, waged.id)
        if result == "stalemate" and survives(season, attack):
            _stay_or_go(season, steading, attack, waged)
        else:
            peace.end_attack(season, attack, failure(season, attack, waged), waged.id)
    return fell


def _conquer(
    season: Season, id: str, attacks: Sequence[Attack], victor_id: str, prosperity: int, cause: str
) -> None:
    victor = season.world.forces[victor_id]
    winner = next(attack for attack in attacks if attack.id == victor.attack)
    plunder(season, victor, id, winner.prosperity_lost + prosperity, cause)
    peace.subject(season, id, winner.attacker, cause)
    peace.end_attack(season, winner, "won", cause, occupier=victor.id)
    for attack in attacks:
        peace.end_attack(
            season, attack, "shared" if survives(season, attack) else "destroyed", cause
        )


def _stay_or_go(season: Season, steading: Steading, attack: Attack, waged: Waged) -> None:
    besiegers, site = line_of(season, [attack]).line, site_of(steading)
    again = lineup(season.before, *engage(season.before, besiegers, waged.battle.defenders, site))
    question = Question("siege", attack.attacker, ("stay", "go"), steading.id, lambda _: again)
    choice = season.choose(question)
    if choice.picked == "go":
        peace.end_attack(season, attack, "lifted", waged.id, choices=[choice])
        return
    fact = SiegeKept(target=steading.id, stalemates=attack.stalemates + 1)
    entry = season.record(fact, attack.attacker, steading.id, causes=[waged.id], choices=[choice])
    entry.set(attack.id, stage="besieging", stalemates=fact.stalemates)
    if season.fray:
        entry.set(attack.id, rests=season.number + 1)
    for force in season.survey.host_of(attack):
        if force.id in season.world.forces:
            entry.set(force.id, activity="besieging", at=steading.id)
