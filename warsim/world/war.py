"""Attacks under way, and the truces that follow them."""

from typing import Literal

from warsim.world.frozen import frozen

Stage = Literal["mustering", "marching", "besieging"]


@frozen(kw_only=True)
class Attack:
    """Its forces are those whose `attack` names it."""

    table: Literal["attacks"] = "attacks"
    id: str
    attacker: str
    """A steading, or a force with no home."""
    target: str
    """Likewise."""
    origin: str
    """The steading from which it set out."""
    stage: Stage
    since: int
    """The season in which it marched, or began to muster."""
    rations: float
    raid_defenses: int | None = None
    """For a raid, the Defenses that the raider had at home."""
    with_standing: bool = False
    """While mustering: the standing force will march with the levy."""
    ordered: bool = False
    """The GM ordered it, so neither Safe nor protection turns it aside."""
    overland: bool = False
    """It set out with no open road, by the GM's override, so no road can stop it."""
    rests: int = 0
    """A season in which it makes no assault, because that one was fought at the table."""
    stalemates: int = 0
    prosperity_lost: int = 0
    """Steps that the target has lost to it so far, which count as plunder if it falls."""

    @property
    def raid(self) -> bool:
        return self.raid_defenses is not None

    @property
    def launched(self) -> bool:
        return self.stage != "mustering"


@frozen(kw_only=True)
class Truce:
    table: Literal["truces"] = "truces"
    id: str
    between: tuple[str, str]
    until: int
    """The last season in which it holds."""


def truce_id(one: str, other: str) -> str:
    return f"truce:{one}:{other}" if one < other else f"truce:{other}:{one}"
