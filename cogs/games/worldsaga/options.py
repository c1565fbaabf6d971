"""What the options of /worldsaga say and offer."""

from cogs.core.request import autocomplete
from cogs.core.request.context import CampaignContext
from cogs.core.request.menus import MenuEntry, Place
from cogs.core.request.options import option
from cogs.games.worldsaga.terms import RECOVERIES
from rules.games.worldsaga import courage, valiant
from rules.games.worldsaga.tables import FROM_AN_ALLY, LOWERS, Recovery
from rules.model.campaign import Campaign, Character
from rules.parsing.names import normalize

TRAUMA_CHOICES = {trauma.value: f"{trauma} (−1 {attribute.upper()})" for trauma, attribute in LOWERS.items()}
RECOVERY_CHOICES = {
    "assess-conviction": "Assess Conviction: regain Courage after sleeping somewhere safe",
    "share-spirit": "Share Spirit: an ally restores Courage, over hours of safe rest together",
    "comfort-fears": "Comfort Fears: an ally removes Fear, in Journey mode",
    "calm-ally": "Calm Ally: an ally's successful Inspire ends Losing Control",
    "restore": "GM: restore Courage for any other reason, even in danger",
}


def _helpable_names(campaign_ctx: CampaignContext) -> list[str]:
    """List the user's own characters, and the allies in their scenes."""
    own = campaign_ctx.playable_characters
    ids, scenes = {c.id for c in own}, {c.scene for c in own} - {None}
    living = campaign_ctx.campaign.living(campaign_ctx.visible_characters)
    return sorted((c.name for c in living if c.id in ids or c.scene in scenes), key=normalize)


helpable = autocomplete.name_lists(_helpable_names)


def recovery_entry(place: Place, action: Recovery, fields: str) -> MenuEntry:
    """Offer a way to recover when it would help the character or, if allies give it, anyone in their scene."""

    def would_help(campaign: Campaign, character: Character) -> bool:
        if character.sheet.lost:
            return False
        if place is Place.SHEET and action == "calm-ally" and character.sheet.state != "steady":
            return False  # someone who is Losing Control would take it for a free way out
        near = campaign.members(character.scene) if action in FROM_AN_ALLY and character.scene else [character]
        return any(courage.obstacle(c.sheet, campaign.settings, action) is None for c in campaign.living(near))

    required = "who" if action in FROM_AN_ALLY else ""
    return MenuEntry(place, RECOVERIES[action], fields, {"action_": action}, would_help, required=required)


def can_act(campaign: Campaign, character: Character) -> bool:
    return bool(character.sheet.can_act) and not character.sheet.lost


def has_courage(campaign: Campaign, character: Character) -> bool:
    return bool(character.sheet.courage_left(campaign.settings)) and not character.sheet.lost


def may_be_valiant(campaign: Campaign, character: Character) -> bool:
    """Whether to offer a Valiant Action. To offer it only after a failure would give a GM's secret roll away."""
    affordable = not character.sheet.lost and valiant.affordable(character.sheet, campaign.settings)
    return has_courage(campaign, character) or bool(affordable)


def active_traumas(character: Character) -> list[str]:
    return [held.trauma.value for held in character.sheet.traumas if not held.suppressed]


def has_active_trauma(campaign: Campaign, character: Character) -> bool:
    return bool(active_traumas(character)) and not character.sheet.lost


BANES = option("Extra Banes. The bot adds those from Fear for you.", default=0)
BOONS = option("Boons. Each cancels a Bane.", default=0)
