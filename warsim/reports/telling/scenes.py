"""Sentences for scenes played at the table."""

from warsim.events.facts.scenes import Played
from warsim.reports.table.beats import beat_words
from warsim.reports.table.endings import ENDINGS, ending
from warsim.reports.telling.hand import because
from warsim.reports.telling.told import Told, reckons, says
from warsim.reports.words import sentences
from warsim.world.names import CAMPAIGN_ID

VERDICTS = {
    "held": "So the attack was called off",
    "fell": "So the gates were opened",
    None: "That settled nothing",
}


@says.of(*ENDINGS)
def _(told: Told, fact: Played) -> str:
    text = ending(fact)
    if fact.stakes:
        stake = f"Champions met for the fate of {told.who}{because(fact.because)}"
        return f"{stake} {text} {VERDICTS[fact.stakes.outcome]}."
    place = told.event.subject != CAMPAIGN_ID
    reason = f"It came about{because(fact.because)}" if fact.because else None
    return sentences(f"At {told.who}:" if place else None, text, reason)


@reckons.of(*ENDINGS)
def _(told: Told, fact: Played) -> str:
    return sentences(*map(beat_words, fact.beats))
