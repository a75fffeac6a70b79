"""Adding to a campaign, and renaming what is in it."""

import re
import shlex
from dataclasses import replace

from warsim.errors import Refusal
from warsim.events.facts.hand import Added, Renamed
from warsim.formats.order_line import new_name
from warsim.formats.remarks import Remark
from warsim.formats.roster import Beside
from warsim.formats.world_file import parse_world
from warsim.rules import command
from warsim.rules.entry import Entry
from warsim.rules.season import Season
from warsim.world.force import Force
from warsim.world.lookup import NAMED, named
from warsim.world.names import fold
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
            _take_up_ties(season, entry, thing.id, thing.name or "")
            if thing.commander in season.before.commanders:
                command.appoint(season, entry, thing, thing.commander or "")
    return reading.notes


def _take_up_ties(season: Season, entry: Entry, id: str, name: str) -> None:
    """Ties that named it while it was off the map now count."""
    kinds = TIES if id in season.world.steadings else ("enmity",)
    for power in season.before.powers():
        for tag in power.tags:
            if tag.kind in kinds and tag.ref is None and tag.names(name) and power.id != id:
                entry.retag(power.id, tag, replace(tag, ref=id, text=None))


def rename(season: Season, thing: Thing, typed: str, because: str | None) -> None:
    """Tags hold ids, so they follow by themselves. Only portents spell names out."""
    world, name = season.before, new_name(typed)
    if thing.table not in NAMED:
        raise Refusal(
            "That has no name of its own.", "Rename a steading, force, commander or front."
        )
    was = world.called(thing)
    rivals = ("steadings", "forces") if world.power(thing.id) else (thing.table,)
    twin = named(world, name, rivals)
    if was == name or (twin and twin.id != thing.id):
        raise Refusal(f'Something is already called "{name}".', "Pick another name.")
    entry = season.record(Renamed(was=was, now=name, because=because), thing.id)
    entry.set(thing.id, name=name)
    if world.power(thing.id):
        _take_up_ties(season, entry, thing.id, name)
    for front in list(season.world.fronts.values()):
        portents = [
            replace(one, do=tuple(_renamed(do, was, name) for do in one.do))
            for one in front.portents
        ]
        if tuple(portents) != front.portents:
            entry.remove(front.id)
            entry.add(replace(front, portents=tuple(portents)))


def _renamed(text: str, was: str, now: str) -> str:
    """As a word of the command, or as one of the names inside a tie's brackets."""
    within = re.compile(rf"(?<=[(,])\s*{re.escape(was)}\s*(?=[),:])", re.IGNORECASE)
    words = shlex.split(text)
    bare = fold(was).removeprefix("the ")
    new = [
        now if fold(word).removeprefix("the ") == bare else within.sub(lambda _: now, word)
        for word in words[1:]
    ]
    return text if new == words[1:] else shlex.join([words[0], *new])
