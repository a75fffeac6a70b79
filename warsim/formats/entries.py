"""The keys of a world file, and the values that each may take.

Every key is optional here, so that an entry with one bad value can still be checked for others.
"""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainValidator

from warsim.formats import values
from warsim.formats.tag_words import VALUES
from warsim.formats.toml_scan import Place
from warsim.formats.values import number, whole, word
from warsim.world.commander import ALIGNMENTS, KNIGHT, Alignment
from warsim.world.force import SUPERIORITIES, Superiority
from warsim.world.ladders import DEFENSES, GHOST_TOWN, POPULATION, PROSPERITY, SIZE, Ladder
from warsim.world.road import TERRAINS, Terrain
from warsim.world.scale import MOVES, REINFORCEMENTS, SCALES, SHATTER, Move
from warsim.world.settings import USUAL_SETTINGS

MAX_HP = 500
MAX_RATIONS = 10_000


def _step(ladder: Ladder) -> PlainValidator:
    steps = {typed: step for typed, (name, step) in VALUES.items() if name == ladder.name}
    words = (*ladder.words, SIZE.word(GHOST_TOWN)) if ladder is SIZE else ladder.words
    read = word(words, also={typed: typed for typed in steps})
    return PlainValidator(lambda value: steps[read(value)])


_terrain = word(
    TERRAINS,
    also={"hill": "hills", "mountain": "mountains", "caverns": "cavern", "plains": "open"},
    instead={"forest": 'Choose "great forest" or "forest edge".'},
)
_superiority = word(
    SUPERIORITIES,
    instead={
        **dict.fromkeys(("armor", "armour"), "Armor is a number: write armor = 5, or more."),
        "mobility": "Mobility is a number: write mobility = 1, 2 or 3.",
        "fortified": "Any force is Fortified while it defends a steading, so leave this out.",
    },
)
_move = word(MOVES, also={"reinforcements": REINFORCEMENTS, "shatter": SHATTER})

T = TypeVar("T")
Several = Annotated[tuple[T, ...], BeforeValidator(values.listed)]
Words = Annotated[tuple[T, ...], BeforeValidator(values.listed_words)]
Text = Annotated[str, PlainValidator(values.text)]
Prose = Annotated[str | None, PlainValidator(values.prose)]
Name = Annotated[str, PlainValidator(values.name)]
NameIfAny = Annotated[str | None, PlainValidator(values.name_if_any)]
Flag = Annotated[bool, PlainValidator(values.yes_or_no)]
Race = Annotated[str | None, PlainValidator(values.race)]
Ground = Annotated[Terrain, PlainValidator(_terrain)]
Rations = Annotated[float, PlainValidator(number(0, MAX_RATIONS, above=True))]
Hp = Annotated[int, PlainValidator(whole(1, MAX_HP))]
Armor = Annotated[int, PlainValidator(whole(0, 20))]
Resources = Annotated[int, PlainValidator(whole(0, 100_000))]
Seasons = Annotated[int, PlainValidator(whole(0, 1000))]
Coordinate = Annotated[float, PlainValidator(number(-(10**9), 10**9))]


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    place: Place = ()
    spellings: dict[str, str] = {}
    """Each key that was given, even with a bad value, as it was typed."""

    def of(self, key: str, *within: int) -> Place:
        return (*self.place, self.spellings.get(key, key), *within)


class Heading(Entry):
    name: NameIfAny = None
    start: Annotated[tuple[int, int], PlainValidator(values.date)] = (0, 1)
    notes: Prose = None


class RulesEntry(Entry):
    armor: Armor = USUAL_SETTINGS.armor
    rations_per_resource: Annotated[float, PlainValidator(number(0.01, MAX_RATIONS))] = (
        USUAL_SETTINGS.rations_per_resource
    )
    hp_per_move: Annotated[int, PlainValidator(whole(5, 6))] = USUAL_SETTINGS.hp_per_move
    spoils: Annotated[Literal["levels", "add"], PlainValidator(word(("levels", "add")))] = (
        USUAL_SETTINGS.spoils
    )
    flat_reinforcements: Flag = USUAL_SETTINGS.flat_reinforcements
    swingy: Flag = USUAL_SETTINGS.swingy
    want_interval: Annotated[int, PlainValidator(whole(1, 1000))] = USUAL_SETTINGS.want_interval
    trade_range: Annotated[float, PlainValidator(number(0, MAX_RATIONS))] = (
        USUAL_SETTINGS.trade_range
    )
    default_rations: Rations = USUAL_SETTINGS.default_rations
    truce: Seasons = USUAL_SETTINGS.truce
    recovery: Seasons = USUAL_SETTINGS.recovery
    aggression: Annotated[float, PlainValidator(number(0, 1))] = USUAL_SETTINGS.aggression


class Named(Entry):
    name: Name = ""


class Piece(Named):
    """What steadings, commanders and forces all have."""

    race: Race = None
    notes: Prose = None
    secret: Flag = False
    protected: Flag = False

    def shared(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("name", "notes", "secret", "protected")}


class SteadingEntry(Piece):
    size: Annotated[int | None, _step(SIZE)] = None
    prosperity: Annotated[int | None, _step(PROSPERITY)] = None
    population: Annotated[int | None, _step(POPULATION)] = None
    defenses: Annotated[int | None, _step(DEFENSES)] = None
    tags: Several[Text] = ()
    secret_tags: Several[Text] = ()
    commander: NameIfAny = None
    terrain: Ground = "open"
    at: Annotated[
        tuple[Coordinate, Coordinate] | None, BeforeValidator(values.pair("[3, 4.5]"))
    ] = None
    resources: Resources = 0
    controlled: Flag = False


class RoadEntry(Entry):
    between: Annotated[
        tuple[Name, Name] | None, BeforeValidator(values.pair('["Irongate", "Graybark"]'))
    ] = None
    rations: Rations | None = None
    terrain: Ground = "open"
    closed: Flag = False


class CommanderEntry(Piece):
    die: Annotated[int, PlainValidator(values.die)] = KNIGHT.die
    modifier: Annotated[int, PlainValidator(whole(-3, 10))] = KNIGHT.modifier
    hp: Hp = KNIGHT.hp
    player: Flag = False
    alignment: Annotated[Alignment | None, PlainValidator(word(ALIGNMENTS))] = None
    faith: NameIfAny = None
    tactics: Words[Annotated[str, PlainValidator(values.tactic)]] = ()


class ForceEntry(Piece):
    scale: Annotated[str | None, PlainValidator(word(SCALES))] = None
    hp: Hp | None = None
    max_hp: Hp | None = None
    green: Flag = False
    home: NameIfAny = None
    at: Name | None = None
    commander: NameIfAny = None
    enmity: Several[Name] = ()
    moves: Words[Annotated[Move, PlainValidator(_move)]] = ()
    superiority: Words[Annotated[Superiority, PlainValidator(_superiority)]] = ()
    armor: Armor | None = None
    mobility: Annotated[int, PlainValidator(whole(0, 3))] = 0
    reserves: Annotated[int, PlainValidator(whole(0, 9))] = 1
    resources: Resources = 0
    fanatic: Flag = False
    large: Flag = False
    trolls: Flag = False
    controlled: Flag = False


class PortentEntry(Entry):
    text: Text = ""
    do: Several[Text] = ()
    season: Annotated[int | tuple[int, int] | None, PlainValidator(values.season)] = None


class FrontEntry(Named):
    doom: Prose = None
    forces: Several[Name] = ()
    portents: Several[Any] = ()
    """Each is checked as a PortentEntry."""
    fired: Seasons = 0
