"""Troops as a battle sees them."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["force", "standing", "aid", "levy"]
Result = Literal["attacker", "defender", "both_destroyed", "stalemate"]


@dataclass(frozen=True, kw_only=True)
class Unit:
    """Numbers only, so that two battles between like troops are the same sum."""

    hp: int
    max_hp: int
    best: bool
    """It keeps the higher of its two damage dice."""
    bonus: int
    piercing: int
    armor: int
    mobility: int = 0
    ranged: bool = False
    reserves: int = 0
    shatter: bool = False
    fanatic: bool = False
    ambush: bool = False


@dataclass(frozen=True, kw_only=True)
class Post:
    """A unit's place in a line, and whose it is."""

    role: Role
    of: str
    """The force, or the steading whose standing unit, levy or Aid it is."""
    unit: Unit
    commander: str | None = None
    fortified_hp: int = 0
    """How much of the unit's HP the walls lend it."""


@dataclass(frozen=True)
class Lineup:
    """All that decides a battle, but for the dice."""

    attackers: tuple[Unit, ...]
    defenders: tuple[Unit, ...]
    flat_reinforcements: bool = False
