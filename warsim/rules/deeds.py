"""A deed counts for one battle, and then lapses."""

from warsim.events.facts.deeds import DeedLapsed
from warsim.rules.season import Season
from warsim.world.boon import Boon


def spend(season: Season) -> None:
    """The season's battles have been fought."""
    for boon in season.before.boons.values():
        _lapse(season, boon)


def lapse(season: Season) -> None:
    """Between seasons: the battle was settled at the table, or is not coming after all."""
    survey = season.survey
    for boon in season.before.boons.values():
        attacks = (*survey.attacks_on(boon.helps), *survey.attacks_by(boon.helps))
        if not any(attack.launched and attack.rests <= season.number for attack in attacks):
            _lapse(season, boon)


def _lapse(season: Season, boon: Boon) -> None:
    cause = season.before.cause(boon.id)
    season.record(DeedLapsed(boon=boon), boon.helps, causes=[cause]).remove(boon.id)
