"""Sentences for forces raised, drilled, moved, paid and sent home."""

from warsim.events.facts import troops
from warsim.reports.telling.told import Told, reckons, says
from warsim.reports.words import a, count, sentences, series, step_word
from warsim.rules.entry import RETURNED
from warsim.world.ladders import LADDERS, POPULATION, SIZE


@says.of(troops.Conscripted)
def _(told: Told, fact: troops.Conscripted) -> str:
    return f"{told.who} raised a green {fact.scale}{told.shift()}."


@reckons.of(troops.Conscripted)
def _(told: Told, fact: troops.Conscripted) -> str:
    steading = f"{step_word(POPULATION, fact.population)} {SIZE.word(fact.size)}"
    return f"As {a(steading)} it can raise {a(fact.scale)}; the step is lent until it disbands."


@says.of(troops.Disbanded)
def _(told: Told, fact: troops.Disbanded) -> str:
    for loan in told.closed_loans():
        home = told.the(loan.of)
        if loan.ended == RETURNED:
            return f"The levy of {home} went back to its fields{told.shift(loan.of)}."
        steading, ladder = told.steading(loan.of), LADDERS[loan.was.ladder if loan.was else "size"]
        word = step_word(ladder, steading.own(ladder)) if steading else ""
        left = f"only {a(word) if ladder is SIZE else word}"
        if told.historian and ladder is POPULATION:
            left = "short of hands"
        if loan.ended == "too_few":
            became = told.tense("is now", "was left")
            return f"So few of its levy came home that {home} {became} {left}."
        return f"The levy of {home} disbanded far from home, which left it {left}."
    return f"{told.who} disbanded."


@reckons.of(troops.Disbanded)
def _(told: Told, fact: troops.Disbanded) -> str:
    return f"It had {fact.hp} of {fact.max_hp} HP; a lent step comes back at home, at half or more."


@says.of(troops.Sallied)
def _(told: Told, fact: troops.Sallied) -> str:
    return f"{told.who} called out its standing {fact.scale}{told.shift()}."


@says.of(troops.StoodDown)
def _(told: Told, fact: troops.StoodDown) -> str:
    force = told.force()
    return f"{told.who} went back on the walls{told.shift(force.home) if force else ''}."


@says.of(troops.DrillBegan)
def _(told: Told, fact: troops.DrillBegan) -> str:
    return f"{told.who} began a season of drill."


@says.of(troops.Trained)
def _(told: Told, fact: troops.Trained) -> str:
    how = "A season of drill" if fact.by == "drill" else "A fourth battle"
    force = told.force()
    return f"{how} made trained soldiers of {told.who}{f' ({force.hp} HP)' if force else ''}."


def _price(fact: troops.Marched | troops.Moved) -> str:
    costs = [
        *([count(fact.spent, "Resource")] if fact.spent else []),
        *([f"{fact.hp_lost} HP"] if fact.hp_lost else []),
    ]
    return f", at a cost of {series(costs)}" if costs else ""


@says.of(troops.Marched)
def _(told: Told, fact: troops.Marched) -> str:
    return f"{told.who} marched on {told.the(fact.target)}{_price(fact)}."


@reckons.of(troops.Marched)
def _(told: Told, fact: troops.Marched) -> str:
    return sentences(
        f"A march of {count(fact.rations, 'ration')} cost it {count(fact.cost, 'Resource')}.",
        (fact.hp_lost and f"It was {fact.cost - fact.spent} short, at 2 HP each.") or None,
    )


@says.of(troops.Withdrew)
def _(told: Told, fact: troops.Withdrew) -> str:
    if fact.home is None:
        return f"{told.who} moved out of {told.the(fact.left)} and made camp outside."
    return f"{told.who} came home."


@says.of(troops.Hauled)
def _(told: Told, fact: troops.Hauled) -> str:
    gain = count(int(fact.gained), "Resource") if fact.gained.isdigit() else None
    return f"{told.who} took {gain or f'{fact.gained} of a Resource'} from the field."


@reckons.of(troops.Hauled)
def _(told: Told, fact: troops.Hauled) -> str:
    worths = series(map(str, fact.worths))
    return f"The beaten were worth {worths}: a haul of {fact.haul}, to one that held {fact.held}."


@says.of(troops.Spent)
def _(told: Told, fact: troops.Spent) -> str:
    bought = [
        *([f"heal {fact.healed} HP"] if fact.healed else []),
        *([f"recruit {fact.raised} more HP"] if fact.raised else []),
        *(f"gain {move}" for move in fact.moves),
        *(["buy +1 piercing for its next battle"] if fact.sharpened else []),
    ]
    return f"{told.who} spent {count(fact.resources, 'Resource')} to {series(bought)}."


@says.of(troops.Moved)
def _(told: Told, fact: troops.Moved) -> str:
    force = told.force()
    where = "into" if force and force.housed else "to a camp outside"
    return f"{told.who} marched {where} {told.the(fact.to)}{_price(fact)}."


@says.of(troops.Merged)
def _(told: Told, fact: troops.Merged) -> str:
    force = told.force()
    strength = f", which now has {force.hp} HP" if force else ""
    return f"{told.the(fact.other)} joined {told.who}{strength}."


@says.of(troops.Split)
def _(told: Told, fact: troops.Split) -> str:
    first, second = (f"{one.hp} HP" if (one := told.force(id)) else "" for id in (None, fact.piece))
    return f"{told.the(fact.piece)} ({second}) was split off from {told.who} ({first})."


@says.of(troops.Healed)
def _(told: Told, fact: troops.Healed) -> str:
    return f"{fact.by} healed {told.who} for {fact.hp} HP."


@reckons.of(troops.Healed)
def _(told: Told, fact: troops.Healed) -> str:
    return f"It rolled {series(map(str, fact.dice))}."
