"""A scene played at the table, put into the campaign."""

from collections.abc import Callable

from warsim.engine.hand.acts import Act
from warsim.rules.season import Season

SCENE_ACTS: dict[str, Callable[[Season, Act], object]] = {}
