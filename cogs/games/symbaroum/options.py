"""The choices and autocomplete of Symbaroum's commands."""

from typing import get_args

from cogs.core.request import autocomplete
from cogs.core.request.campaign_context import CampaignContext
from cogs.core.request.context import Context
from cogs.core.ui.i18n import _
from cogs.core.ui.markdown import signed
from cogs.games.symbaroum.terms import EXAMPLES, RANGES, dismay
from rules.games.symbaroum.actions import InRange
from rules.games.symbaroum.tables import DEGREES, DISMAY, Attribute
from rules.parsing.names import named, normalize, truncate

ATTRIBUTE_CHOICES = {name: name.title() for name in get_args(Attribute)}
KIND_CHOICES = {"active": "Active: an attack or other action", "defense": "Defense", "resist": "Resistance"}
DEGREE_CHOICES = {
    name: truncate(f"{name.title()} ({signed(modifier)}): {EXAMPLES[name]}", 100) for name, modifier in DEGREES.items()
}
LEVEL_CHOICES = {level: f"{dismay(level)} ({signed(row.modifier)}): {RANGES[level]}" for level, row in DISMAY.items()}


def parse_range(campaign_ctx: CampaignContext, who: str) -> InRange:
    """Read names, "everyone" or "nobody". A character who is really called that comes first."""
    if not named(campaign_ctx.campaign.characters.values(), who):
        if normalize(who) in ("everyone", "@everyone", normalize(_("everyone"))):
            return "everyone"
        if normalize(who) in ("nobody", "no one", normalize(_("nobody"))):
            return ()
    return campaign_ctx.who(who)


async def range_lists(ctx: Context, typed: str) -> list[autocomplete.Suggestion]:
    """Suggest "everyone" and "nobody", and then lists of names."""
    words = autocomplete.matching([_("everyone"), _("nobody")], typed)
    return [*words, *await autocomplete.character_lists(ctx, typed)]


@autocomplete.from_campaign
def known_creatures(campaign_ctx: CampaignContext) -> list[autocomplete.Suggestion]:
    """Suggest to a GM the creatures that the campaign has met, newest first."""
    campaign_ctx.require_gm()
    newest_first = sorted(campaign_ctx.campaign.known.values(), key=lambda known: -known.version)
    return [autocomplete.with_hint(known.name, dismay(known.detail.level)) for known in newest_first]


@autocomplete.from_campaign
def present_creatures(campaign_ctx: CampaignContext) -> list[autocomplete.Suggestion]:
    """Suggest to a GM the auras of this channel's scene."""
    campaign_ctx.require_gm()
    return [autocomplete.with_hint(aura.name, dismay(aura.detail.level)) for aura in campaign_ctx.nearest_scene.sources]
