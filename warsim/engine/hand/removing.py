"""Taking a thing out of the campaign, and all that would be left pointing at it."""

from dataclasses import replace

from warsim.engine.fray import redrawing, rounds
from warsim.errors import Refusal
from warsim.events.facts.hand import Removed
from warsim.rules import collapse, command, troops
from warsim.rules.entry import RETURNED, Entry
from warsim.rules.season import Season
from warsim.world.commander import Commander
from warsim.world.force import Force
from warsim.world.names import CAMPAIGN_ID
from warsim.world.steading import Steading
from warsim.world.world import TABLES, Thing


def remove(
    season: Season, thing: Thing, because: str | None, cause: str | None, *, slain: bool = False
) -> Entry:
    if thing.table not in TABLES:
        raise Refusal("The rules cannot be removed.", 'Change one as in: edit rules "truce = 2".')
    if isinstance(thing, Steading) and len(season.before.steadings) == 1:
        raise Refusal(f"{thing.name} is the last steading.", "A campaign needs at least one.")
    ends = getattr(thing, "between", ())
    entry = season.record(
        Removed(because=because, slain=slain or None), thing.id, *ends, causes=[cause]
    )
    if isinstance(thing, Commander):
        command.kill(season, entry, thing.id)
        _leave_the_table(season, entry, thing)
    elif isinstance(thing, Force):
        troops.strike_off(season, entry, thing, "destroyed")
    elif isinstance(thing, Steading):
        _unmap(season, entry, thing)
    else:
        entry.remove(thing.id)
    return entry


def _leave_the_table(season: Season, entry: Entry, commander: Commander) -> None:
    """It is as if they had been killed in the open battle. A round half fought starts again."""
    for side in (0, 1):
        fray = season.world.fray
        posts = fray.line(side) if fray else ()
        if fray and (led := next((one for one in posts if one.commander == commander.id), None)):
            after = redrawing.leaderless(season.world, fray, side, led, commander.bonus // 2)
            rounds.put(entry, replace(after, answers=None))


def _unmap(season: Season, first: Entry, steading: Steading) -> None:
    """It is emptied as a ghost town is, and then the map closes over it."""
    id, refuge = steading.id, _refuge(season, steading)
    if not steading.ghost:
        collapse.abandon(season, first, id)
    entry = first if first.open else season.record(first.fact, id, causes=[first.id])
    world = season.world
    for force in list(world.forces.values()):
        if force.raised_by == id:
            entry.set(force.id, name=world.called(force), raised_by=None)
        if force.at == id:
            entry.set(force.id, at=force.home or refuge)
            if not force.attack:
                entry.set(force.id, activity="housed" if force.home else "camped")
    for attack in list(world.attacks.values()):
        if attack.origin == id:
            entry.set(attack.id, origin=refuge)
    for power in season.world.powers():
        entry.close_loans(power.id, id, RETURNED)
        for tag in power.tags:
            if tag.ref == id:
                entry.retag(power.id, tag, replace(tag, ref=None, text=steading.name, state=None))
    for link in [*world.roads.values(), *season.world.truces.values()]:
        if id in getattr(link, "between", ()):
            entry.remove(getattr(link, "id", ""))
    if world.calendar.party == id:
        entry.set(CAMPAIGN_ID, party=None)
    entry.remove(id)
    season.gone[id] = entry.id


def _refuge(season: Season, steading: Steading) -> str:
    """The nearest other steading, for forces that would be left standing nowhere."""
    roads = [road for road in season.before.roads.values() if steading.id in road.between]
    if not roads:
        return min(id for id in season.before.steadings if id != steading.id)
    ends = min(roads, key=lambda road: (road.rations, road.id)).between
    return ends[ends[0] == steading.id]
