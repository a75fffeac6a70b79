"""Which Needs are met. Want and Surplus both go by this."""

from warsim.rules.survey import Survey
from warsim.rules.trade import open_partners
from warsim.world.steading import Steading
from warsim.world.tags import Tag


def unmet_needs(survey: Survey, steading: Steading) -> list[Tag]:
    needs = [tag for tag in steading.tags if tag.kind == "need" and tag.text]
    if not needs or steading.ghost:
        return []
    partners = [survey.world.steadings[id] for id in open_partners(survey, steading.id)]
    return [need for need in needs if not _met(need, steading, partners)]


def _met(need: Tag, steading: Steading, partners: list[Steading]) -> bool:
    goods = need.text or ""
    if steading.naming("resource", goods) or (partners and need.names("supplies")):
        return True
    return any(
        partner.id == need.source or partner.has("market") or partner.naming("resource", goods)
        for partner in partners
    )
