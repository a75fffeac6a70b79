"""Sentences for attacks, from the grudge to the truce."""

from warsim.events.facts import war
from warsim.reports.telling.battle import host_name, strength
from warsim.reports.telling.choices import REASONS
from warsim.reports.telling.land import lost, spared
from warsim.reports.telling.told import Told, reckons, says
from warsim.reports.words import count, sentences, series, spelled, step_word
from warsim.world.ladders import DEFENSES, SIZE

RESTRAINTS: dict[str, str] = {
    "ghost_town": "nobody is left there",
    "safe": "that place is Safe",
    "protected": "the GM protects the target",
    "has_home": "a force with a home is reached only through that home",
    "in_front": "the target belongs to a front that has portents to come",
    "truce": "a truce holds",
    "no_way": "no open road leads there",
    "too_far": "the march would destroy any force that it could send",
    "no_troops": "it has no troops, and a force cannot be raided",
    "better_target": "another of its enemies is easier prey",
}
ENDINGS: dict[str, str] = {
    "won": "in victory",
    "shared": "with another besieger's victory",
    "beaten": "in defeat",
    "destroyed": "with the loss of all its troops",
    "stalemate": "in a stalemate",
    "lifted": "with the siege lifted",
    "raided": "with the raiders safely home",
    "turned_back": "with the raiders turned back",
    "home_fell": "when the attackers' own home fell",
    "target_gone": "because nothing was left to attack",
    "attacker_gone": "because nobody was left to make it",
    "called_off": "before it had set out",
    "recalled": "when the GM called it back",
    "cut_off": "because the road was closed",
    "held_back": "because the GM would not have it",
    "peace": "in peace",
    "given_up": "when it was given up",  # What the players hear of the GM's two.
}


def restraint(state: str) -> str:
    """Why an Enmity led to no attack, from the state of its tag."""
    why, _, reason = state.partition(":")
    return RESTRAINTS.get(why) or REASONS.get(reason, "it chose to wait")


def sum_of(reckoning: war.Reckoning) -> str:
    ours, theirs = (
        f"{step_word(DEFENSES, n)} {n}" for n in (reckoning.defenses, reckoning.against)
    )
    gap = f" + size {reckoning.size_gap}" if reckoning.size_gap else ""
    verdict = "certain" if reckoning.certain else "a choice"
    if reckoning.margin > 0 and reckoning.sworn:
        verdict = "a choice only because an Oath binds them"
    return (
        f"{ours} - distance {reckoning.distance} ({count(reckoning.rations, 'ration')}) "
        f"against {theirs}{gap} is a margin of {reckoning.margin}: the attack is {verdict}."
    )


@says.of(war.AttackDeclared)
def _(told: Told, fact: war.AttackDeclared) -> str:
    target = told.the(fact.target)
    if fact.means == "muster":
        return f"{told.who} resolved to attack {target}, once a levy is drilled."
    deed = f"sent raiders against {target}" if fact.means == "raid" else f"made war on {target}"
    broken = any(tag.kind == "oath" for id in told.event.about for tag in told.lost_tags(id))
    oath = ", breaking the Oath between them" if broken else ""
    return f"{told.who} {deed}{told.shift()}{oath}."


@says.of(war.HeldBack)
def _(told: Told, fact: war.HeldBack) -> str:
    why = restraint(f"{fact.why}:{told.reason('attack')}")
    return f"{told.who} did not attack {told.the(fact.target)}: {why}."


@reckons.of(war.AttackDeclared)
def _(told: Told, fact: war.AttackDeclared) -> str:
    return "It was the GM's order." if fact.ordered else sum_of(fact.reckoning)


@reckons.of(war.HeldBack)
def _(told: Told, fact: war.HeldBack) -> str:
    return sum_of(fact.reckoning) if fact.reckoning else ""


@says.of(war.MusterMarched)
def _(told: Told, fact: war.MusterMarched) -> str:
    return f"{told.who}, its levy drilled, made war on {told.the(fact.target)}."


@says.of(war.AidSent)
def _(told: Told, fact: war.AidSent) -> str:
    return f"{told.who} kept its Oath, and sent Aid to {told.the(fact.ward)}{told.shift()}."


