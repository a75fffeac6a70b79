"""Attacks, from the grudge to the truce."""

from typing import Literal

from warsim.events.event import Fact
from warsim.world.frozen import frozen
from warsim.world.unit import Post

Restraint = Literal[
    "ghost_town",
    "safe",
    "protected",
    "has_home",
    "in_front",
    "truce",
    "no_way",
    "too_far",
    "no_troops",
    "better_target",
    "chose_to_wait",
]
Ending = Literal[
    "won",
    "shared",
    "beaten",
    "destroyed",
    "stalemate",
    "lifted",
    "raided",
    "turned_back",
    "home_fell",
    "target_gone",
    "attacker_gone",
    "called_off",
    "recalled",
    "cut_off",
    "held_back",
    "peace",
]


@frozen(kw_only=True)
class Reckoning:
    """The sum of an Opportunity check."""

    defenses: int
    rations: float
    distance: int
    """In Resources."""
    against: int
    """The defender's Defenses."""
    size_gap: int
    sworn: bool
    """An Oath binds the two."""

    @property
    def margin(self) -> int:
        return self.defenses - self.distance - self.against - self.size_gap

    @property
    def certain(self) -> bool:
        return self.margin > 0 and not self.sworn


class AttackDeclared(Fact):
    kind = "attack_declared"
    rule = "opportunity"
    target: str
    reckoning: Reckoning
    means: Literal["raid", "march", "muster"]
    ordered: bool = False


class HeldBack(Fact):
    """An Enmity led to no attack, and for another reason than before."""

    kind = "held_back"
    rule = "opportunity"
    target: str
    why: Restraint
    reckoning: Reckoning | None = None


class MusterMarched(Fact):
    kind = "muster_marched"
    rule = "opportunity"
    target: str


class AidSent(Fact):
    kind = "aid_sent"
    rule = "aid"
    ward: str


class AidRefused(Fact):
    kind = "aid_refused"
    rule = "aid"
    ward: str


class AidReturned(Fact):
    kind = "aid_returned"
    rule = "aid"
    ward: str


class Met(Fact):
    """Two that attack each other meet on the road."""

    kind = "met"
    rule = "clash"
    other: str
    raiders: tuple[str, ...]
    """Which of the two sent only a raid."""
    defenses: tuple[int, ...] = ()
    """If both did, the Defenses that each had at home."""


class Raided(Fact):
    kind = "raided"
    rule = "embattled"
    raider: str
    raider_defenses: int
    defenses: int
    aid: int
    driven_off: bool
    decreed: bool = False


class Submitted(Fact):
    kind = "submitted"
    rule = "embattled"
    victor: str
    attackers: tuple[Post, ...]
    defenders: tuple[Post, ...]


class SiegeLosses(Fact):
    kind = "siege_losses"
    rule = "embattled"
    enemy: str
    stance: Literal["fight", "wait"]


class SiegeKept(Fact):
    kind = "siege_kept"
    rule = "embattled"
    target: str
    stalemates: int


class Fell(Fact):
    """Military Collapse."""

    kind = "fell"
    rule = "collapse"
    how: Literal["overrun", "surrendered"]
    was: int
    now: int
    levy_brought: int | None = None
    levy_left: int | None = None
    benchmarks: tuple[int, ...] = ()
    """The levy's HP that keep it a town, a keep and a city."""


class Plundered(Fact):
    kind = "plundered"
    rule = "resources"
    victor: str
    steps_taken: int
    steps_lost: int
    """All the Prosperity that this attack cost it, the steps taken included."""
    goods: tuple[str, ...]


class Captured(Fact):
    kind = "captured"
    rule = "capture"
    goods: str
    to: str | None = None
    """The victor's home, if it has one."""


class Sworn(Fact):
    kind = "sworn"
    rule = "peace"
    liege: str
    former: tuple[str, ...]


class Aggrieved(Fact):
    kind = "aggrieved"
    rule = "peace"
    against: str
    over: str
    """Itself, or the steading that was sworn to it."""
    anew: bool
    """It already held this Enmity."""


class AttackEnded(Fact):
    kind = "attack_ended"
    rule = "peace"
    target: str
    how: Ending
    truce_until: int | None = None


class TruceEnded(Fact):
    kind = "truce_ended"
    rule = "peace"
    other: str


class Forgotten(Fact):
    """Tags and truces that name a force go when it does."""

    kind = "forgotten"
    rule = "peace"


class PeaceMade(Fact):
    kind = "peace_made"
    rule = "peace"
    other: str
