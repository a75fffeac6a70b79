"""The closed list of stored kinds. A journal can name one of these, and nothing else."""

from warsim.events.event import Fact
from warsim.events.facts import battle, campaign, deeds, hand, land, scenes, troops, war

FACTS: dict[str, type[Fact]] = {
    fact.kind: fact
    for module in (campaign, land, troops, war, battle, hand, deeds, scenes)
    for fact in vars(module).values()
    if isinstance(fact, type) and issubclass(fact, Fact) and fact is not Fact
}
