"""What the options of /worldsaga say and offer."""

from cogs.core.request import autocomplete
from cogs.core.request.campaign_context import CampaignContext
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
RECOVERY_CHOICES = {
    "assess-conviction": "Assess Conviction: regain Courage after sleeping somewhere safe",
    "share-spirit": "Share Spirit: an ally restores Courage, over hours of safe rest together",
    "comfort-fears": "Comfort Fears: an ally removes Fear, in Journey mode",
    "calm-ally": "Calm Ally: an ally's successful Inspire ends Losing Control",
    "restore": "GM: restore Courage for any other cause, even in danger",
}


def _helpable_names(campaign_ctx: CampaignContext) -> list[str]:
    """List the user's own characters, and the allies in their scenes."""
    own = campaign_ctx.playable_characters
    ids, scenes = {c.id for c in own}, {c.scene for c in own} - {None}
    living = campaign_ctx.campaign.living(campaign_ctx.visible_characters)
    return sorted((c.name for c in living if c.id in ids or c.scene in scenes), key=normalize)


helpable = autocomplete.name_lists(_helpable_names)
