"""A story as a paragraph to read aloud, with its section of the news and its weight."""

from collections import deque
from typing import NamedTuple

from warsim.events.facts import hand, land, troops, war
from warsim.events.facts.battle import Abandoned, Battle
from warsim.reports.herald_battles import account
from warsim.reports.stories import AT_THE_WALLS, Story
from warsim.reports.telling.hand import edit_words, order_words
from warsim.reports.telling.land import BLOCKAGES, spared
from warsim.reports.telling.sentence import opening, sentence
from warsim.reports.telling.tidings import Tidings, plain_words
from warsim.reports.telling.told import Told
from warsim.reports.things import force_kind
from warsim.reports.words import a, sentences, series
from warsim.rules.entry import RETURNED
from warsim.world.force import Force
from warsim.world.ladders import SIZE

PORTENTS, WAR, LAND, HAND, OTHER = "Portents", "War", "The land", "By your hand", "Other news"
SECTIONS = PORTENTS, WAR, LAND, HAND, OTHER


class Item(NamedTuple):
    section: str
    weight: int
    """Heavier news is told first."""
    text: str
    story: Story


# The rest is bookkeeping, and is left to the log.
PLAIN = {
    land.Dwindled: (LAND, 90),
    land.Settled: (LAND, 90),
    land.Grew: (LAND, 80),
    land.Hungered: (LAND, 60),
    land.Pressed: (LAND, 50),
    land.Supplied: (LAND, 40),
    land.TradeOpened: (LAND, 30),
    land.Profited: (LAND, 20),
    land.Recovered: (LAND, 10),
    troops.Conscripted: (WAR, 20),
    troops.Marched: (WAR, 20),
    troops.Moved: (WAR, 20),
    war.PeaceMade: (WAR, 45),
    hand.OrderFailed: (HAND, 1),
    **dict.fromkeys((hand.Edited, hand.Added, hand.Removed, hand.Renamed, hand.Noted), (HAND, 0)),
    **dict.fromkeys((hand.Marked, hand.PartyMoved, hand.Ordered, hand.OrderCancelled), (HAND, 0)),
    **dict.fromkeys((hand.Decreed, Abandoned, troops.Merged, troops.Split), (HAND, 0)),
}
# These are news only when the GM asked for them.
IF_ORDERED = (troops.Spent, troops.Disbanded, troops.DrillBegan, troops.StoodDown, war.AidSent)
MOTIVES = {
    "fresh_wrong": (
        "Still smarting, ",
        "Bent on revenge, ",
        "With the wrong still fresh, ",
        "",
        "",
    ),
    "rash": ("Past caring for the odds, ", "Sick of waiting, "),
}


def item(story: Story) -> Item | None:
    found = _item(story)
    if found and found.section == HAND and story.lead.public:
        return found._replace(section=OTHER)
    return found


def _item(story: Story) -> Item | None:
    told, fact = story.lead, story.lead.event.fact
    if isinstance(fact, Tidings):
        return Item(OTHER, 0, text, story) if (text := sentence(told)) else None
    if isinstance(fact, Battle | war.Submitted):
        size = getattr(told.was.get(told.event.subject), "own_size", 0)
        weight = 90 if story.all(war.Fell) else 80 if isinstance(fact, Battle) else 70
        return Item(WAR, weight + size, account(story), story)
    if isinstance(fact, war.Raided):
        return Item(WAR, 55 if fact.driven_off else 60, account(story), story)
    if isinstance(fact, war.Met) and fact.raiders:
        return Item(WAR, 50, sentence(told), story)
    if isinstance(fact, war.AttackDeclared | war.MusterMarched):
        marching = bool(story.all(troops.Marched))
        return Item(WAR, 40 if marching else 30, _setting_out(story, fact), story)
    if isinstance(fact, war.AttackEnded):
        return Item(WAR, 25, _called_off(told, fact), story)
    if isinstance(fact, war.HeldBack) and fact.why == "protected":
        return Item(WAR, 5, sentence(told), story)
    if isinstance(fact, IF_ORDERED) and any(".gm." in id for id in told.event.causes[:1]):
        return Item(HAND, 0, sentence(told), story)
    if isinstance(fact, troops.Disbanded):
        short = any(loan.ended != RETURNED for loan in told.closed_loans())
        return Item(LAND, 45, sentence(told), story) if short else None
    if isinstance(fact, troops.Spent) and fact.raised and (force := told.force()):
        musters = told.tense(f", and now musters {force.hp} HP", "")
        grown = f"{told.who} hired more spears with its plunder{musters}."
        return Item(WAR, 10, opening(grown), story)
    if isinstance(fact, hand.Portended):
        return Item(PORTENTS, 0, sentences(*map(_foretold, story.events)), story)
    if isinstance(fact, land.TradeBlocked):
        return Item(LAND, 55, _blocked(story, fact), story)
    if fact.kind.startswith("scene_") or fact.kind == "deed":
        return Item(HAND, 0, sentence(told), story)
    if type(fact) in PLAIN:
        return Item(*PLAIN[type(fact)], sentences(*map(_sequel, story.events)), story)
    return None


