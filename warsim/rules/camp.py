"""Camp: forces finish training, spend Resources, go home, disband or settle."""

from warsim.rules import conscription, healing, march, resources, settling, sortie, training
from warsim.rules.choices import YES, YES_OR_NO, Question, amounts
from warsim.rules.season import Season
from warsim.world.force import Force


def check(season: Season) -> None:
    for id in sorted(season.before.forces):
        for chore in (
            training.finish_drill,
            healing.tend,
            _spend,
            _sharpen,
            _settle,
            _go_home,
            _disband,
            _drill,
        ):
            if force := season.world.forces.get(id):
                chore(season, force)


def _spend(season: Season, force: Force) -> None:
    if force.resources and not season.survey.scripted(force):
        choice = season.choose(Question("spend", force.id, amounts(force.resources)))
        if amount := int(choice.picked):
            resources.buy_hp(season, force, amount, [choice])


def _sharpen(season: Season, force: Force) -> None:
    can = force.resources >= resources.SHARPENING_COST and not force.sharpened
    if can and not season.survey.scripted(force):
        choice = season.choose(Question("sharpen", force.id, YES_OR_NO))
        if choice.picked == YES:
            resources.sharpen(season, force, [choice])


def _go_home(season: Season, force: Force) -> None:
    """A victor is housed until the next season's Camp."""
    overstayed = force.activity == "occupying" and force.since < season.number
    if force.activity == "returning" or overstayed:
        march.withdraw(season, force)


def _disband(season: Season, force: Force) -> None:
    if not force.at_home or force.attack or season.survey.scripted(force):
        return
    if force.origin == "standing":
        sortie.stand_down(season, force)
    elif force.origin == "levy":
        choice = season.choose(Question("disband", force.id, YES_OR_NO))
        if choice.picked == YES:
            conscription.disband(season, force, [choice])


def _settle(season: Season, force: Force) -> None:
    """Open to a homeless force that has been to war, and to a victor whose conquest has emptied."""
    wanderer = force.home is None and force.idle and force.warred
    colonist = force.activity == "occupying" and season.world.steadings[force.at].ghost
    free = not season.survey.scripted(force) and not season.survey.attacks_on(force.id)
    if free and (wanderer or colonist):
        choice = season.choose(Question("settle", force.id, YES_OR_NO, force.at))
        if choice.picked == YES:
            settling.settle(season, force, [choice])


def _drill(season: Season, force: Force) -> None:
    free = force.activity in ("housed", "camped") and not season.survey.scripted(force)
    if force.green and free:
        choice = season.choose(Question("drill", force.id, YES_OR_NO))
        if choice.picked == YES:
            training.begin_drill(season, force, [choice])
