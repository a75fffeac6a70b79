"""An event: a fact, what led to it, who chose it, and what it changed."""

from typing import ClassVar, Literal

from pydantic import BaseModel, ConfigDict

from warsim.events.changes import Change
from warsim.world.frozen import frozen

Chooser = Literal["autopilot", "gm", "order", "rule"]
""""rule" means that there was only one option."""


class Fact(BaseModel):
    """What happened, with the numbers and dice that the rule used. Ids and codes, never prose.

    Each subclass is one stored `kind`, and is listed in `warsim.events.facts`.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    kind: ClassVar[str]
    rule: ClassVar[str]


@frozen()
class Choice:
    question: str
    of: str
    """The id of whoever had the choice."""
    options: tuple[str, ...]
    picked: str
    by: Chooser
    reason: str | None = None
    chance: int | None = None
    """What the autopilot took to be its chance of winning, in thousandths."""
    roll: int | None = None
    """The autopilot's d100 for its temper; it acts on a roll of `needed` or less."""
    needed: int | None = None


@frozen()
class Spared:
    """A loss that a rule proposed, and that Safe or the GM's protection held back."""

    of: str
    what: str
    """A ladder's name, a tag's key, or a rule's id."""
    by: Literal["safe", "protected"]


@frozen()
class Booking:
    """The part of an event that evolve needs. Rebuilding a world reads no more than this."""

    id: str
    """Stamp, rule, subject and, after the first, an ordinal: "7.want.pigton", "7.aid.torsea.2"."""
    changes: tuple[Change, ...] = ()


@frozen(kw_only=True)
class Event(Booking):
    season: int
    fact: Fact
    about: tuple[str, ...]
    """Ids, the subject first."""
    causes: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()
    spared: tuple[Spared, ...] = ()

    @property
    def rule(self) -> str:
        return self.fact.rule

    @property
    def kind(self) -> str:
        return self.fact.kind

    @property
    def subject(self) -> str:
        return self.about[0]


def moment_of(event_id: str) -> tuple[int, int]:
    """The season and act of the commit that holds an event."""
    season, _, act = event_id.partition(".")[0].partition("+")
    return int(season), int(act or 0)
