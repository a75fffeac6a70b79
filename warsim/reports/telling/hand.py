"""Sentences for the GM's hand."""

from warsim.engine.hand.bars import bar_words
from warsim.events.changes import Add, Change, Retag, Set
from warsim.events.facts import hand
from warsim.reports.telling.choices import OPTIONS
from warsim.reports.telling.told import Names, Told, says
from warsim.reports.things import describe, setting_words
from warsim.reports.words import a, count, sentences, series, step_word
from warsim.world.force import Force
from warsim.world.ladders import LADDER_OF_FIELD
from warsim.world.names import CAMPAIGN_ID, SETTINGS_ID
from warsim.world.order import Order

UNSAID = ("act", "since", "kept", "attack", "origin", "stock", "hungered", "pressed", "fraction")
NAMING = ("commander", "home", "at")
FLAGS = {"closed": ("open", "closed"), "green": ("trained", "green")}
OUTCOMES = {"held": "held", "fell": "fell", "razed": "was razed"}


def because(reason: str | None) -> str:
    """Ends a sentence, with the GM's own words if they gave any."""
    if not reason:
        return "."
    reason = reason.removeprefix("because ").removeprefix("Because ")
    return f", because {reason}{'' if reason[-1:] in '.!?' else '.'}"


def order_words(order: Order, names: Names) -> str:
    """As in "attack Graybark"."""
    target, named = names.the(order.target or ""), f" as {order.new_name}" if order.new_name else ""
    if order.verb == "attack":
        means = OPTIONS["send"].get(order.how or "")
        return (
            f"raid {target}"
            if means == "raid"
            else f"attack {target}{f' ({means})' if means else ''}"
        )
    return {
        "conscript": f"conscript {a(order.how or 'levy')}",
        "march": f"march to {target}",
        "spend": f"spend {count(order.amount, 'Resource')} on HP"
        if order.amount
        else "buy piercing",
        "merge": f"merge with {target}",
        "split": f"split off {f'{order.amount} HP' if order.amount else a(order.how or '')}{named}",
        "settle": f"settle{named}{' and stay on as the garrison' if order.how else ''}",
        "aid": f"aid {target}",
        "fight": "stand and fight",
        "peace": f"make peace with {target}",
        "hold": f"hold still for {count(order.amount or 1, 'season')}",
    }.get(order.verb, order.verb)


def _value(field: str, value: object, names: Names) -> str:
    if value is None or value == ():
        return "none"
    if isinstance(value, tuple):
        return ", ".join(map(setting_words, value)) if field == "at" else ", ".join(map(str, value))
    if isinstance(value, str):
        return names(value) if field in NAMING else value
    return setting_words(value)


def _change_words(told: Told, change: Change) -> str | None:
    names = told.names
    owner = "" if change.of == told.event.subject else f"for {names.the(change.of)}, "
    if isinstance(change, Add):
        return None
    if isinstance(change, Retag):
        tag = change.now or change.was
        if tag is None or (change.was and change.now and change.was.secret == tag.secret):
            return None
        if change.was and change.now:
            return f"{names.tag(tag)} is {'now' if tag.secret else 'no longer'} secret"
        return (
            f"{owner}{'gains' if change.now else 'loses'} {'secret ' * tag.secret}{names.tag(tag)}"
        )
    if not isinstance(change, Set) or change.field in (*UNSAID, *LADDER_OF_FIELD):
        return None
    field, word = change.field, change.field.replace("_", " ").replace("hp", "HP")
    if field.startswith("usual_") or field in ("activity", "troubled"):
        return None
    if field == "bereft":
        return None if change.now is None else f"fights its next battle at {change.now:+}"
    if field in ("notes", "doom"):
        return f"new {field}" if change.now else f"no {field}"
    if isinstance(change.now, bool) and change.of != SETTINGS_ID:
        return f"now {FLAGS.get(field, (f'not {word}', word))[change.now]}"
    if isinstance(change.was, tuple) and isinstance(change.now, tuple) and field != "at":
        was, now = [*map(str, change.was)], [*map(str, change.now)]
        gains, losses = ([one for one in a if one not in b] for a, b in ((now, was), (was, now)))
        return "; ".join([*(f"gains {one}" for one in gains), *(f"loses {one}" for one in losses)])
    label = field if change.of == SETTINGS_ID else word
    return f"{owner}{label} {_value(field, change.was, names)} → {_value(field, change.now, names)}"


