"""A battle, a raid or a submission, with all that came of it, as one paragraph."""

from warsim.events.facts import war
from warsim.events.facts.battle import Battle
from warsim.reports.stories import Story
from warsim.reports.telling.sentence import opening, sentence
from warsim.reports.telling.war import siege_losses
from warsim.reports.words import a, sentences, series, step_word
from warsim.world.ladders import DEFENSES, DIRT, EXODUS, POPULATION, PROSPERITY, SIZE
from warsim.world.steading import Steading


def account(story: Story) -> str:
    raid = isinstance(story.lead.event.fact, war.Raided)
    return sentences(
        sentence(story.lead),
        _allies(story),
        *(
            siege_losses(told, fact, "Its people" if raid else f"Inside, the people of {told.who}")
            for told, fact in story.all(war.SiegeLosses)
        ),
        _fate(story),
        *_spoils(story),
        _grudges(story),
        *_losses(story),
        *(sentence(told) for told, _ in story.all(war.SiegeKept)),
        *(
            opening(f"{told.who} lifted the siege.")
            for told, fact in story.all(war.AttackEnded)
            if fact.how == "lifted"
        ),
    )


def _allies(story: Story) -> str:
    sent, fact = series(told.who for told, _ in story.all(war.AidSent)), story.lead.event.fact
    if not sent or isinstance(fact, war.Submitted):
        return ""
    if getattr(fact, "driven_off", False) or getattr(fact, "result", "") in HELD:
        return f"{sent} had sent help."
    return story.lead.pick(f"Help from {sent} was not enough.", f"{sent} had sent help, in vain.")


HELD = ("defender", "stalemate")


def _fate(story: Story) -> str:
    """What a beaten steading is now, all told."""
    lead = story.lead
    id = lead.event.subject
    was = lead.was.get(id)
    if not isinstance(was, Steading) or not (
        story.all(war.Fell) or isinstance(lead.event.fact, war.Submitted)
    ):
        return ""
    *_, now = (one for told in story.events if isinstance(one := told.now.get(id), Steading))
    words = []
    if now.prosperity < was.prosperity:
        words.append(
            "Dirt poor" if now.prosperity == DIRT else step_word(PROSPERITY, now.prosperity)
        )
    if now.own_size < was.own_size:
        words = [a(" ".join([*words, SIZE.word(now.size)]))]
    elif words == ["Moderate"] or words == ["Wealthy"]:
        words = [f"only {words[0]}"]
    if now.population < was.population:
        words.append(
            "in Exodus" if now.population == EXODUS else step_word(POPULATION, now.population)
        )
    words += [f"sworn to {told.the(fact.liege)}" for told, fact in story.all(war.Sworn)]
    if not words:
        return ""
    if any(fact.steps_taken for _, fact in story.all(war.Plundered)):
        return lead.pick(
            f"The victors plundered it, and it is now {series(words)}.",
            f"The victors took what they could carry, and left it {series(words)}.",
            f"After the looting it is {series(words)}.",
        )
    return f"It is now {series(words)}."


def _spoils(story: Story) -> list[str]:
    return [
        f"{told.the(fact.to)} has taken its {fact.goods}."
        if fact.to
        else f"It has lost its {fact.goods}."
        for told, fact in story.all(war.Captured)
    ]


def _losses(story: Story) -> list[str]:
    """Steps that a battle cost those who did not fall in it. Lost Aid is too small a part."""
    told = story.lead
    if not isinstance(told.event.fact, Battle):
        return []
    unsaid = {one.event.subject for one, _ in story.all(war.Fell)}
    unsaid |= {one.of for one in told.closed_loans() if one.was and one.was.purpose == "aid"}
    losses = []
    for id, was in sorted(told.was.items()):
        now = told.now[id]
        if isinstance(was, Steading) and isinstance(now, Steading) and id not in unsaid:
            words = [
                a(SIZE.word(now.own_size)) if ladder is SIZE else step_word(ladder, now.own(ladder))
                for ladder in (SIZE, POPULATION, DEFENSES)
                if now.own(ladder) < was.own(ladder)
            ]
            if words:
                losses.append(
                    f"The troops that it lost bring {told.the(id)} down to {series(words)}."
                )
    return losses


def _grudges(story: Story) -> str:
    wronged = [(told, fact) for told, fact in story.all(war.Aggrieved) if not fact.anew]
    if lieges := [told.who for told, fact in wronged if fact.over != told.event.subject]:
        old = "its old liege" if len(lieges) == 1 else "its old lieges"
        return story.lead.pick(
            f"{series(lieges)}, {old}, will not forget.",
            f"{series(lieges)} had its Oath, and will want revenge.",
            f"That is an insult to {series(lieges)}, {old}.",
        )
    for told, fact in wronged[:1]:
        if any(story.all(war.Sworn)):
            return told.pick("It swore through its teeth.", "It will rebel if it can.")
        enemy = told.the(fact.against)
        return opening(
            told.pick(f"{told.who} now counts {enemy} an enemy.", f"{told.who} will remember.")
        )
    return ""
