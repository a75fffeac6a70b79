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
LOST_IN_ROUNDING = 1e-16
"""A float cannot add so small a chance to 1, so it is not followed into the next round."""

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
        self.lines = lines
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
        struck: Grid = defaultdict(_row)
        for state, row in grid.items():
            front = ours.sides[state].front
            for stance, part in theirs.by_stance(row).items():
                their_front = stance % (len(theirs.line) + 1)
                for our_bits, our_blows in ours.blows(ours.stances[state], their_front, kind):
                    for their_bits, their_blows in theirs.blows(stance, front, kind):
                        hit = _row()
                        falls = theirs.hits(our_blows, their_bits)
                        for id, chance in part.items():
                            for after, share in falls[id]:
                                hit[after] += chance * share
                        for after, share in ours.hits(their_blows, our_bits)[state]:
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
        """In place. Most states have nothing to mend, and are not touched."""
        theirs, ours = self.theirs.mended, self.ours.mended
        for row in grid.values():
            for id, chance in [(id, row.pop(id)) for id in [id for id in row if theirs[id]]]:
                for after, share in theirs[id]:
                    row[after] += chance * share
        for state, row in [
            (state, grid.pop(state)) for state in [one for one in grid if ours[one]]
        ]:
            for after, share in ours[state]:
                _pour(grid, after, row, share)
        return grid

    def _morale(self, grid: Grid, number: int) -> Grid:
        rallied: Grid = defaultdict(_row)
        theirs = self.theirs.morale
        for state, row in grid.items():
            presence, nerves, front = self.ours.morale[state]
            for id in [*row]:
                their_presence, their_nerves, their_front = theirs[id]
                if their_presence > nerves[their_front]:
                    shaken, nerve, threat = 0, nerves[their_front], their_presence
                elif presence > their_nerves[front]:
                    shaken, nerve, threat = 1, their_nerves[front], presence
                else:
                    if row[id] < LOST_IN_ROUNDING:
                        del row[id]
                    continue
                sides, breaks = (self.ours.sides[state], self.theirs.sides[id]), row.pop(id)
                unit = self.lines[shaken][sides[shaken].front]
                if unit.lead and (modifier := steps.hold_modifier(unit, nerve, threat)) is not None:
                    breaks = self._rally(rallied, shaken, [state, id], modifier, breaks)
                if breaks:
                    self.found.ends.append((SIDES[1 - shaken], True, number, *sides, breaks))
        for state, row in rallied.items():
            _pour(grid, state, row, 1.0)
        return {state: row for state, row in grid.items() if row}

    def _rally(
        self, rallied: Grid, shaken: int, ids: list[int], modifier: int, chance: float
    ) -> float:
        """A player rolls to hold the line. Gives the part of the chance in which it breaks."""
        fortunes, state, breaks = (self.ours, self.theirs)[shaken], ids[shaken], 0.0
        for roll, share in TWO_DICE:
            if held := steps.after_hold(fortunes.sides[state], roll + modifier):
                ids[shaken] = fortunes.state(held, fortunes.rerolled[state])
                _pour(rallied, ids[0], {ids[1]: chance}, share)
            else:
                breaks += chance * share
        return breaks


def _pour(grid: Grid, state: int, row: dict[int, float], share: float) -> None:
    into = grid[state]
    for id, chance in row.items():
        into[id] += chance * share


def _row() -> dict[int, float]:
    return defaultdict(float)
