"""The heroes' deeds before a battle."""

from warsim.events.event import Fact
from warsim.world.boon import Boon


class DeedDone(Fact):
    kind = "deed"
    rule = "deeds"
    boon: Boon
    enemy: str
    because: str | None = None


class DeedLapsed(Fact):
    kind = "deed_lapsed"
    rule = "deeds"
    boon: Boon
