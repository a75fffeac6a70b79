"""Which Needs are met. Want and Surplus both go by this."""

from warsim.rules.survey import Survey
from warsim.rules.trade import blockage
from warsim.world.steading import Steading
from warsim.world.tags import Tag


def unmet_needs(survey: Survey, steading: Steading) -> list[Tag]:
    unmet = []
    for tag in () if steading.ghost else steading.tags:
        if tag.kind == "need" and tag.text and not _met(survey, tag, steading):
            unmet.append(tag)
    return unmet


def _met(survey: Survey, need: Tag, steading: Steading) -> bool:
    goods, supplies = need.text or "", need.names("supplies")
    for id in survey.partners("trade", steading.id):
        partner = survey.world.steadings[id]
        sells = supplies or id == need.source or partner.has("market")
        if (sells or partner.naming("resource", goods)) and not blockage(survey, steading.id, id):
            return True
    return steading.naming("resource", goods) is not None


def hungry(survey: Survey) -> dict[str, list[Tag]]:
    """Each steading that has unmet Needs, with those Needs."""
    steadings = survey.world.steadings.items()
    return {id: needs for id, steading in steadings if (needs := unmet_needs(survey, steading))}
