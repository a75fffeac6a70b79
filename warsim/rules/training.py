"""Training: a season of drill, or four battles, makes green troops trained."""

from collections.abc import Iterable
from typing import Literal

from warsim.events.event import Choice
from warsim.events.facts.troops import DrillBegan, Trained
from warsim.rules.season import Season
from warsim.world.force import Force
from warsim.world.frozen import replace

TRAINING_HP = 7
BATTLES_TO_TRAIN = 4


def trained(force: Force) -> Force:
    return replace(force, green=False, hp=force.hp + TRAINING_HP, max_hp=force.max_hp + TRAINING_HP)


def begin_drill(
    season: Season, force: Force, choices: Iterable[Choice] = (), cause: str | None = None
) -> None:
    causes = [cause or season.world.cause(force.id)]
    entry = season.record(DrillBegan(), force.id, force.home, causes=causes, choices=choices)
    entry.set(force.id, activity="drilling", since=season.number)


def finish_drill(season: Season, force: Force) -> None:
    """A battle starts the season of drill again."""
    if force.activity == "drilling" and force.since < season.number:
        _train(season, force, "drill", season.world.cause(force.id, "activity"))


def blood(season: Season, force_id: str, battle: str) -> None:
    force = season.world.forces.get(force_id)
    if force and force.green and force.battles >= BATTLES_TO_TRAIN:
        _train(season, force, "battles", battle)


def _train(
    season: Season, force: Force, by: Literal["drill", "battles"], cause: str | None
) -> None:
    entry = season.record(Trained(by=by), force.id, force.home, causes=[cause])
    if force.green:
        veteran = trained(force)
        entry.set(force.id, green=False, hp=veteran.hp, max_hp=veteran.max_hp)
    if force.activity == "drilling":
        entry.set(force.id, activity="housed" if force.home else "camped", since=season.number)
