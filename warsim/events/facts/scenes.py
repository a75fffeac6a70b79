"""Scenes played at the table. Each kind begins with "scene_".

A scene is one event: its `terms` as the GM set them, its `beats` in order, and how it ended.
People are known by the names that the GM typed. Where it happened is the event's subject.
"""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from warsim.events.event import Fact

Debility = Literal["weak", "shaky", "stunned", "confused", "sick"]
Band = Literal["strong", "weak", "miss"]
Step = (
    Literal["roll", "damage"]
    | Literal["readiness", "readiness_lost", "take", "halve", "draw", "ally", "strike"]
    | Literal["hold", "touch", "evade", "blood", "foul", "score"]
    | Literal["bid", "level", "seen", "offer", "refuse", "lost"]
    | Literal["debility", "under", "out"]
    | Literal["pounds", "d20"]
    | Literal["guard", "unable", "attack", "parried", "soaked", "struck"]
)


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Character(Part):
    name: str
    player: bool = True
    modifier: int = 0
    """For the roll that this scene asks of them."""
    die: int = 6
    hp: int | None = None
    armor: int = 0
    level: int = 1
    constitution: int = 12
    skill: int | None = None
    """A non-player's hold in secret bids."""
    debilities: tuple[Debility, ...] = ()


class Dice(Part):
    count: int
    sides: int
    sum: int
    faces: tuple[int, ...] | None = None
    """None if only their sum was typed."""
    typed: bool = False


class Beat(Part):
    """One step of a scene. docs/moves.md lists each `what`, and the fields that it uses."""

    what: Step
    round: int | None = None
    who: str | None = None
    whom: str | None = None
    dice: Dice | None = None
    modifier: int | None = None
    total: int | None = None
    against: int | None = None
    result: str | None = None
    amount: int | None = None
    left: int | None = None
    shares: dict[str, int] | None = None


class Stakes(Part):
    """A contest of champions, for the steading that is the event's subject."""

    side: Literal["defender", "attacker"]
    """The side of the first character named."""
    outcome: Literal["held", "fell"] | None = None
    """None after a draw."""


class Scene(Part):
    beats: tuple[Beat, ...] = ()
    damage: dict[str, int] | None = None
    """What each character took in all, past armor."""
    winners: tuple[str, ...] = ()
    stakes: Stakes | None = None
    because: str | None = None


class DefendTerms(Part):
    defender: Character
    ward: Character
    original: bool = False
    readiness: int | None = None
    """Held from before, in place of a roll."""


class Defended(Scene, Fact):
    kind = "scene_defend"
    rule = "defend"
    terms: DefendTerms
    readiness: int
    """Still held."""
    ending: Literal["miss", "spent", "attack", "done", "down", "keep"]


class DuelTerms(Part):
    hero: Character
    opponent: Character
    touches: int | None = None
    """None for first blood."""


class Duelled(Scene, Fact):
    kind = "scene_duel"
    rule = "duel"
    terms: DuelTerms
    touches: tuple[int, int]
    ending: Literal["blood", "touches", "hit", "yield", "down"]
    scandal: bool = False


class SwordTerms(Part):
    first: Character
    second: Character


class SwordsCrossed(Scene, Fact):
    kind = "scene_sword"
    rule = "sword"
    terms: SwordTerms
    ending: Literal["prevail", "down", "both_down"]
    fate: str | None = None
    """The loser's, in the winner's own words."""


class ExchangeTerms(Part):
    first: Character
    second: Character
    harm_die: int | None = None


class Exchanged(Scene, Fact):
    kind = "scene_exchange"
    rule = "exchange"
    terms: ExchangeTerms
    ending: Literal["run", "yield", "down", "stop"]


class DrinkTerms(Part):
    drinkers: tuple[Character, ...]
    tavern: bool = False
    """The last of the drinkers is then the whole tavern."""
    rounds: int | None = None


class Drank(Scene, Fact):
    kind = "scene_drink"
    rule = "drink"
    terms: DrinkTerms
    rounds: int
    debilities: dict[str, tuple[Debility, ...]]
    """Those that the drink gave."""
    tie: bool = False


class PriceTerms(Part):
    base: int
    good: int = 0
    bad: int = 0
    item: str | None = None


class Priced(Scene, Fact):
    kind = "scene_price"
    rule = "price"
    terms: PriceTerms
    price: int


Goods = Literal["armor", "weapon", "hardtack", "stout", "parley"]


class DwarvenTerms(Part):
    goods: Goods
    name: str
    dwarf: bool = False
    base: int | None = None
    inside: bool = False
    """Bought in a Dwarven steading."""
    tags: tuple[str, ...] = ()
    eats_anything: bool = False
    shared: bool = True
    modifiers: dict[str, int]
    roll: bool = False


class DwarvenGoods(Scene, Fact):
    kind = "scene_dwarven"
    rule = "dwarven"
    terms: DwarvenTerms
    applies: bool
    """Whether this character has the good of it."""
    price: int | None = None
    tags: tuple[str, ...] = ()
    stat: str | None = None
    bonus: int = 0


class CarryTerms(Part):
    body: str
    race: str
    strength: int = 0
    """The body's STR modifier."""
    gear: int = 0
    carrier: str | None = None
    base_load: int | None = None
    added: int = 0
    """The carrier's STR modifier or, with `by_score`, their Strength."""
    by_score: bool = False
    carrying: int = 0


class Carried(Scene, Fact):
    kind = "scene_carry"
    rule = "carry"
    terms: CarryTerms
    weight: int
    pounds: int
    burden: int
    load: int | None = None
    result: Literal["free", "burdened", "too_heavy"] | None = None


D20Roll = Literal["attack", "spell", "save", "check"]


class DefenseTerms(Part):
    roll: D20Roll
    name: str
    foe: str
    own: int
    """The player's AC, spell attack modifier, save or check modifier."""
    theirs: tuple[int, ...]
    """For each roll, the foe's hit bonus, ability modifier, save DC or check modifier."""
    players: bool = False
    take_ten: bool = False


class DefenseRolled(Scene, Fact):
    kind = "scene_defense_roll"
    rule = "defense-roll"
    terms: DefenseTerms
    results: tuple[str, ...]


class Blow(Part):
    """An attack on the ward: a pool to roll, or successes that are already counted."""

    pool: int | None = None
    successes: int | None = None


Hindrance = Literal["too-far", "unwilling", "perfect-dodge", "bare-handed", "environment"]


class DefendOtherTerms(Part):
    protector: str
    ward: str
    pool: int | None = None
    successes: int | None = None
    helpers: tuple[str, ...] = ()
    dv: int = 0
    attacks: tuple[Blow, ...] = ()
    flurry: bool = False
    hindrance: Hindrance | None = None
    stunt: bool = False
    perfect: Literal["parry", "soak"] | None = None


class OtherDefended(Scene, Fact):
    kind = "scene_defend_other"
    rule = "defend-other"
    terms: DefendOtherTerms
    modifier: int | None = None
    """None if the protector could do nothing."""
    hit: tuple[str, ...] = ()
    """Who took each attack that did harm."""


Played = (
    Defended
    | Duelled
    | SwordsCrossed
    | Exchanged
    | Drank
    | Priced
    | DwarvenGoods
    | Carried
    | DefenseRolled
    | OtherDefended
)
