"""Recovery: a steading left in peace climbs back towards what it used to be."""

from warsim.events.facts.land import Recovered
from warsim.rules.conscription import has_levy
from warsim.rules.season import Season
from warsim.rules.survey import Survey
from warsim.world.ladders import DEFENSES, POPULATION, PROSPERITY, SIZE
from warsim.world.steading import Steading


def check(season: Season) -> None:
    interval = season.before.settings.recovery
    for steading in season.before.standing() if interval else ():
        quiet = season.number - steading.troubled
        if quiet and quiet % interval == 0 and not at_war(season.survey, steading):
            _recover(season, steading, quiet)


def at_war(survey: Survey, steading: Steading) -> bool:
    id = steading.id
    return bool(has_levy(survey, steading) or survey.attacks_on(id) or survey.attacks_by(id))


def _recover(season: Season, steading: Steading, quiet: int) -> None:
    for ladder in (POPULATION, PROSPERITY, DEFENSES, SIZE):
        usual = getattr(steading, ladder.usual)
        if steading.own(ladder) < usual:
            fact = Recovered(ladder=ladder.name, quiet=quiet, usual=usual)
            cause = season.before.cause(steading.id, ladder.field)
            season.record(fact, steading.id, causes=[cause]).step(steading.id, ladder, +1)
            return