@says.of(war.AidRefused)
def _(told: Told, fact: war.AidRefused) -> str:
    why = REASONS.get(told.reason("aid") or "")
    return f"{told.who} sent no Aid to {told.the(fact.ward)}{f': {why}' if why else ''}."


@says.of(war.AidReturned)
def _(told: Told, fact: war.AidReturned) -> str:
    return f"{told.who} had its Aid back from {told.the(fact.ward)}{told.shift()}."


@says.of(war.Met)
def _(told: Told, fact: war.Met) -> str:
    other = told.the(fact.other)
    if len(fact.raiders) == 2:
        brawl = f"Raiders from {told.who}{told.shift()} and {other}{told.shift(fact.other)}"
        return sentences(f"{brawl} met on the road, and both limped home.", spared(told))
    if fact.raiders:
        army = other if fact.raiders[0] == told.event.subject else told.who
        return (
            f"Raiders from {told.the(fact.raiders[0])} met the troops of {army}, and turned back."
        )
    return f"{told.who} and {other} marched on each other."


@reckons.of(war.Met)
def _(told: Told, fact: war.Met) -> str:
    if not fact.defenses:
        return ""
    one, other = (step_word(DEFENSES, step) for step in fact.defenses)
    return f"{one} against {other}: each loses a step of Defenses, and a weaker side two."


@says.of(war.Raided)
def _(told: Told, fact: war.Raided) -> str:
    raider = told.the(fact.raider)
    if fact.driven_off:
        return told.pick(
            f"{told.who} drove off raiders from {raider}.",
            f"Raiders from {raider} found {told.who} ready for them, and left with nothing.",
            f"A watchman in {told.who} saw the torches, and the raiders from {raider} went home.",
            f"{told.who} chased a raiding party from {raider} back down the road.",
        )
    return told.pick(
        f"{told.who} was raided by {raider}.",
        f"Raiders from {raider} fell on {told.who}.",
        f"A band from {raider} came by night to {told.who}.",
        f"The barns of {told.who} were put to the torch by raiders from {raider}.",
        f"Cattle thieves from {raider} harried {told.who}.",
    )


@reckons.of(war.Raided)
def _(told: Told, fact: war.Raided) -> str:
    if fact.decreed:
        return "It was the GM's decree."
    ours, theirs = (f"{step_word(DEFENSES, n)} {n}" for n in (fact.defenses, fact.raider_defenses))
    aid = f" + Aid {fact.aid}" if fact.aid else ""
    return f"{ours}{aid} is {'' if fact.driven_off else 'not '}above the raider's {theirs}."


@says.of(war.Submitted)
def _(told: Told, fact: war.Submitted) -> str:
    host = host_name(told.names, fact.attackers)
    if not fact.defenders:
        return told.pick(
            f"{told.who} had nobody to put on a wall, and submitted to {host}.",
            f"{host} walked into {told.who}, which had no troops to stop it.",
        )
    return told.pick(
        f"{told.who} counted the spears of {host}, and opened its gates.",
        f"{told.who} submitted to {host} without a fight.",
        f"{told.who} took one look at {host}, and sent out its keys.",
        f"{told.who} made terms with {host} before a blow was struck.",
        f"{told.who} yielded to {host}, and spared its people a storming.",
        f"The elders of {told.who} met {host} at the gate, bareheaded.",
    )


@reckons.of(war.Submitted)
def _(told: Told, fact: war.Submitted) -> str:
    ours = strength(fact.defenders) if fact.defenders else "no unit, so it had to submit"
    levy = (
        "The step that it had lent to its levy will not come back." if told.closed_loans() else None
    )
    return sentences(f"The attackers were {strength(fact.attackers)}; it had {ours}.", levy)


def siege_losses(told: Told, fact: war.SiegeLosses, who: str) -> str:
    if fact.stance == "fight":
        how = told.pick("fought back", "took up what arms they had", "manned the barricades")
    else:
        how = told.pick("barred the doors and waited", "hid in the cellars", "lay low")
    price = f", but it cost them{told.shift()}" if told.shift() else ""
    return sentences(f"{who} {how}{price}.", lost(told), spared(told))


