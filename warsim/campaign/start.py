"""Starting a campaign: the world is copied into a new journal."""

import secrets
from pathlib import Path

from warsim.campaign.locate import place_journal
from warsim.engine.founding import founding_events
from warsim.engine.seasons import RULES_VERSION
from warsim.errors import Refusal
from warsim.formats.remarks import Remark
from warsim.formats.shipped import locate_world
from warsim.formats.world_file import read_world
from warsim.journal.journal import Journal

LARGEST_SEED = 2**53 - 1
"""Any program that reads JSON holds it exactly."""


def pick_seed(seed: int | None) -> int:
    if seed is None:
        return secrets.randbelow(1_000_000)
    if not 0 <= seed <= LARGEST_SEED:
        raise Refusal(f"A seed is a whole number from 0 to {LARGEST_SEED}.", "Try --seed 7.")
    return seed


def start(
    world: str | Path, journal: str | Path | None, seed: int | None
) -> tuple[Journal, tuple[Remark, ...]]:
    """Gives the open journal, and the reader's notes on the world file."""
    seed = pick_seed(seed)
    file = locate_world(str(world))
    reading = read_world(file)
    events = founding_events(reading.world, seed)
    path = place_journal(journal, file.name.partition(".")[0])
    return Journal.create(path, events, RULES_VERSION), reading.notes
