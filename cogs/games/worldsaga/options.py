"""What the options of /worldsaga say and offer, and which of its commands the GM's and players' screens list."""

from collections.abc import Callable

from msgspec.structs import replace

from cogs.core.request import autocomplete
from cogs.core.request.campaign_context import CampaignContext
from cogs.core.ui.i18n import N_
from cogs.core.ui.renderer import ScreenAction
from cogs.games.worldsaga import terms
from rules.games.worldsaga import recovery, valiant
from rules.games.worldsaga.tables import FROM_AN_ALLY, LOWERS, Recovery
from rules.model.campaign import Campaign, Character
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


def _would_help(action: Recovery) -> Callable[[Campaign, Character], bool]:
    """Make the test of whether an action would do anything for a character or, if allies give it, in their scene."""

    def offered(campaign: Campaign, character: Character) -> bool:
        near = campaign.members(character.scene) if action in FROM_AN_ALLY and character.scene else [character]
        return any(recovery.obstacle(c.sheet, campaign.settings, action) is None for c in campaign.living(near))

    return offered


def _recover(action: Recovery, *fields: str) -> ScreenAction:
    return ScreenAction(terms.RECOVERIES[action], "worldsaga recover", fields, {"action_": action}, _would_help(action))


def _can_act(campaign: Campaign, character: Character) -> bool:
    return bool(character.sheet.can_act)


def _can_calm(campaign: Campaign, character: Character) -> bool:
    """On the sheet of the one who is Losing Control, it would pass for a free way out."""
    return character.sheet.state == "steady" and _would_help("calm-ally")(campaign, character)


def _has_courage(campaign: Campaign, character: Character) -> bool:
    return bool(character.sheet.courage_left(campaign.settings))


def _may_be_valiant(campaign: Campaign, character: Character) -> bool:
    """Any Courage will do: to offer it only after a failure would give a GM's secret roll away."""
    return _has_courage(campaign, character) or bool(valiant.affordable(character.sheet, campaign.settings))


def _has_active_trauma(campaign: Campaign, character: Character) -> bool:
    return any(not held.suppressed for held in character.sheet.traumas)


def _owes(campaign: Campaign, character: Character) -> bool:
    return bool(character.owed)


GM_ACTIONS = (
    ScreenAction(N_("Deal Spiritual damage"), "worldsaga damage", ("amount", "who", "reason", "rolled")),
    ScreenAction(N_("Call for a Resolve test"), "worldsaga call", ("banes", "boons", "who", "reason", "secret")),
    _recover("restore", "amount", "who", "reason"),
    _recover("calm-ally", "who"),
    _recover("comfort-fears", "who", "amount", "reason"),
    _recover("assess-conviction", "who", "amount", "rolled"),
    ScreenAction(N_("Treat Trauma"), "worldsaga treat", ("character", "trauma", "failed"), offered=_has_active_trauma),
    ScreenAction(N_("Choose another Trauma"), "worldsaga choose", ("character", "trauma"), offered=_has_active_trauma),
    ScreenAction(N_("Roll a test for someone"), "worldsaga test", ("character", "target", "banes", "boons", "secret")),
    ScreenAction(
        N_("Valiant Action"), "worldsaga valiant", ("character", "action_", "rolled"), offered=_may_be_valiant
    ),
    ScreenAction(N_("Enter a result from the book"), "worldsaga check", ("character", "result"), offered=_owes),
    ScreenAction(N_("Set Courage, Fear or state"), "worldsaga edit", ("character", "current", "fear", "state", "lost")),
    ScreenAction(N_("Add or remove a Trauma"), "worldsaga edit", ("character", "add_trauma", "remove_trauma")),
    ScreenAction(N_("Prepare a threat"), "worldsaga prepare", ("name", "damage", "banes", "read_aloud", "notes")),
)
PLAYER_ACTIONS = (
    ScreenAction(
        N_("Roll a test"), "worldsaga test", ("target", "banes", "boons", "reason", "rolled"), offered=_can_act
    ),
    ScreenAction(N_("Valiant Action"), "worldsaga valiant", ("action_", "rolled"), offered=_may_be_valiant),
    replace(_recover("calm-ally", "who"), offered=_can_calm),
    _recover("assess-conviction", "amount", "rolled"),
    _recover("comfort-fears", "who", "amount"),
    _recover("share-spirit", "who", "amount", "rolled"),
    ScreenAction(N_("Treat Trauma"), "worldsaga treat", ("trauma", "failed"), offered=_has_active_trauma),
    ScreenAction(N_("Spend Courage"), "worldsaga spend", ("amount", "reason"), offered=_has_courage),
    ScreenAction(N_("Enter a result from the book"), "worldsaga check", ("result",), offered=_owes),
    ScreenAction(N_("Change Resolve or maximum Courage"), "worldsaga edit", ("resolve", "courage")),
)
