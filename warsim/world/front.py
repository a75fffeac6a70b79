"""A danger that the GM has prepared: a doom, and the portents that lead to it."""

from typing import Literal

from warsim.world.frozen import frozen


@frozen()
class Portent:
    text: str
    do: tuple[str, ...] = ()
    """Edits and orders, as the GM typed them. They are data, and never reach a shell."""
    season: int | None = None


@frozen(kw_only=True)
class Front:
    table: Literal["fronts"] = "fronts"
    id: str
    name: str
    doom: str | None = None
    forces: tuple[str, ...] = ()
    """The autopilot never moves these."""
    portents: tuple[Portent, ...] = ()
    fired: int = 0
    stalled: bool = False
    """It had forces, and has lost them all, so no portent of it fires by itself."""
