"""Aid: those bound by Oath to a steading under attack may lend it a step of Defenses."""

from collections.abc import Collection, Iterable, Sequence

from warsim.events.event import Choice
from warsim.events.facts.war import AidRefused, AidReturned, AidSent
from warsim.rules.choices import YES, YES_OR_NO, Question
from warsim.rules.entry import RETURNED
from warsim.rules.season import Season
from warsim.rules.survey import Survey
from warsim.world.ladders import NONE
from warsim.world.steading import Loan

MOST_HELPERS = 2


def check(season: Season) -> None:
    call(season, {attack.target for attack in season.before.attacks.values() if attack.launched})


def call(season: Season, wards: Collection[str]) -> None:
    survey = season.survey
    calls = sorted(
        (survey.routes.distance(ward, helper), ward, helper)
        for ward in wards
        for helper in able_helpers(survey, ward)
    )
    helping = {ward: len(survey.helpers_of(ward)) for ward in wards}
    for _, ward, helper in calls:
        if helping[ward] >= MOST_HELPERS or season.world.steadings[helper].defenses == NONE:
            continue
        choice = season.choose(Question("aid", helper, YES_OR_NO, ward))
        causes = [
            *(season.before.cause(attack.id) for attack in survey.attacks_on(ward)),
            *(
                season.before.cause(id, tag.key)
                for id, tag in survey.partners("oath", ward)[helper]
            ),
        ]
        if choice.picked == YES:
            send(season, helper, ward, causes, [choice])
            helping[ward] += 1
        else:
            season.record(AidRefused(ward=ward), helper, ward, causes=causes, choices=[choice])


def send(
    season: Season, helper: str, ward: str, causes: Iterable[str | None], choices: list[Choice]
) -> None:
    entry = season.record(AidSent(ward=ward), helper, ward, causes=causes, choices=choices)
    entry.lend(helper, Loan("defenses", "aid", ward))


def able_helpers(survey: Survey, ward: str) -> list[str]:
    """Those that the rule allows to help, and that do not yet."""
    return [
        id
        for id in sorted(survey.partners("oath", ward))
        if (helper := survey.world.steadings[id]).defenses > NONE
        and not helper.ghost
        and not helper.protected
        and not survey.held(id)
        and not survey.attacks_on(id)
        and id not in survey.helpers_of(ward)
        and survey.routes.joined(id, ward)
    ]


def reluctance(survey: Survey, helper: str, ward: str, attackers: Sequence[str]) -> str | None:
    """Why a sworn steading would stay out of it."""
    if helper in attackers or survey.world.steadings[helper].tie("enmity", ward):
        return "grudge"
    if any(survey.bound("oath", helper, attacker) for attacker in attackers):
        return "sworn_to_both"
    return None


def expected_helpers(survey: Survey, ward: str, attacker: str) -> list[str]:
    """The Aid that an attacker must reckon with."""
    willing = [
        id
        for id in able_helpers(survey, ward)
        if not reluctance(survey, id, ward, [attacker]) and not survey.controlled(id)
    ]
    if len(willing) > MOST_HELPERS - len(survey.helpers_of(ward)):
        willing.sort(key=lambda id: survey.routes.distance(ward, id) or 0)
    lent = survey.helpers_of(ward)
    return sorted([*lent, *willing[: max(0, MOST_HELPERS - len(lent))]])


def release(season: Season) -> None:
    """A helper has its step back when the attack ends."""
    for helper in season.before.steadings.values():
        for loan in helper.loans:
            if loan.purpose == "aid" and not season.survey.attacks_on(loan.to):
                cause = season.before.cause(loan.to, "troubled")
                fact = AidReturned(ward=loan.to)
                entry = season.record(fact, helper.id, loan.to, causes=[cause])
                entry.close_loans(helper.id, loan.to, RETURNED)
