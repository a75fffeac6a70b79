"""Forces raised, drilled, moved, paid and sent home."""

from typing import Literal

from warsim.events.event import Fact
from warsim.world.scale import Move


class Conscripted(Fact):
    kind = "conscripted"
    rule = "conscription"
    force: str
    scale: str
    size: int
    population: int


class Disbanded(Fact):
    kind = "disbanded"
    rule = "conscription"
    hp: int
    max_hp: int


class Sallied(Fact):
    kind = "sallied"
    rule = "sortie"
    force: str
    scale: str


class StoodDown(Fact):
    kind = "stood_down"
    rule = "sortie"


class DrillBegan(Fact):
    kind = "drill_began"
    rule = "training"


class Trained(Fact):
    kind = "trained"
    rule = "training"
    by: Literal["drill", "battles"]


class Marched(Fact):
    kind = "marched"
    rule = "march"
    target: str
    rations: float
    cost: int
    """In Resources, after Transport."""
    spent: int
    hp_lost: int
    ordered: bool = False


class Withdrew(Fact):
    """It went home or, having none, left the steading that it had taken for a camp outside."""

    kind = "withdrew"
    rule = "march"
    left: str
    home: str | None = None


class Hauled(Fact):
    kind = "hauled"
    rule = "resources"
    worths: tuple[int, ...]
    haul: int
    held: int
    gained: str
    """Exactly, as in "1/3"."""


class Spent(Fact):
    kind = "spent"
    rule = "resources"
    resources: int
    healed: int = 0
    raised: int = 0
    moves: tuple[Move, ...] = ()
    sharpened: bool = False


class Moved(Fact):
    """A march by the GM's order, with no attack at the end of it."""

    kind = "moved"
    rule = "march"
    to: str
    rations: float
    cost: int
    spent: int
    hp_lost: int


class Merged(Fact):
    kind = "merged"
    rule = "forces"
    other: str


class Split(Fact):
    kind = "split"
    rule = "forces"
    piece: str


class Healed(Fact):
    """By its commander's song, spell or stout."""

    kind = "healed"
    rule = "tactics"
    by: str
    dice: tuple[int, ...]
    hp: int
