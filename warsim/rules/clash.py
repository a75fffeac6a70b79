"""Clash: two that attack each other meet on the road. A homeless force is met at its camp."""

from collections.abc import Sequence

from warsim.events.facts.war import Ending, Met
from warsim.rules import peace
from warsim.rules.battle.lines import field_line, site_of
from warsim.rules.battle.wage import Field, Host, Waged, wage
from warsim.rules.season import Season
from warsim.world.ladders import DEFENSES
from warsim.world.war import Attack


def check(season: Season) -> None:
    survey = season.survey
    for _, attack in sorted(season.before.attacks.items()):
        if attack.stage == "marching" and attack.attacker < attack.target:
            for answer in survey.attacks_on(attack.attacker):
                if answer.attacker == attack.target and answer.stage == "marching":
                    meet(season, attack, answer)
    season.begin_check()
    # A force that is hunted while it hunts must first shake off its own hunters.
    survey = season.survey
    for quarry in sorted(season.before.forces, key=lambda id: (not survey.attacks_by(id), id)):
        if hunts := survey.attacks_on(quarry):
            hunt(season, quarry, hunts)


def meet(season: Season, one: Attack, other: Attack) -> None:
    raids = [attack for attack in (one, other) if attack.raid]
    defenses = tuple(raid.raid_defenses or 0 for raid in raids) if len(raids) == 2 else ()
    entry = season.record(
        Met(
            other=other.attacker, raiders=tuple(raid.attacker for raid in raids), defenses=defenses
        ),
        one.attacker,
        other.attacker,
        causes=[season.before.cause(attack.id, "stage") for attack in (one, other)],
    )
    for raid, own in zip(raids, defenses, strict=False):
        entry.lose(raid.attacker, DEFENSES, 2 if own < max(defenses) else 1)
    if raids:
        peace.end_attacks(season, raids, "turned_back", entry.id)
        return
    road = Field("road", other.origin, season.survey.routes.middle(one.origin, other.origin))
    waged = duel(season, road, one, other, [entry.id])
    for attack in (one, other):
        # With no walls to go on to, the winner's work is done.
        if attack.target not in season.world.steadings:
            peace.end_attack(season, attack, "won", waged.id)


def duel(
    season: Season,
    field: Field,
    one: Attack,
    other: Attack,
    causes: Sequence[str | None],
) -> Waged:
    """Two attacks fight in the open. Only the winner's goes on."""
    hosts = [Host(attack.attacker, line_of(season, [attack]).line) for attack in (one, other)]
    waged = wage(season, field, hosts[0], hosts[1], causes)
    for attack, side in ((one, "attacker"), (other, "defender")):
        if waged.battle.result != side:
            peace.end_attack(season, attack, failure(season, attack, waged), waged.id)
    return waged


def line_of(season: Season, attacks: Sequence[Attack]) -> Host:
    """The forces of these attacks as they are now, in one line, in order of arrival."""
    world = season.world
    line = []
    for attack in attacks:
        known = season.survey.host_of(attack)
        line += field_line(world, (world.forces[one.id] for one in known if one.id in world.forces))
    return Host(attacks[0].attacker, line)


def survives(season: Season, attack: Attack) -> bool:
    return any(force.id in season.world.forces for force in season.survey.host_of(attack))


def failure(season: Season, attack: Attack, waged: Waged) -> Ending:
    if not survives(season, attack):
        return "destroyed"
    return "stalemate" if waged.battle.result == "stalemate" else "beaten"


def hunt(season: Season, quarry_id: str, known: Sequence[Attack]) -> None:
    hunts = [one for one in known if one.id in season.world.attacks and survives(season, one)]
    quarry = season.world.forces.get(quarry_id)
    if quarry is None or not hunts:
        return
    causes = [season.before.cause(attack.id, "stage") for attack in hunts]
    camp = Field("camp", quarry.at, site_of(season.before.steadings[quarry.at]))
    prey = Host(quarry.id, field_line(season.world, [quarry]))
    waged = wage(season, camp, line_of(season, hunts), prey, causes)
    caught = waged.battle.result == "attacker"
    for attack in hunts:
        peace.aggrieve(season, quarry.id, attack.attacker, quarry.id, waged.id)
        won = caught and survives(season, attack)
        peace.end_attack(season, attack, "won" if won else failure(season, attack, waged), waged.id)
    if own := season.world.attacks.get(quarry.attack or ""):
        if not survives(season, own):
            peace.end_attack(season, own, "destroyed", waged.id)
        elif caught and quarry.id in season.world.forces:
            peace.end_attack(season, own, "beaten", waged.id)