def in_order(items: list[Item]) -> list[Item]:
    """The heaviest first, but fights that share a side keep the order in which they were fought."""
    weights: dict[str, int] = {}
    weighed: deque[Item] = deque()
    for one in reversed(items):
        if isinstance(one.story.lead.event.fact, AT_THE_WALLS):
            about = one.story.lead.event.about
            one = one._replace(weight=max(one.weight, *(weights.get(id, 0) for id in about)))
            weights.update(dict.fromkeys(about[:2], one.weight))
        weighed.appendleft(one)
    return sorted(weighed, key=lambda one: (SECTIONS.index(one.section), -one.weight))


def _sequel(told: Told) -> str:
    fact = told.event.fact
    if isinstance(fact, land.Blamed):
        other = told.the(fact.neighbour)
        return told.pick(f"It blamed {other}.", f"The talk there was that {other} was to blame.")
    return _called_off(told, fact) if isinstance(fact, war.AttackEnded) else sentence(told)


def _as_news(told: Told) -> str:
    words = edit_words(told)
    return (
        f"{told.who} {words}." if words.startswith(("gains", "loses")) else f"{told.who}: {words}."
    )


def _foretold(told: Told) -> str:
    """A portent's changes are told as the world's doing, not the GM's."""
    fact = told.event.fact
    if isinstance(fact, hand.Edited):
        return opening(plain_words(told) or _as_news(told))
    if isinstance(fact, hand.Ordered):
        waits = not fact.now and "+" in told.event.id.partition(".")[0]
        return opening(f"{told.who} will {order_words(fact.order, told.names)}.") * waits
    return sentence(told)


def _called_off(told: Told, fact: war.AttackEnded) -> str:
    why = {
        "cut_off": ": the road is closed",
        "held_back": ": you have ruled it out",
        "target_gone": ": nothing is left to attack",
    }.get(fact.how, "")
    if fact.how in ("attacker_gone", "peace"):
        return f"The attack on {told.the(fact.target)} came to an end."
    return opening(f"{told.who} gave up its attack on {told.the(fact.target)}{why}.")


def _blocked(story: Story, fact: land.TradeBlocked) -> str:
    told = story.lead
    both = told.historian and len(story.events) == 2 and all(end.moves() for end in story.events)
    ends = (
        ["Both were the poorer."]
        if both
        else [
            f"{end.who} {told.tense('is', 'was')} the poorer{end.shift()}."
            if end.moves()
            else spared(end)
            for end in story.events
        ]
    )
    needs = [
        f"{end.who} {told.tense('now needs', 'went short of')} {tag.text}."
        for end in story.events
        for tag in end.gained_tags()
    ]
    between = f"between {told.who} and {told.the(fact.partner)}"
    stopped = told.tense(
        f"Trade has stopped {between}: {BLOCKAGES[fact.why]}.", f"Trade stopped {between}."
    )
    return sentences(stopped, *ends, *needs)


def _setting_out(story: Story, fact: war.AttackDeclared | war.MusterMarched) -> str:
    told = story.lead
    who, target = told.who, told.the(fact.target)
    forces = [force for one, _ in story.all(troops.Marched) if (force := one.force())]
    oaths = [tag for id in told.event.about for tag in told.lost_tags(id) if tag.kind == "oath"]
    broken = "That broke the Oath between them." if oaths else None
    motive = told.pick(*MOTIVES.get(told.reason("attack") or "", ("",)))
    if isinstance(fact, war.AttackDeclared) and fact.means == "raid":
        news = told.pick(
            f"{who} sent raiders towards {target}.",
            f"{who} set out to raid {target}.",
            f"{who} let its hotheads ride for {target}.",
        )
    elif not forces:
        levy = series(a(one.scale) for _, one in story.all(troops.Conscripted))
        news = told.pick(
            f"{who} called up {levy}, and began drilling it for war on {target}.",
            f"{who} took {levy} of conscripts from the fields, with an eye on {target}.",
            f"{who} beat the drum for war on {target}, and {levy} answered.",
            f"{who} put pikes in the hands of {levy}, and pointed at {target}.",
        )
    elif forces[0].id == told.event.subject:
        news = told.pick(
            f"{who} broke camp and made for {target}.",
            f"{who} turned on {target}.",
            f"{who} took the road to {target}.",
        )
    else:
        host = series(map(_troop_words, forces))
        leader = next((told.the(one.commander) for one in forces if one.commander), None)
        news = told.pick(
            f"{who} sent {host} against {target}{f', under {leader}' if leader else ''}.",
            f"{who} gave {leader} {host}, and orders to take {target}."
            if leader
            else f"{who} marched on {target} with {host}.",
            f"{who} loosed {host} on {target}{f', with {leader} at the head' if leader else ''}.",
        )
    return sentences(opening(motive + news), None if told.historian else _emptied(story), broken)


def _emptied(story: Story) -> str | None:
    """The step that a levy takes with it."""
    for told, _ in story.all(troops.Conscripted):
        for ladder, _, now in told.moves():
            if ladder is not SIZE:
                return f"Its fields are short of hands{told.shift()}."
            size = a(SIZE.word(now))
            return told.pick(f"Without them it is only {size}.", f"That leaves it {size}, for now.")
    return None


def _troop_words(force: Force) -> str:
    if force.origin == "standing":
        return f"its standing {force.scale.name}" if force.scale.rank > 1 else "its garrison"
    if force.origin == "levy":
        return f"{a('raw' if force.green else 'newly drilled')} {force.scale.name}"
    return force.name or a(force_kind(force))
