"""A battle, blow by blow."""

from dataclasses import dataclass
from typing import Literal

from warsim.events.event import Fact
from warsim.world.road import Terrain
from warsim.world.unit import Post, Result

Ground = Literal["walls", "road", "camp", "rivals"]
"""A steading's walls, the road of a Clash, a homeless force's camp, or between two besiegers."""


@dataclass(frozen=True, kw_only=True)
class Blow:
    """One side's part in a round."""

    front: int
    """The place in its line of the unit that struck, from 0."""
    dice: tuple[int, ...] = ()
    """None are rolled in a volley by a unit that cannot shoot."""
    ambush: int | None = None
    roll: int = 0
    """The kept die with every bonus, before the enemy's armor."""
    damage: int = 0
    healed: int | None = None
    """What Reinforcements gave back to its own front unit."""
    left: tuple[int, ...]
    """The HP of each unit in its own line when the round was over."""


@dataclass(frozen=True)
class Round:
    number: int
    """0 is the volley."""
    attacker: Blow
    defender: Blow


class Battle(Fact):
    kind = "battle"
    rule = "battle"
    ground: Ground
    place: str
    terrain: Terrain
    attacker: str
    defender: str
    attackers: tuple[Post, ...]
    defenders: tuple[Post, ...]
    flat_reinforcements: bool
    rounds: tuple[Round, ...]
    result: Result
    broke: bool
    """The loser's morale failed while it still had troops."""
