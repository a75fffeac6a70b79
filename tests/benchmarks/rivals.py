"""One full battle, written again for icepool and for d20. They share no code with warsim's.

A side is (front, hp, reserves). Lines have no tactics, and reinforcements are rolled.
"""

from functools import cache, partial

import d20
import icepool


def fresh(line, front):
    return (front, line[front].hp, line[front].reserves) if front < len(line) else (front, 0, 0)


def wounded(line, side, damage):
    front, hp, reserves = side
    while hp and damage >= hp:
        damage -= hp
        front, hp, reserves = fresh(line, front + 1)
    return front, max(0, hp - damage), reserves


def modifier(line, front, target, volley):
    """What is added to the kept die, armor and all."""
    unit = line[front]
    armor = target.armor + max(0, target.mobility - unit.mobility)
    bonus = 0 if volley else unit.bonus + len(line) - front - 1
    return bonus - max(0, armor - unit.piercing)


def needs_reserve(line, side):
    return side[2] and 2 * side[1] <= line[side[0]].max_hp


def relieved(line, side, roll):
    return side[0], min(line[side[0]].max_hp, side[1] + roll), side[2] - 1


def wiped_out(ours, theirs):
    if not ours[1]:
        return "defender" if theirs[1] else "both_destroyed"
    return None if theirs[1] else "attacker"


def broken(lines, sides):
    left = [
        side[1] + sum(unit.hp for unit in line[side[0] + 1 :])
        for line, side in zip(lines, sides, strict=True)
    ]
    for own, winner in ((0, "defender"), (1, "attacker")):
        share = 2 if lines[1 - own][sides[1 - own][0]].shatter else 3
        brave = lines[own][sides[own][0]].fanatic
        brought = sum(unit.hp for unit in lines[own])
        if left[own] < left[1 - own] and not brave and left[own] * share <= brought:
            return winner
    return None


def with_icepool(lineup):
    """A Markov chain on the two sides. Each die and each step from a state is built once.

    Taking the steps apart like this was faster than one step for a round, or one for both blows.
    """
    lines = lineup.attackers, lineup.defenders
    over = {
        name: ((-1, n, 0),) * 2 for n, name in enumerate(("attacker", "defender", "both_destroyed"))
    }

    @cache
    def blow(own, front, enemy_front, number):
        unit = lines[own][front]
        if number == 0 and not unit.ranged:
            return icepool.Die([0])
        die = icepool.d6.highest(2, 1) if unit.best else icepool.d6.lowest(2, 1)
        die += modifier(lines[own], front, lines[1 - own][enemy_front], number == 0)
        if number == 1 and any(one.ambush for one in lines[own]):
            die += icepool.d6
        return die.clip(0, None)

    @cache
    def after_blow(own, side, enemy_front, number):
        damage = blow(1 - own, enemy_front, side[0], number)
        return damage.map(lambda hit: wounded(lines[own], side, hit))

    @cache
    def after_relief(own, side):
        if not needs_reserve(lines[own], side):
            return side
        return icepool.d8.map(lambda roll: relieved(lines[own], side, roll))

    @cache
    def hit_ours(ours, theirs, number):
        if ours[0] < 0:
            return ours, theirs, 0
        return icepool.tupleize(after_blow(0, ours, theirs[0], number), theirs, ours[0])

    @cache
    def hit_theirs(ours, theirs, front, number):
        if ours[0] < 0:
            return ours, theirs
        return icepool.tupleize(ours, after_blow(1, theirs, front, number))

    @cache
    def mend(ours, theirs, number):
        if ours[0] < 0:
            return ours, theirs
        if end := wiped_out(ours, theirs):
            return over[end]
        if number == 0:
            return ours, theirs
        return icepool.tupleize(after_relief(0, ours), after_relief(1, theirs))

    @cache
    def morale(ours, theirs):
        end = ours[0] >= 0 and broken(lines, (ours, theirs))
        return over[end] if end else (ours, theirs)

    state = icepool.Die([(fresh(lines[0], 0), fresh(lines[1], 0))])
    for number in range(11):
        for step in (hit_ours, hit_theirs, mend):
            state = state.map(partial(step, number=min(number, 2)), star=True)
        state = state.map(morale, star=True) if number else state
    odds = {name: float(state.probability(end)) for name, end in over.items()}
    return {**odds, "stalemate": 1 - sum(odds.values())}


def with_d20(lineup):
    """One fight. The d20 package keeps the expressions that it has parsed."""
    lines = lineup.attackers, lineup.defenders
    sides = [fresh(line, 0) for line in lines]
    for number in range(11):
        hits = []
        for own, line in enumerate(lines):
            unit, target = line[sides[own][0]], lines[1 - own][sides[1 - own][0]]
            ambush = "+1d6" * (number == 1 and any(one.ambush for one in line))
            dice = f"2d6{'kh1' if unit.best else 'kl1'}{ambush}"
            plus = modifier(line, sides[own][0], target, number == 0)
            hits.append(max(0, d20.roll(dice).total + plus) if number or unit.ranged else 0)
        sides = [wounded(lines[own], sides[own], hits[1 - own]) for own in (0, 1)]
        if end := wiped_out(*sides):
            return end
        for own, line in enumerate(lines if number else ()):
            if needs_reserve(line, sides[own]):
                sides[own] = relieved(line, sides[own], d20.roll("1d8").total)
        if end := number and broken(lines, sides):
            return end
    return "stalemate"
