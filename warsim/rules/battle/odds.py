"""The exact odds of a battle: every roll of every round, through the steps that fight it."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product

from warsim.rules.battle import steps
from warsim.rules.battle.steps import Line, Side
from warsim.world.unit import Lineup, Result

Chances = tuple[tuple[Side, float], ...]


@dataclass(frozen=True)
class Odds:
    attacker: float = 0.0
    defender: float = 0.0
    both_destroyed: float = 0.0
    stalemate: float = 0.0


@lru_cache(maxsize=256)
def exact_odds(lineup: Lineup) -> Odds:
    ours = _Fate(lineup.attackers, lineup.defenders, lineup.flat_reinforcements)
    theirs = _Fate(lineup.defenders, lineup.attackers, lineup.flat_reinforcements)
    start = steps.form_up(lineup.attackers), steps.form_up(lineup.defenders)
    ended: dict[Result, float] = defaultdict(float)
    if result := steps.slaughter(*start):
        return Odds(**{str(result): 1.0})

    @cache
    def verdict(attacker: Side, defender: Side, volley: bool) -> Result | None:
        result = steps.slaughter(attacker, defender)
        return result if result or volley else steps.rout(lineup, attacker, defender)

    going = {start: 1.0}
    for number in range(steps.VOLLEY, steps.LAST_ROUND + 1):
        # Rounds after the first are all alike. The two strikes are independent once both front
        # units are known, so they are taken one after the other: a sum where there was a product.
        kind = min(number, 2)
        struck: dict[tuple[Side, int, Side], float] = defaultdict(float)
        for (attacker, defender), chance in going.items():
            for after, share in ours.after(attacker, defender.front, kind):
                struck[after, attacker.front, defender] += chance * share
        reached: dict[tuple[Side, Side], float] = defaultdict(float)
        for (attacker, front, defender), chance in struck.items():
            for after, share in theirs.after(defender, front, kind):
                reached[attacker, after] += chance * share
        going = {}
        for sides, chance in reached.items():
            if result := verdict(*sides, number == steps.VOLLEY):
                ended[result] += chance
            else:
                going[sides] = chance
    for chance in going.values():
        ended["stalemate"] += chance
    return Odds(**{str(result): min(1.0, chance) for result, chance in ended.items()})


class _Fate:
    """What a round can do to one side."""

    def __init__(self, line: Line, enemy: Line, flat: bool) -> None:
        self.line = line
        self.enemy = enemy
        self.reliefs = (
            [steps.FLAT_REINFORCEMENTS] if flat else range(1, steps.REINFORCEMENT_DIE + 1)
        )
        self.after = cache(self._after)
        self.blows = cache(self._blows)

    def _after(self, side: Side, enemy_front: int, number: int) -> Chances:
        chances: dict[Side, float] = defaultdict(float)
        for damage, chance in self.blows(side.front, enemy_front, number):
            hit = steps.take_hit(self.line, side, damage)
            if number != steps.VOLLEY and steps.calls_reserve(self.line, hit):
                for hp in self.reliefs:
                    chances[steps.reinforce(self.line, hit, hp)] += chance / len(self.reliefs)
            else:
                chances[hit] += chance
        return tuple(chances.items())

    def _blows(self, front: int, enemy_front: int, number: int) -> list[tuple[int, float]]:
        striker = self.enemy[enemy_front]
        if not steps.strikes(striker, number):
            return [(0, 1.0)]
        die = range(1, steps.DAMAGE_DIE + 1)
        ambush = range(1, steps.AMBUSH_DIE + 1) if steps.ambushes(self.enemy, number) else [0]
        damages = Counter(
            steps.damage(
                steps.attack_roll(self.enemy, enemy_front, number, (first, second), extra),
                striker,
                self.line[front],
            )
            for first, second, extra in product(die, die, ambush)
        )
        return [(damage, count / damages.total()) for damage, count in damages.items()]
