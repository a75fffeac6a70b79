"""What happens to steadings between wars. Ladder values are steps, counted from 1."""

from typing import Literal

from warsim.events.event import Fact
from warsim.world.ladders import LadderName

Blockage = Literal["ghost_town", "besieged", "enmity", "no_way"]


class Grew(Fact):
    kind = "grew"
    rule = "growth"
    was: int
    now: int


class GrowthDeclined(Fact):
    kind = "growth_declined"
    rule = "growth"


class Dwindled(Fact):
    kind = "dwindled"
    rule = "collapse"
    was: int
    now: int
    """0 is a ghost town. The same as `was` if Safe or the GM's protection held."""


class Orphaned(Fact):
    """A force whose home became a ghost town."""

    kind = "orphaned"
    rule = "collapse"
    home: str


class Hungered(Fact):
    kind = "hungered"
    rule = "want"
    goods: tuple[str, ...]


class Pressed(Fact):
    kind = "pressed"
    rule = "want"
    force: str
    scale: int
    """Ranks: 1 is a platoon, 3 an army, and 0 no unit at all."""
    conscripts: int
    stands: int


class Relieved(Fact):
    kind = "relieved"
    rule = "want"
    force: str


class Blamed(Fact):
    kind = "blamed"
    rule = "want"
    neighbour: str


class TradeBlocked(Fact):
    """One end's share of a blocked Trade."""

    kind = "trade_blocked"
    rule = "trade"
    partner: str
    why: Blockage


class TradeOpened(Fact):
    kind = "trade_opened"
    rule = "trade"
    partner: str


class Profited(Fact):
    kind = "profited"
    rule = "profit"
    trades: int
    prosperity: int


class Supplied(Fact):
    kind = "supplied"
    rule = "surplus"
    buyer: str
    goods: str
    rations: float


class Recovered(Fact):
    kind = "recovered"
    rule = "recovery"
    ladder: LadderName
    quiet: int
    usual: int


class Settled(Fact):
    kind = "settled"
    rule = "settling"
    steading: str
    near: str
    """Where the force stood: the ghost town itself, or the new site's neighbour."""
    size: int
    spent: int
