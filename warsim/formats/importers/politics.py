"""Oaths and Enmities, from a map's states and their diplomacy."""

from collections import Counter, defaultdict
from itertools import islice, takewhile

from warsim.formats.importers.draft import Draft, Place
from warsim.formats.importers.network import outward
from warsim.formats.importers.roads import Roads
from warsim.formats.importers.sizing import by_standing
from warsim.formats.importers.summary import counted, some_of
from warsim.formats.remarks import shown
from warsim.world.ladders import VILLAGE
from warsim.world.names import fold
from warsim.world.tags import Tag

HOSTILE = ("enemy", "rival")
MOST_ENEMIES = 2
_LOOKED_AT = 60


def swear_and_quarrel(draft: Draft, roads: Roads, reach: float) -> None:
    """`reach` is the longest march worth making, in rations."""
    realms: dict[str, list[Place]] = defaultdict(list)
    for place in by_standing(draft.places, roads):
        if place.state and (place.features is not None or draft.relations or draft.capitals):
            realms[fold(place.state)].append(place)
        elif place.state:
            place.notes.append(f"In {place.state}.")
    if not realms:
        if draft.relations or draft.capitals:
            draft.say("left out", "The states, since no steading belongs to one.")
        return
    seats = {state: _seat(draft, state, places) for state, places in realms.items()}
    for state, places in realms.items():
        for place in places:
            what = "The seat of" if place is seats[state] else "In"
            place.notes.append(f"{what} {draft.full_names.get(state, place.state)}.")
            if place is not seats[state]:
                place.add(Tag("oath", ref=seats[state].id))
    for (state, liege), relation in draft.relations.items():
        if relation == "vassal" and state != liege and state in seats and liege in seats:
            seats[state].add(Tag("oath", ref=seats[liege].id))
    draft.say("assumed", "Each steading is sworn to its capital, and a vassal's to its suzerain's.")
    if not draft.relations:
        return
    known = {state for state, _ in draft.relations}
    if strangers := [seat.state for state, seat in seats.items() if state not in known]:
        message = f"No relations are given for {some_of(strangers)}. Are the files of one map?"
        draft.say("worth a look", message)
    if count := _quarrel(draft, roads, [one for all in realms.values() for one in all], reach):
        message = "between near neighbours whose states are enemies, rivals or suspicious."
        draft.say("assumed", f"{counted(count, 'grudge')} (Enmity) {message}")


def _seat(draft: Draft, state: str, places: list[Place]) -> Place:
    named = fold(draft.capitals.get(state, ""))
    capitals = [place for place in places if "capital" in (place.features or ())]
    capitals += [place for place in places if fold(place.given_name) == named]
    if not capitals and len(places) > 1:
        message = f"it stands in for the capital of {shown(places[0].state)}, which is not here."
        draft.say("assumed", message, None, places[0])
    return (capitals or places)[0]


def _quarrel(draft: Draft, roads: Roads, places: list[Place], reach: float) -> int:
    pairs = []
    for place in places:
        near = takewhile(lambda found: found[1] <= reach, outward(roads.open, [place]))
        for other, distance, _ in islice(near, _LOOKED_AT):
            states = fold(place.state or ""), fold(other.state or "")
            relation = draft.relations.get(states)
            if relation in (*HOSTILE, "suspicion") and place is not other:
                # Those who can field troops choose first: villages can only raid.
                order = (relation not in HOSTILE, place.size == VILLAGE, distance)
                pairs.append((order, place, other, states))
    hates: Counter[Place] = Counter()
    hated: Counter[Place] = Counter()
    quarrels: Counter[tuple[str, str]] = Counter()
    for (mild, village, _), place, other, states in sorted(pairs, key=lambda pair: pair[0]):
        # Suspicion is one sore spot on a border, and a village steps in only if no town did.
        if (mild and (village or quarrels[states[::-1]])) or (
            (mild or village) and quarrels[states]
        ):
            continue
        if not hates[place] and hated[other] < MOST_ENEMIES:
            place.add(Tag("enmity", ref=other.id))
            hates[place] += 1
            hated[other] += 1
            quarrels[states] += 1
    return hates.total()
