"""The five ways in which an event can change the world. Evolve knows nothing else."""

from typing import Annotated, Literal

from pydantic import Discriminator

from warsim.world.frozen import frozen
from warsim.world.steading import Loan
from warsim.world.tags import Tag
from warsim.world.world import Thing

Value = bool | int | float | str | tuple[str, ...] | tuple[float, ...] | None


@frozen()
class Set:
    of: str
    field: str
    was: Value = None
    now: Value = None
    op: Literal["set"] = "set"


@frozen()
class Retag:
    """A tag gained (no `was`), lost (no `now`) or altered in place."""

    of: str
    was: Tag | None = None
    now: Tag | None = None
    op: Literal["tag"] = "tag"


@frozen()
class Reloan:
    """A step lent (no `was`), or a loan closed (no `now`) for the reason in `ended`."""

    of: str
    was: Loan | None = None
    now: Loan | None = None
    ended: str | None = None
    op: Literal["loan"] = "loan"


@frozen()
class Add:
    thing: Annotated[Thing, Discriminator("table")]
    op: Literal["add"] = "add"

    @property
    def of(self) -> str:
        return self.thing.id


@frozen()
class Remove:
    of: str
    op: Literal["remove"] = "remove"


Change = Annotated[Set | Retag | Reloan | Add | Remove, Discriminator("op")]
