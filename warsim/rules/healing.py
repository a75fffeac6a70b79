"""Healing in camp: a commander's song, spell or stout."""

from warsim.events.facts.troops import Healed
from warsim.rules.battle.tactics import known
from warsim.rules.season import Season
from warsim.world.force import Force

CURES = {
    "Liquid Courage": (1, 4),
    "Halfling Song": (1, 6),
    "Bard's Song": (1, 8),
    "Cure Light Wounds": (1, 8),
    "Cure Moderate Wounds": (2, 8),
    "Cure Critical Wounds": (3, 8),
}
"""How many dice each heals, and of how many sides."""


def tend(season: Season, force: Force) -> None:
    """Each that its commander knows is used once in a Camp, while there are wounds."""
    commander = season.world.commanders.get(force.commander or "")
    if commander is None or force.hp == force.max_hp:
        return
    for name in known(commander, force.race):
        force = season.world.forces[force.id]
        if name in CURES and force.hp < force.max_hp:
            (count, sides), roll = CURES[name], season.dice("tactics", force.id)
            dice = tuple(roll(f"{name}.{die}", sides) for die in range(count))
            fact = Healed(by=name, dice=dice, hp=min(sum(dice), force.max_hp - force.hp))
            cause = season.world.cause(force.id, "hp")
            entry = season.record(fact, force.id, force.commander, causes=[cause])
            entry.set(force.id, hp=force.hp + fact.hp)
