"""A village, town, keep or city."""

from typing import Any, Literal

from warsim.world.frozen import frozen
from warsim.world.ladders import DEFAULTS, GHOST_TOWN, Ladder, LadderName
from warsim.world.road import Terrain
from warsim.world.tags import Tag, Tagged

LoanPurpose = Literal["levy", "sortie", "raid", "aid"]


@frozen()
class Loan:
    """A step that is away from home, and may come back."""

    ladder: LadderName
    purpose: LoanPurpose
    to: str
    """The force that it raised, the raid that it makes, or the steading that it aids."""


@frozen(kw_only=True)
class Steading(Tagged):
    table: Literal["steadings"] = "steadings"
    id: str
    name: str
    own_size: int
    prosperity: int
    own_population: int
    own_defenses: int
    # What the GM, Growth or settling last made it. Recovery climbs back to these.
    usual_size: int
    usual_prosperity: int
    usual_population: int
    usual_defenses: int
    tags: tuple[Tag, ...] = ()
    loans: tuple[Loan, ...] = ()
    commander: str | None = None
    race: str | None = None
    terrain: Terrain = "open"
    at: tuple[float, float] | None = None
    notes: str | None = None
    secret: bool = False
    protected: bool = False
    controlled: bool = False
    """The players run it."""
    bereft: int | None = None
    """The bonus of its trained troops in their next battle, if they have lost their commander."""
    resources: int = 0
    """Its stores, which wait for its next force."""
    fraction: str = "0"
    """The part of a Resource held beyond `resources`, exactly, as in "5/6"."""
    troubled: int = 0
    """The last season in which it knew an attack, Want or a levy."""
    hungered: int | None = None
    """The last season in which an unmet Need struck."""
    pressed: int | None = None
    """The last season in which housing a force struck."""

    @property
    def ghost(self) -> bool:
        return self.own_size == GHOST_TOWN

    @property
    def size(self) -> int:
        return self._less_loans("size", self.own_size) if self.loans else self.own_size

    @property
    def population(self) -> int:
        own = self.own_population
        return self._less_loans("population", own) if self.loans else own

    @property
    def defenses(self) -> int:
        return self._less_loans("defenses", self.own_defenses) if self.loans else self.own_defenses

    def _less_loans(self, ladder: LadderName, own: int) -> int:
        for loan in self.loans:
            if loan.ladder == ladder and own > 1:
                own -= 1
        return own

    def seen(self, ladder: Ladder) -> int:
        """The value that the GM sees and the rules read: its own, less what it has lent."""
        step: int = getattr(self, ladder.name)
        return step

    def own(self, ladder: Ladder) -> int:
        step: int = getattr(self, ladder.field)
        return step

    def lent(self, purpose: LoanPurpose) -> Loan | None:
        for loan in self.loans:
            if loan.purpose == purpose:
                return loan
        return None


def standing_at(
    size: int,
    prosperity: int | None = None,
    population: int | None = None,
    defenses: int | None = None,
) -> dict[str, Any]:
    """The ladder fields of a steading made just so. What is left out follows from its size."""
    prosperity = prosperity or DEFAULTS[size][0]
    population = population or DEFAULTS[size][1]
    defenses = defenses or DEFAULTS[size][2]
    return {
        "own_size": size,
        "prosperity": prosperity,
        "own_population": population,
        "own_defenses": defenses,
        "usual_size": size,
        "usual_prosperity": prosperity,
        "usual_population": population,
        "usual_defenses": defenses,
    }
