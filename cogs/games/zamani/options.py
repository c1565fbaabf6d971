"""What autocomplete offers. A player hears only of what their own characters have met."""

from cogs.core.request.autocomplete import Suggestion, from_campaign, with_hint
from cogs.core.request.campaign_context import CampaignContext
from rules.games.zamani import presence
from rules.games.zamani.sheet import Fear


def _met(campaign_ctx: CampaignContext) -> dict[str, Fear]:
    """Those present first."""
    campaign = campaign_ctx.campaign
    if campaign_ctx.gm:
        known = sorted(campaign.known.values(), key=lambda known: -known.version)
        present = {source.name: source.detail for source in campaign_ctx.nearest_scene.sources}
        return present | {source.name: source.detail for source in known if source.name not in present}
    return {
        source.name: source.detail
        for c in campaign_ctx.playable_characters
        for source in campaign.rule_context(c).sources
    }


@from_campaign
def sources(campaign_ctx: CampaignContext) -> list[Suggestion]:
    return [with_hint(name, f"{fear.kind}, strength {fear.strength}") for name, fear in _met(campaign_ctx).items()]


@from_campaign
def likenesses(campaign_ctx: CampaignContext) -> list[str]:
    held = (
        trait.like for character in campaign_ctx.playable_characters for trait in character.sheet.traits if trait.like
    )
    return list(dict.fromkeys([*held, *(fear.like for fear in _met(campaign_ctx).values())]))


@from_campaign
def present(campaign_ctx: CampaignContext) -> list[str]:
    campaign_ctx.require_gm()
    return [source.name for source in presence.dismissible(campaign_ctx.campaign, campaign_ctx.nearest_scene)]


@from_campaign
def on_sheets(campaign_ctx: CampaignContext) -> list[str]:
    campaign_ctx.require_gm()
    return list(
        dict.fromkeys(met.name for character in campaign_ctx.playable_characters for met in character.sheet.encounters)
    )
