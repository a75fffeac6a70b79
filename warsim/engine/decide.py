"""A commit's events follow from the world before it and its stored inputs alone."""

from collections.abc import Mapping
from typing import Any

from warsim.engine.seasons import play_season
from warsim.errors import Refusal
from warsim.events.event import Event
from warsim.world.world import World


def decide(
    world: World, what: str, take: int, inputs: Mapping[str, Any]
) -> tuple[list[Event], World]:
    if what == "season":
        return play_season(world, take=take)
    raise Refusal(f'These rules cannot decide a commit of the kind "{what}".')
