"""Everything that exists at one moment."""

from collections.abc import Iterator, Mapping
from dataclasses import field

from warsim.world.boon import Boon
from warsim.world.calendar import Calendar
from warsim.world.commander import Commander
from warsim.world.force import Force
from warsim.world.fray import Fray
from warsim.world.front import Front
from warsim.world.frozen import frozen
from warsim.world.order import Order
from warsim.world.road import Road
from warsim.world.settings import Settings
from warsim.world.steading import Steading
from warsim.world.war import Attack, Truce

Thing = (
    Steading
    | Force
    | Attack
    | Truce
    | Commander
    | Road
    | Front
    | Order
    | Fray
    | Boon
    | Calendar
    | Settings
)
"""Each has an id that nothing else has, and names the field of World that holds it in `table`."""

Power = Steading | Force
"""What can hold an Enmity, attack and be attacked."""

TABLES = (
    "steadings",
    "forces",
    "attacks",
    "truces",
    "commanders",
    "roads",
    "fronts",
    "orders",
    "frays",
    "boons",
)

EXISTS = ""
"""The key in `World.behind` of the event that brought a thing into the world."""


@frozen(kw_only=True)
class World:
    calendar: Calendar = field(default_factory=Calendar)
    settings: Settings = field(default_factory=Settings)
    steadings: Mapping[str, Steading] = field(default_factory=dict)
    forces: Mapping[str, Force] = field(default_factory=dict)
    attacks: Mapping[str, Attack] = field(default_factory=dict)
    truces: Mapping[str, Truce] = field(default_factory=dict)
    commanders: Mapping[str, Commander] = field(default_factory=dict)
    roads: Mapping[str, Road] = field(default_factory=dict)
    fronts: Mapping[str, Front] = field(default_factory=dict)
    orders: Mapping[str, Order] = field(default_factory=dict)
    frays: Mapping[str, Fray] = field(default_factory=dict)
    boons: Mapping[str, Boon] = field(default_factory=dict)
    behind: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For each id, the last event behind each of its fields and tag keys."""

    @property
    def season(self) -> int:
        return self.calendar.season

    @property
    def fray(self) -> Fray | None:
        """The battle that is open at the table."""
        return next(iter(self.frays.values()), None)

    def things(self) -> Iterator[Thing]:
        yield self.calendar
        yield self.settings
        for table in TABLES:
            yield from getattr(self, table).values()

    def find(self, id: str) -> Thing | None:
        return (
            self.steadings.get(id)
            or self.forces.get(id)
            or (self.calendar if id == self.calendar.id else None)
            or (self.settings if id == self.settings.id else None)
            or self.attacks.get(id)
            or self.truces.get(id)
            or self.commanders.get(id)
            or self.roads.get(id)
            or self.fronts.get(id)
            or self.orders.get(id)
            or self.frays.get(id)
            or self.boons.get(id)
        )

    def power(self, id: str) -> Power | None:
        return self.steadings.get(id) or self.forces.get(id)

    def powers(self) -> list[Power]:
        return [*self.steadings.values(), *self.forces.values()]

    def standing(self) -> list[Steading]:
        """The steadings that are not ghost towns."""
        return [steading for steading in self.steadings.values() if steading.own_size]

    def cause(self, id: str, key: str = EXISTS) -> str | None:
        """The id of the last event behind a thing, or behind one of its fields or tags."""
        events = self.behind.get(id)
        return (events.get(key) or events.get(EXISTS)) if events else None

    def name_of(self, id: str) -> str:
        thing = self.find(id)
        return id if thing is None else self.called(thing)

    def called(self, thing: Thing) -> str:
        if isinstance(thing, Force):
            return thing.name or f"{self.name_of(thing.raised_by or '')} {troop_word(thing)}"
        if isinstance(thing, Road):
            return "the road from {} to {}".format(*map(self.name_of, thing.between))
        return getattr(thing, "name", thing.id)


def troop_word(force: Force) -> str:
    """What follows the steading's name in the name of a force that it raised."""
    if force.home is None:
        return "Exiles" if force.origin == "levy" else "Veterans"
    return "Levy" if force.origin == "levy" else "Garrison"
