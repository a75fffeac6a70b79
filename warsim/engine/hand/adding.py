"""Adding to a campaign."""

from dataclasses import replace

from warsim.errors import Refusal
from warsim.events.facts.hand import Added
from warsim.formats.remarks import Remark
from warsim.formats.roster import Beside
from warsim.formats.world_file import parse_world
from warsim.rules import command
from warsim.rules.entry import Entry
from warsim.rules.season import Season
from warsim.world.force import Force
from warsim.world.steading import Steading
from warsim.world.tags import TIES
from warsim.world.world import Thing


def add(season: Season, text: str, source: str, because: str | None) -> tuple[Remark, ...]:
    """Takes entries as a world file has them, and gives the reader's notes."""
    reading = parse_world(text, source, Beside(season.before, season.stamp))
    new = reading.world
    tables = (new.commanders, new.steadings, new.roads, new.forces, new.fronts)
    things: list[Thing] = [thing for table in tables for thing in table.values()]
    if not things:
        raise Refusal(
            f"There is nothing to add in {source}.", "Start each entry as in [[steading]]."
        )
    for force in new.forces.values():
        if (home := season.before.steadings.get(force.home or "")) and home.ghost:
            raise Refusal(f"{home.name} is a ghost town.", "It can be nobody's home.")
    for thing in things:
        ends = getattr(thing, "between", ())
        entry = season.record(Added(because=because), thing.id, *ends)
        if isinstance(thing, Steading):
            thing = replace(thing, troubled=season.number)
        elif isinstance(thing, Force):
            thing = replace(thing, since=season.number)
        entry.add(thing)
        if isinstance(thing, Steading | Force):
            take_up_ties(season, entry, thing.id, thing.name or "")
            if thing.commander in season.before.commanders:
                command.appoint(season, entry, thing, thing.commander or "")
    return reading.notes


def take_up_ties(season: Season, entry: Entry, id: str, name: str) -> None:
    """Ties that named it while it was off the map now count."""
    kinds = TIES if id in season.world.steadings else ("enmity",)
    for power in season.before.powers():
        for tag in power.tags:
            if tag.kind in kinds and tag.ref is None and tag.names(name) and power.id != id:
                entry.retag(power.id, tag, replace(tag, ref=id, text=None))
