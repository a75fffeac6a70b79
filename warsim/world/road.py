"""Roads, and the terrain that they and steadings lie in."""

from typing import Literal, get_args

from warsim.world.frozen import frozen

Terrain = Literal["open", "hills", "forest edge", "great forest", "mountains", "cavern"]
TERRAINS: tuple[Terrain, ...] = get_args(Terrain)


@frozen(kw_only=True)
class Road:
    table: Literal["roads"] = "roads"
    id: str
    between: tuple[str, str]
    """Steading ids, sorted."""
    rations: float
    terrain: Terrain = "open"
    closed: bool = False


def road_id(one: str, other: str) -> str:
    return ":".join(("road", *sorted((one, other))))
