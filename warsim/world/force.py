"""Troops in the field."""

from typing import Literal, get_args

from warsim.world.frozen import frozen
from warsim.world.scale import Move, Scale, scale_of
from warsim.world.tags import Tag, Tagged

Superiority = Literal["artillery", "engineering", "devious"]
"""Those that a force simply has. Armor and mobility are numbers, and Fortified is a place."""
SUPERIORITIES: tuple[Superiority, ...] = get_args(Superiority)

Activity = Literal[
    "camped", "housed", "drilling", "marching", "besieging", "occupying", "returning"
]
Origin = Literal["written", "levy", "standing"]


@frozen(kw_only=True)
class Force(Tagged):
    table: Literal["forces"] = "forces"
    id: str
    name: str | None = None
    """Without one it is called after `raised_by`, and so follows that steading's name."""
    origin: Origin = "written"
    raised_by: str | None = None
    home: str | None = None
    at: str
    """While it marches, the steading that it left."""
    hp: int
    max_hp: int
    green: bool = False
    moves: tuple[Move, ...] = ()
    superiority: tuple[Superiority, ...] = ()
    armor: int | None = None
    mobility: int = 0
    reserves: int = 1
    fanatic: bool = False
    large: bool = False
    trolls: bool = False
    """It has troll allies."""
    race: str | None = None
    commander: str | None = None
    tags: tuple[Tag, ...] = ()
    """Its Enmities."""
    resources: int = 0
    fraction: str = "0"
    """The part of a Resource held beyond `resources`, exactly, as in "5/6"."""
    bought_hp: int = 0
    """How much of its maximum was bought with Resources."""
    sharpened: bool = False
    """It has paid for +1 piercing in its next battle."""
    battles: int = 0
    warred: bool = False
    """It has been to war, so that its war can be over."""
    activity: Activity
    since: int = 0
    """The season in which it took up its activity."""
    attack: str | None = None
    notes: str | None = None
    secret: bool = False
    protected: bool = False
    controlled: bool = False
    """The players run it."""
    bereft: int | None = None
    """The bonus of its trained troops in their next battle, if they have lost their commander."""
    kept: bool = False
    """The GM raised or moved it, so it waits for their next order."""
    stock: str | None = None
    """What the parts of a split force have in common. They share its loans."""

    @property
    def scale(self) -> Scale:
        return scale_of(self.max_hp, self.green)

    @property
    def idle(self) -> bool:
        return self.activity in ("camped", "housed", "drilling")

    @property
    def housed(self) -> bool:
        """Whether it lives inside the steading that it is at."""
        return self.activity in ("housed", "occupying") or (self.home is not None and self.idle)

    @property
    def at_home(self) -> bool:
        return self.at == self.home and self.idle
