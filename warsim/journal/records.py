"""The records of the history stream: commits, and the three moves of a timeline's head."""

from dataclasses import dataclass
from typing import Any, Literal

FORMAT_VERSION = 1
"""Raise it when an older warsim would misread a new record, and add a step to codec.UPGRADES."""

MAIN = "main"

What = Literal["world", "season", "gm", "battle"]


@dataclass(frozen=True, kw_only=True)
class Commit:
    """The world as written, a season, a change by the GM, or a step of a battle at the table."""

    kind: Literal["commit"] = "commit"
    n: int
    """Its position in the journal. Its events follow it."""
    timeline: str
    """Where it was made. Forks share it."""
    parent: int | None = None
    what: What
    season: int
    act: int
    take: int
    count: int
    format: int
    rules: int
    at: str
    """UTC, as in "2025-03-01T19:30:00Z"."""
    inputs: dict[str, Any]
    """The GM's command, answers and typed dice. The journal does not look inside."""

    def __hash__(self) -> int:
        return self.n

    @property
    def last(self) -> int:
        """The position of its last event."""
        return self.n + self.count


@dataclass(frozen=True, kw_only=True)
class Fork:
    kind: Literal["fork"] = "fork"
    n: int
    timeline: str
    source: str
    to: int
    """The position of the commit that is the head afterwards."""
    format: int
    at: str

    @property
    def last(self) -> int:
        return self.n


@dataclass(frozen=True, kw_only=True)
class Step:
    """An undo or a redo."""

    kind: Literal["undo", "redo"]
    n: int
    timeline: str
    steps: int
    to: int
    """The position of the commit that is the head afterwards."""
    format: int
    at: str

    @property
    def last(self) -> int:
        return self.n


Record = Commit | Fork | Step
