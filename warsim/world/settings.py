"""The dials of a campaign."""

from typing import Literal

from warsim.world.frozen import frozen
from warsim.world.names import SETTINGS_ID


@frozen(kw_only=True)
class Settings:
    table: Literal["settings"] = "settings"
    id: str = SETTINGS_ID
    armor: int = 4
    rations_per_resource: float = 3.0
    hp_per_move: int = 6
    spoils: Literal["levels", "add"] = "levels"
    flat_reinforcements: bool = False
    swingy: bool = False
    want_interval: int = 4
    trade_range: float = 12.0
    default_rations: float = 3.0
    truce: int = 4
    recovery: int = 4
    aggression: float = 0.5


USUAL_SETTINGS = Settings()

MEANINGS = {
    "armor": "base armor of every unit",
    "rations_per_resource": "how many rations of road one Resource pays for",
    "hp_per_move": "bought HP that bring a new move: 6 or 5",
    "spoils": 'how a haul adds to what a force holds: "levels" or "add"',
    "flat_reinforcements": "Reinforcements heal 4 HP in place of 1d8",
    "swingy": "player commanders roll their bonus",
    "want_interval": "Want strikes a steading at most once in this many seasons",
    "trade_range": "how far Surplus looks for a supplier, in rations",
    "default_rations": "the distance where none is given",
    "truce": "seasons of truce after an attack; 0 for none",
    "recovery": "quiet seasons for each step of Recovery; 0 for none",
    "aggression": "0 to 1: how readily the autopilot makes an attack that is not certain",
}
