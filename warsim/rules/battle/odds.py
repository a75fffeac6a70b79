"""The exact odds of a battle: every roll of every round, through the steps that fight it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from warsim.rules.battle import steps
from warsim.rules.battle.chances import TWO_DICE, Fortunes
from warsim.rules.battle.fight import Fighter, Table, fight_out, first_footing
from warsim.rules.battle.steps import Side
from warsim.rules.dice import keyed
from warsim.world.fray import SIDES, Footing
from warsim.world.unit import Lineup, Result

MOST_STATES = 60_000
"""A battle that can stand in more ways than this after a round is sampled instead."""
SAMPLES = 20_000

Grid = dict[int, dict[int, float]]
"""The chance of each pair of states, by one side's state and then the other's."""


@dataclass(frozen=True)
class Odds:
    attacker: float = 0.0
    defender: float = 0.0
    both_destroyed: float = 0.0
    stalemate: float = 0.0


class Ending(NamedTuple):
    result: Result
    broke: bool
    round: int
    attacker: Side
    defender: Side


class Spread:
    """Every way in which a battle can end, and the chance of each."""

    def __init__(self) -> None:
        self.ends: list[tuple[Result, bool, int, Side, Side, float]] = []
        self.samples: int | None = None
        """How many battles were fought, if it was too large to work out."""

    @cached_property
    def odds(self) -> Odds:
        chances: dict[str, float] = defaultdict(float)
        for end in self.ends:
            chances[end[0]] += end[5]
        return Odds(**{result: min(1.0, chance) for result, chance in chances.items()})

    @cached_property
    def endings(self) -> Mapping[Ending, float]:
        chances: dict[Ending, float] = defaultdict(float)
        for end in self.ends:
            chances[Ending(*end[:5])] += end[5]
        return chances


class _TooLarge(Exception):
    pass


def exact_odds(lineup: Lineup) -> Odds:
    return spread(lineup).odds


@lru_cache(maxsize=128)
def spread(
    lineup: Lineup, footings: tuple[Footing, Footing] | None = None, number: int = steps.VOLLEY
) -> Spread:
    """From the start or, given how the sides stand, from round `number` on."""
    footings = footings or (first_footing(lineup.attackers), first_footing(lineup.defenders))
    try:
        return _Reckoning(lineup, footings, number).run()
    except _TooLarge:
        return sampled(lineup, footings, number, SAMPLES)


def sampled(lineup: Lineup, footings: tuple[Footing, Footing], number: int, count: int) -> Spread:
    found = Spread()
    found.samples = count
    for sample in range(count):
        hosts = Fighter(0, lineup.attackers, footings[0]), Fighter(1, lineup.defenders, footings[1])
        table = Table(keyed("sample", sample))
        result, broke, last = fight_out(hosts, lineup.flat_reinforcements, table, first=number)
        found.ends.append((result, broke, last, hosts[0].side, hosts[1].side, 1 / count))
    return found


class _Reckoning:
    """The two sides' fortunes in a round are independent once both front units are known.

    So they are taken one after the other, which makes a sum of what would be a product.
    """

    def __init__(self, lineup: Lineup, footings: tuple[Footing, Footing], number: int) -> None:
        lines, flat = (lineup.attackers, lineup.defenders), lineup.flat_reinforcements
        self.first = number
        self.ours = Fortunes(lines[0], lines[1], footings[0], flat)
        self.theirs = Fortunes(lines[1], lines[0], footings[1], flat)
        self.found = Spread()

    def run(self) -> Spread:
        grid = self._bury({self.ours.start: {self.theirs.start: 1.0}}, self.first)
        for number in range(self.first, steps.LAST_ROUND + 1):
            if sum(map(len, grid.values())) > MOST_STATES:
                raise _TooLarge
            grid = self._bury(self._strike(grid, number), number)
            if number != steps.VOLLEY:
                grid = self._morale(self._mend(grid), number)
        for ours, row in grid.items():
            self._end("stalemate", False, steps.LAST_ROUND, ours, row)
        return self.found

    def _end(
        self, result: Result, broke: bool, number: int, ours: int, row: dict[int, float]
    ) -> None:
        side, sides = self.ours.sides[ours], self.theirs.sides
        self.found.ends += [(result, broke, number, side, sides[id], p) for id, p in row.items()]

    def _strike(self, grid: Grid, number: int) -> Grid:
        # An ambush and the heroes' help go on the first strike after the volley.
        kind = number and 1 + (number > max(1, self.first))
        ours, theirs = self.ours, self.theirs
        struck: Grid = {}
        for state, row in grid.items():
            stances: Grid = {}
            for id, chance in row.items():
                stances.setdefault(theirs.stances[id], {})[id] = chance
            front = ours.sides[state].front
            for stance, part in stances.items():
                their_front = theirs.sides[next(iter(part))].front
                for our_bits, our_blows in ours.blows(ours.stances[state], their_front, kind):
                    for their_bits, their_blows in theirs.blows(stance, front, kind):
                        hit: dict[int, float] = {}
                        for id, chance in part.items():
                            for after, share in theirs.hit(id, our_blows, their_bits):
                                hit[after] = hit.get(after, 0.0) + chance * share
                        for after, share in ours.hit(state, their_blows, our_bits):
                            _pour(struck, after, hit, share)
        return struck

    def _bury(self, grid: Grid, number: int) -> Grid:
        """Takes out the battles in which a side has no unit left."""
        for state, row in list(grid.items()):
            dead = {id: row.pop(id) for id in self.theirs.dead if id in row}
            if self.ours.sides[state].hp:
                self._end("attacker", False, number, state, dead)
            else:
                self._end("both_destroyed", False, number, state, dead)
                self._end("defender", False, number, state, grid.pop(state))
        return grid

    def _mend(self, grid: Grid) -> Grid:
        mended: Grid = {}
        for state, row in grid.items():
            healed: dict[int, float] = {}
            for id, chance in row.items():
                for after, share in self.theirs.mended[id]:
                    healed[after] = healed.get(after, 0.0) + chance * share
            for after, share in self.ours.mended[state]:
                _pour(mended, after, healed, share)
        return mended

    def _morale(self, grid: Grid, number: int) -> Grid:
        going: Grid = {}
        for state, row in grid.items():
            presence, nerves, front = self.ours.morale[state]
            steady = going.setdefault(state, {})
            for id, chance in row.items():
                their_presence, their_nerves, their_front = self.theirs.morale[id]
                if their_presence > nerves[their_front]:
                    self._test(
                        going, 0, [state, id], their_presence, nerves[their_front], chance, number
                    )
                elif presence > their_nerves[front]:
                    self._test(going, 1, [state, id], presence, their_nerves[front], chance, number)
                else:
                    steady[id] = steady.get(id, 0.0) + chance
        return {state: row for state, row in going.items() if row}

    def _test(
        self,
        going: Grid,
        index: int,
        ids: list[int],
        threat: int,
        nerve: int,
        chance: float,
        number: int,
    ) -> None:
        """One side would break, unless a player holds it."""
        fortunes = (self.ours, self.theirs)[index]
        side, sides = (
            fortunes.sides[ids[index]],
            (self.ours.sides[ids[0]], self.theirs.sides[ids[1]]),
        )
        modifier = steps.hold_modifier(fortunes.line[side.front], nerve, threat)
        breaks = chance if modifier is None else 0.0
        for roll, share in () if modifier is None else TWO_DICE:
            held = steps.after_hold(side, roll + (modifier or 0))
            if held is None:
                breaks += chance * share
            else:
                after = [*ids]
                after[index] = fortunes.state(held, fortunes.rerolled[ids[index]])
                _pour(going, after[0], {after[1]: chance}, share)
        if breaks:
            self.found.ends.append((SIDES[1 - index], True, number, *sides, breaks))


def _pour(grid: Grid, state: int, row: dict[int, float], share: float) -> None:
    into = grid.get(state)
    if into is None:
        grid[state] = {id: chance * share for id, chance in row.items()}
    else:
        for id, chance in row.items():
            into[id] = into.get(id, 0.0) + chance * share
