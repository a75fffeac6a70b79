"""Those who lead."""

from typing import Literal, get_args

from warsim.world.frozen import frozen

Alignment = Literal["good", "lawful", "neutral", "chaotic", "evil"]
ALIGNMENTS: tuple[Alignment, ...] = get_args(Alignment)
DICE = (4, 6, 8, 10, 12)

TACTICS = {
    "dwarf": ("Dwarven Turtle", "Stonefist Gambit", "Liquid Courage"),
    "elf": ("Elder Guardians", "Treetop Striders", "Mystical Warpaint"),
    "halfling": ("Don't Disturb the Shire", "Can't Touch Dis"),
    "human": ("Chosen Foe", "Inquisitorial", "Pincer Maneuver"),
    "orc": ("Berserker", "Troll Blood Stew"),
}
RACE_TRAINED = "Race Trained"
RACIAL_MOVES = {"halfling": ("Halfling Volley", "Halfling Song"), "human": ("Human Re-roll",)}
HEALING_MOVES = ("Bard's Song", "Cure Light Wounds", "Cure Moderate Wounds", "Cure Critical Wounds")


@frozen(kw_only=True)
class Commander:
    table: Literal["commanders"] = "commanders"
    id: str
    name: str
    die: int = 10
    modifier: int = 1
    hp: int = 12
    player: bool = False
    race: str | None = None
    alignment: Alignment | None = None
    faith: str | None = None
    tactics: tuple[str, ...] = ()
    """With its racial and healing moves."""
    notes: str | None = None
    secret: bool = False
    protected: bool = False

    @property
    def bonus(self) -> int:
        return self.die // 2 + 1 + self.modifier


KNIGHT = Commander(id="commander:", name="a knight")
"""Leads any trained unit that has no named commander."""
