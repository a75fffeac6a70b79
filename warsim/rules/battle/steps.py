"""The steps of a battle. The fight and the exact odds both run on these, and on nothing else."""

from typing import NamedTuple

from warsim.world.unit import Lineup, Result, Unit

Line = tuple[Unit, ...]

VOLLEY = 0
LAST_ROUND = 10
DAMAGE_DIE = 6
AMBUSH_DIE = 6
REINFORCEMENT_DIE = 8
FLAT_REINFORCEMENTS = 4


class Side(NamedTuple):
    """Only the front unit is ever struck, so this is all that a side needs to remember."""

    front: int
    hp: int
    reserves: int


def form_up(line: Line, front: int = 0) -> Side:
    if front >= len(line):
        return Side(front, 0, 0)
    return Side(front, line[front].hp, line[front].reserves)


def destroyed(side: Side) -> bool:
    return side.hp == 0


def hp_left(line: Line, side: Side) -> tuple[int, ...]:
    behind = (unit.hp for unit in line[side.front + 1 :])
    return (*(0,) * side.front, side.hp, *behind)[: len(line)]


def strikes(unit: Unit, round: int) -> bool:
    return round != VOLLEY or unit.ranged


def ambushes(line: Line, round: int) -> bool:
    return round == 1 and any(unit.ambush for unit in line)


def attack_roll(line: Line, front: int, round: int, dice: tuple[int, int], ambush: int) -> int:
    unit = line[front]
    kept = max(dice) if unit.best else min(dice)
    if round == VOLLEY:
        return kept
    return kept + unit.bonus + ambush + len(line) - front - 1


def damage(roll: int, striker: Unit, target: Unit) -> int:
    armor = target.armor + max(0, target.mobility - striker.mobility)
    return max(0, roll - max(0, armor - striker.piercing))


def take_hit(line: Line, side: Side, damage: int) -> Side:
    """What is left of a blow passes to the next unit, with no more armor taken off."""
    while 0 < side.hp <= damage:
        damage -= side.hp
        side = form_up(line, side.front + 1)
    return Side(side.front, side.hp - damage, side.reserves) if side.hp else side


def calls_reserve(line: Line, side: Side) -> bool:
    return side.reserves > 0 and 2 * side.hp <= line[side.front].max_hp


def reinforce(line: Line, side: Side, hp: int) -> Side:
    return Side(side.front, min(line[side.front].max_hp, side.hp + hp), side.reserves - 1)


def presence(line: Line, side: Side) -> int:
    return side.hp + sum(unit.hp for unit in line[side.front + 1 :])


def shaken(line: Line, side: Side, enemy: Unit) -> bool:
    """Whether it has lost so much that it will break if it is terrified."""
    if line[side.front].fanatic:
        return False
    brought = sum(unit.hp for unit in line)
    return presence(line, side) * (2 if enemy.shatter else 3) <= brought


def slaughter(attacker: Side, defender: Side) -> Result | None:
    """The result, if a side has no unit left."""
    if destroyed(attacker):
        return "both_destroyed" if destroyed(defender) else "defender"
    return "attacker" if destroyed(defender) else None


def rout(lineup: Lineup, attacker: Side, defender: Side) -> Result | None:
    """The result, if a side breaks. Only the smaller can be terrified, so never both."""
    attackers, defenders = lineup.attackers, lineup.defenders
    lead = presence(attackers, attacker) - presence(defenders, defender)
    if lead < 0 and shaken(attackers, attacker, defenders[defender.front]):
        return "defender"
    if lead > 0 and shaken(defenders, defender, attackers[attacker.front]):
        return "attacker"
    return None