@says.of(war.SiegeLosses)
def _(told: Told, fact: war.SiegeLosses) -> str:
    return siege_losses(told, fact, f"The people of {told.who}")


@reckons.of(war.SiegeLosses)
def _(told: Told, fact: war.SiegeLosses) -> str:
    if fact.stance == "fight":
        return "Fighting back costs Defenses, and Prosperity too if that leaves Watch or less."
    return "Waiting costs Population, and a tag too if that leaves Shrinking or less."


@says.of(war.SiegeKept)
def _(told: Told, fact: war.SiegeKept) -> str:
    keeps = "settled in to besiege" if fact.stalemates == 1 else "kept up the siege of"
    return f"{told.who} {keeps} {told.the(fact.target)}."


@says.of(war.Fell)
def _(told: Told, fact: war.Fell) -> str:
    fate = "was overrun" if fact.how == "overrun" else "surrendered"
    return sentences(f"{told.who} {fate}{told.shift()}.", spared(told))


@reckons.of(war.Fell)
def _(told: Told, fact: war.Fell) -> str:
    price = "Each size lost costs a step of Prosperity."
    if fact.how == "overrun":
        return f"With its whole line at 0 HP it is a village in Exodus. {price}"
    if fact.levy_left is None:
        return "With no levy in the line, a surrender costs no size."
    marks = series(f"{hp} for a {SIZE.word(size)}" for size, hp in enumerate(fact.benchmarks, 2))
    levy = f"Its levy went from {fact.levy_brought} to {fact.levy_left} HP"
    return f"{levy}, and the benchmarks were {marks}. {price}"


@says.of(war.Plundered)
def _(told: Told, fact: war.Plundered) -> str:
    victor, gain = told.the(fact.victor), fact.steps_lost + len(fact.goods)
    spoils = f", and came away with {count(gain, 'Resource')}" if gain else ""
    if fact.steps_taken or fact.goods:
        return sentences(f"{victor} plundered {told.who}{told.shift()}{spoils}.", spared(told))
    return sentences(f"{victor} did not plunder {told.who}{spoils}.", spared(told))


@reckons.of(war.Plundered)
def _(told: Told, fact: war.Plundered) -> str:
    steps, tags = spelled(fact.steps_lost, "step"), spelled(len(fact.goods), "Resource tag")
    return f"The attack cost it {steps} of Prosperity and {tags}: a Resource for each."


@says.of(war.Captured)
def _(told: Told, fact: war.Captured) -> str:
    taken = f"to {told.the(fact.to)}" if fact.to else "for good"
    need = ", and now needs it" if told.gained_tags() else ""
    return f"{told.who} lost its {fact.goods} {taken}{need}."


@says.of(war.Sworn)
def _(told: Told, fact: war.Sworn) -> str:
    former = f", in place of {series(map(told.the, fact.former))}" if fact.former else ""
    return f"{told.who} swore an Oath to {told.the(fact.liege)}{former}."


@says.of(war.Aggrieved)
def _(told: Told, fact: war.Aggrieved) -> str:
    enmity = "has fresh cause for its" if fact.anew else "gained"
    over = "" if fact.over == told.event.subject else f", over {told.the(fact.over)}"
    return f"{told.who} {enmity} Enmity against {told.the(fact.against)}{over}."


@says.of(war.AttackEnded)
def _(told: Told, fact: war.AttackEnded) -> str:
    date = told.names.then.calendar.date
    return sentences(
        f"The attack by {told.who} on {told.the(fact.target)} ended {ENDINGS[fact.how]}.",
        None if fact.truce_until is None else f"A truce holds through {date(fact.truce_until)}.",
    )


@says.of(war.PeaceMade)
def _(told: Told, fact: war.PeaceMade) -> str:
    return f"{told.who} and {told.the(fact.other)} made peace."


@says.of(war.TruceEnded)
def _(told: Told, fact: war.TruceEnded) -> str:
    return f"The truce between {told.who} and {told.the(fact.other)} ran out."


@says.of(war.Forgotten)
def _(told: Told, fact: war.Forgotten) -> str:
    return f"With {told.who} gone, the Enmities and truces that named it ended."
