"""Platoon, battalion and army: their HP and their moves."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from warsim.world import ladders

Move = Literal["Shatter Their Morale", "Sound the Reinforcements", "Ranged", "Transport"]
MOVES: tuple[Move, ...] = get_args(Move)
SHATTER, REINFORCEMENTS, RANGED, TRANSPORT = MOVES

HP_PER_WRITTEN_MOVE = 5


class Scale(NamedTuple):
    rank: int
    name: str
    trained_hp: int
    green_hp: int
    defenses: int
    """The Defenses that it equals."""
    size: int
    """The size that conscripts it at Steady, and that it founds when it settles."""

    def hp(self, green: bool) -> int:
        return self.green_hp if green else self.trained_hp


PLATOON = Scale(1, "platoon", 15, 8, ladders.GARRISON, ladders.TOWN)
BATTALION = Scale(2, "battalion", 22, 15, ladders.BATTALION, ladders.KEEP)
ARMY = Scale(3, "army", 30, 23, ladders.LEGION, ladders.CITY)
SCALES = {scale.name: scale for scale in (PLATOON, BATTALION, ARMY)}


def scale_of(max_hp: int, green: bool) -> Scale:
    for scale in (ARMY, BATTALION):
        if max_hp >= scale.hp(green):
            return scale
    return PLATOON


def usual_moves(max_hp: int, green: bool, picked: Iterable[Move] = ()) -> tuple[Move, ...]:
    """The moves of a new force: those picked, then the rest of its allowance in the usual order."""
    return _moves(max_hp, green, frozenset(picked))


@lru_cache(maxsize=1024)
def _moves(max_hp: int, green: bool, picked: frozenset[Move]) -> tuple[Move, ...]:
    scale = scale_of(max_hp, green)
    allowance = scale.rank + max(0, max_hp - ARMY.trained_hp) // HP_PER_WRITTEN_MOVE
    moves = {*picked} if scale is PLATOON else {SHATTER, *picked}
    for move in MOVES[1:]:
        if len(moves) < allowance:
            moves.add(move)
    return tuple(move for move in MOVES if move in moves)