def edit_words(told: Told) -> str:
    moves = [
        f"{one.name.title()} {step_word(one, old)} → {step_word(one, new)}"
        for one, old, new in told.moves()
    ]
    changes = filter(None, (_change_words(told, change) for change in told.event.changes))
    return "; ".join([*moves, *changes]) or "it stays as it is"


@says.of(hand.Edited)
def _(told: Told, fact: hand.Edited) -> str:
    what = "the rules" if told.event.subject == SETTINGS_ID else told.who
    return f"The GM changed {what}: {edit_words(told)}{because(fact.because)}"


@says.of(hand.Added)
def _(told: Told, fact: hand.Added) -> str:
    thing = told.now[told.event.subject]
    return (
        f"The GM added {describe(thing, told.names) if thing else told.who}{because(fact.because)}"
    )


@says.of(hand.Removed)
def _(told: Told, fact: hand.Removed) -> str:
    troops = [
        f"{told.the(change.of)} will fight its next battle at {change.now:+}."
        for change in told.event.changes
        if isinstance(change, Set) and change.field == "bereft" and change.now is not None
    ]
    force = told.was[told.event.subject]
    home = told.shift(force.home) if isinstance(force, Force) and force.home else ""
    fate = "is destroyed" if isinstance(force, Force) else "is dead"
    deed = f"By the GM's word, {told.who} {fate}" if fact.slain else f"The GM removed {told.who}"
    return sentences(f"{deed}{home}{because(fact.because)}", *troops)


@says.of(hand.Renamed)
def _(told: Told, fact: hand.Renamed) -> str:
    return f"{fact.was} is now called {fact.now}{because(fact.because)}"


@says.of(hand.Noted)
def _(told: Told, fact: hand.Noted) -> str:
    about = series(map(told.the, told.event.about))
    return f"Note{'' if told.event.subject == CAMPAIGN_ID else f' on {about}'}: {fact.text}"


@says.of(hand.Marked)
def _(told: Told, fact: hand.Marked) -> str:
    state = "protected" if fact.mark == "protected" else "run by the players"
    return f"{told.who} is {'now' if fact.on else 'no longer'} {state}{because(fact.because)}"


@says.of(hand.PartyMoved)
def _(told: Told, fact: hand.PartyMoved) -> str:
    return f"The party is at {told.the(fact.to)}." if fact.to else "The party has left the map."


@says.of(hand.Ordered)
def _(told: Told, fact: hand.Ordered) -> str:
    when = " at once" if fact.now else " next season"
    if fact.order.verb == "hold" or (told.event.causes and not fact.now):
        when = ""
    deed = order_words(fact.order, told.names)
    return f"The GM ordered {told.who} to {deed}{when}{because(fact.because)}"


@says.of(hand.Obeyed)
def _(told: Told, fact: hand.Obeyed) -> str:
    if fact.order.verb == "hold":
        return f"{told.who} held still, as ordered."
    return f"{told.who} carried out its order to {order_words(fact.order, told.names)}."


@says.of(hand.OrderCancelled)
def _(told: Told, fact: hand.OrderCancelled) -> str:
    return f"The order for {told.who} to {order_words(fact.order, told.names)} was cancelled."


@says.of(hand.OrderFailed)
def _(told: Told, fact: hand.OrderFailed) -> str:
    why = bar_words(fact.why, fact.figures, told.names.the)
    if fact.why == "gone" and fact.figures.get("other") == fact.order.who:
        return f"With {told.who} gone, its order to {order_words(fact.order, told.names)} lapsed."
    return f"{told.who} could not {order_words(fact.order, told.names)} as ordered: {why}."


@says.of(hand.Decreed)
def _(told: Told, fact: hand.Decreed) -> str:
    return f"The GM decreed that {told.who} {OUTCOMES[fact.outcome]}{because(fact.because)}"


def _stop(text: str) -> str:
    return text if text.rstrip("\"'”’")[-1:] in ".!?" else f"{text}."


@says.of(hand.Portended)
def _(told: Told, fact: hand.Portended) -> str:
    doom = (
        f"That was its last portent. What follows is its doom: {_stop(fact.doom)}"
        if fact.doom
        else None
    )
    return sentences(f"{told.who}: {_stop(fact.text)}", doom)


@says.of(hand.PortentFailed)
def _(told: Told, fact: hand.PortentFailed) -> str:
    return f"This part of the portent no longer fits the world, and was left out: {fact.command}"
