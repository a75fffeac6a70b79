"""Plunder and Capture: what a victor takes from the steading that it has beaten."""

from warsim.events.facts.war import Captured, Plundered
from warsim.rules.choices import YES, YES_OR_NO, Question, amounts
from warsim.rules.season import Season
from warsim.world.force import Force
from warsim.world.ladders import PROSPERITY
from warsim.world.tags import Tag


def plunder(season: Season, victor: Force, id: str, already_lost: int, cause: str) -> None:
    """The victor gains a Resource for each step that the attack cost, and for each tag taken."""
    steading = season.world.steadings[id]
    protected = steading.protected and id not in season.exposed
    most = 0 if protected else steading.prosperity - 1
    choices = [season.choose(Question("plunder", victor.id, amounts(most), id))]
    wanted = []
    for resource in [] if protected else season.before.steadings[id].tagged("resource"):
        if resource.text and not resource.secret:
            choices.append(season.choose(Question("capture", victor.id, YES_OR_NO, resource.text)))
            if choices[-1].picked == YES:
                wanted.append(resource)
    steps = int(choices[0].picked)
    # Safe goes in place of the first thing taken.
    safe = steading.has("safe") and bool(steps or wanted)
    if safe and steps:
        steps -= 1
    elif safe:
        wanted.pop(0)
    fact = Plundered(
        victor=victor.id,
        steps_taken=steps,
        steps_lost=already_lost + steps,
        goods=tuple(tag.text or "" for tag in wanted),
    )
    entry = season.record(fact, id, victor.id, victor.home, causes=[cause], choices=choices)
    if safe:
        entry.shielded(id, "resources")
    entry.lose(id, PROSPERITY, steps)
    entry.set(victor.id, resources=victor.resources + fact.steps_lost + len(wanted))
    for resource in wanted:
        _capture(season, id, resource, victor.home, entry.id)


def _capture(season: Season, id: str, resource: Tag, home: str | None, cause: str) -> None:
    goods = resource.text or ""
    entry = season.record(Captured(goods=goods, to=home), id, home, causes=[cause])
    entry.untag(id, resource)
    trades = [tag for both in season.survey.partners("trade", id).values() for _, tag in both]
    if any(tag.rests_on(goods) for tag in (*season.world.steadings[id].tagged("craft"), *trades)):
        entry.tag(id, Tag("need", goods))
    if home is not None:
        entry.tag(home, Tag("resource", goods))
        entry.untag(home, Tag("need", goods))
