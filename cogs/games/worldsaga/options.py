"""What the options of /worldsaga say and offer."""

from cogs.core.request import autocomplete
from cogs.core.request.campaign_context import CampaignContext
from cogs.games.worldsaga.terms import ACTION_TERMS, ACTIONS
from rules.games.worldsaga.tables import LOWERS
from rules.parsing.names import normalize

EDITS = {
    "current": "GM: the Courage that they have now.",
    "fear": "GM: how much Fear they have.",
    "state": "GM: whether they are in control of themselves.",
    "add_trauma": "GM: give them this Trauma.",
    "remove_trauma": "GM: take this Trauma off the sheet.",
    "lost": "GM: whether they are lost to a fourth Trauma.",
}
ADJUSTMENTS = {
    "banes": "Further Banes. Those from Fear are added for you.",
    "boons": "Boons. Each cancels a Bane.",
}
TRAUMA_CHOICES = {trauma.value: f"{trauma} (−1 {attribute.upper()})" for trauma, attribute in LOWERS.items()}
RECOVERIES = {action: f"{name}: {ACTION_TERMS[action]}" for action, name in ACTIONS.items()}


def _within_reach(campaign_ctx: CampaignContext) -> list[str]:
    """The caller's own characters, and the allies in their scenes."""
    own, scenes = (
        {c.id for c in campaign_ctx.playable_characters},
        {c.scene for c in campaign_ctx.playable_characters} - {None},
    )
    living = campaign_ctx.campaign.living(campaign_ctx.campaign.characters.values())
    return sorted((c.name for c in living if c.id in own or c.scene in scenes), key=normalize)


helpable = autocomplete.name_lists(_within_reach)
