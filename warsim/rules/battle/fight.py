"""A battle fought with dice."""

from typing import NamedTuple

from warsim.events.facts.battle import Blow, Round
from warsim.rules.battle import steps
from warsim.rules.battle.steps import Line, Side
from warsim.rules.dice import Roll
from warsim.world.unit import Lineup, Result, Unit


class Fought(NamedTuple):
    result: Result
    broke: bool
    rounds: tuple[Round, ...]


class _Strike(NamedTuple):
    front: int
    dice: tuple[int, ...] = ()
    ambush: int | None = None
    roll: int = 0
    damage: int = 0


def fight(lineup: Lineup, roll: Roll, *, told: bool = True) -> Fought:
    """Unless it is to be `told`, no account of the rounds is kept."""
    attackers, defenders = lineup.attackers, lineup.defenders
    attacker, defender = steps.form_up(attackers), steps.form_up(defenders)
    rounds: list[Round] = []
    result = steps.slaughter(attacker, defender)
    for number in range(steps.VOLLEY, steps.LAST_ROUND + 1):
        if result:
            break
        ours = _strike(attackers, attacker, defenders[defender.front], number, "attacker", roll)
        theirs = _strike(defenders, defender, attackers[attacker.front], number, "defender", roll)
        if not (ours.dice or theirs.dice):
            continue
        attacker = steps.take_hit(attackers, attacker, theirs.damage)
        defender = steps.take_hit(defenders, defender, ours.damage)
        result = steps.slaughter(attacker, defender)
        our_relief = their_relief = routed = None
        if result is None and number != steps.VOLLEY:
            flat = lineup.flat_reinforcements
            attacker, our_relief = _relieve(attackers, attacker, flat, f"{number}.attacker", roll)
            defender, their_relief = _relieve(defenders, defender, flat, f"{number}.defender", roll)
            routed = steps.rout(lineup, attacker, defender)
        if told:
            our_blow = _blow(ours, our_relief, steps.hp_left(attackers, attacker))
            their_blow = _blow(theirs, their_relief, steps.hp_left(defenders, defender))
            rounds.append(Round(number, our_blow, their_blow))
        if routed:
            return Fought(routed, True, tuple(rounds))
    return Fought(result or "stalemate", False, tuple(rounds))


def _strike(line: Line, side: Side, target: Unit, number: int, name: str, roll: Roll) -> _Strike:
    unit = line[side.front]
    if not steps.strikes(unit, number):
        return _Strike(side.front)
    draw = f"{number}.{name}"
    dice = roll(f"{draw}.first", steps.DAMAGE_DIE), roll(f"{draw}.second", steps.DAMAGE_DIE)
    ambush = roll(f"{draw}.ambush", steps.AMBUSH_DIE) if steps.ambushes(line, number) else None
    total = steps.attack_roll(line, side.front, number, dice, ambush or 0)
    return _Strike(side.front, dice, ambush, total, steps.damage(total, unit, target))


def _relieve(line: Line, side: Side, flat: bool, draw: str, roll: Roll) -> tuple[Side, int | None]:
    if not steps.calls_reserve(line, side):
        return side, None
    hp = steps.FLAT_REINFORCEMENTS if flat else roll(f"{draw}.reserve", steps.REINFORCEMENT_DIE)
    relieved = steps.reinforce(line, side, hp)
    return relieved, relieved.hp - side.hp


def _blow(strike: _Strike, healed: int | None, left: tuple[int, ...]) -> Blow:
    front, dice, ambush, roll, damage = strike
    return Blow(
        front=front, dice=dice, ambush=ambush, roll=roll, damage=damage, healed=healed, left=left
    )
