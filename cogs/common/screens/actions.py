"""What the screens offer in every game, beside the game's own actions."""

from zlib import crc32

from msgspec.structs import replace

from cogs.core.request.campaign_context import CampaignContext
from cogs.core.ui.i18n import N_
from cogs.core.ui.renderer import ScreenAction
from rules.model.campaign import Campaign, Character


def _owes(campaign: Campaign, character: Character) -> bool:
    return bool(character.owed)


def _is_benched(campaign: Campaign, character: Character) -> bool:
    return character.scene is None


def _has_notes(campaign: Campaign, character: Character) -> bool:
    return bool(character.notes)


NEXT_TURN = ScreenAction(N_("Next turn"), "turn")
RESUME = ScreenAction(N_("Resume"), "scene resume")
UNDO = ScreenAction(N_("Undo"), "undo")
END_SCENE = ScreenAction(N_("End the scene"), "scene end")
ROLL_FOR_THE_REST = ScreenAction(N_("Roll for the rest"), "call roll", offered=_owes)
PAUSE = ScreenAction(N_("Pause the scene, unnamed"), "pause")
ODDS = ScreenAction(N_("Odds"), "odds")

GM_MENU = (
    ScreenAction(N_("Roll for someone"), "call roll", ("who",), offered=_owes),
    ScreenAction(N_("Excuse someone"), "call excuse", ("who",), offered=_owes),
    ScreenAction(N_("Post the open call again"), "call repost", offered=_owes),
    ScreenAction(N_("Change a call's deadline"), "call deadline", ("within", "number"), offered=_owes),
    ScreenAction(N_("Cancel the open call"), "call cancel", offered=_owes),
    ScreenAction(N_("Correct the last call's difficulty"), "call correct"),
    ScreenAction(N_("Take back one roll or action"), "undo", ("entry",)),
    ScreenAction(N_("Whisper to someone"), "whisper", ("who", "text")),
    ScreenAction(
        N_("Reveal a hidden threat"),
        "reveal",
        ("threat",),
        offered=lambda campaign, character: any(known.hidden for known in campaign.known.values()),
    ),
    ScreenAction(N_("Let time pass"), "time", ("amount",)),
    ScreenAction(N_("Rest"), "rest", ("nights", "who")),
    ScreenAction(N_("Bring someone into the scene"), "party unbench", ("who",), offered=_is_benched),
    ScreenAction(N_("Send someone to the bench"), "party bench", ("who",)),
    ScreenAction(
        N_("Add a condition or note"), "character note", ("who", "name", "text", "gms_only", "until_scene_ends")
    ),
    ScreenAction(N_("Remove a condition or note"), "character remove-note", ("name", "who"), offered=_has_notes),
    ScreenAction(N_("Mark a player as away, or back"), "away", ("character",)),
    ScreenAction(N_("Open a character's sheet"), "sheet", ("character",)),
    ScreenAction(N_("Open the bestiary"), "bestiary"),
    ScreenAction(N_("Post the live board"), "party pin"),
    ScreenAction(N_("Read the log"), "log"),
    ScreenAction(N_("Recap the evening"), "recap"),
)
PLAYER_MENU = (
    ScreenAction(N_("Read this character's log"), "log"),
    ScreenAction(
        N_("I am away"), "away", values={"back": False}, offered=lambda campaign, character: not character.away
    ),
    ScreenAction(N_("I am back"), "away", values={"back": True}, offered=lambda campaign, character: character.away),
    PAUSE,
)


def roll(campaign: Campaign) -> ScreenAction:
    """Return the action that rolls a character's oldest owed check."""
    return ScreenAction(N_("Roll"), f"{campaign.ruleset.key} check", rolls_owed=True)


def roll_with_modifier(campaign: Campaign, character: Character) -> ScreenAction:
    """Return the action that rolls the character's oldest owed check with whatever adjusts that kind of check."""
    fields = character.owed[0].check.adjustments if character.owed else ()
    return replace(roll(campaign), label=N_("Roll with a modifier"), fields=(*fields[:4], "secret"))


def stamp_of(action: ScreenAction, campaign: Campaign, channel: int | None, character: int) -> int:
    """Return a checksum of what an action is about, or 0 if its form says it all.

    A control carries it, and does nothing once it differs.
    """
    scene = campaign.nearest_scene(channel)
    about: object
    if action is UNDO:
        about = campaign.entries
    elif character and action.rolls_owed and character in campaign.characters:
        about = [owed.call for owed in campaign.characters[character].owed]
    elif not character and (action.rolls_owed or not action.fields):
        about = scene.id, scene.version, campaign.pauses.get(scene.id), sorted(campaign.open_calls())
    else:
        return 0
    return crc32(repr(about).encode())


def key_of(action: ScreenAction) -> int:
    """Return the number that stands for an action in a control's id, whatever its place in a menu.

    The label alone will not do, as a system's file may call its own action "Rest".
    """
    return crc32(f"{action.command} {action.label}".encode())


def all_actions(campaign_ctx: CampaignContext, character: Character | None) -> list[ScreenAction]:
    """List every action of a character's screen or, without one, of the GM's."""
    game = campaign_ctx.game
    if character:
        rolls = [roll(campaign_ctx.campaign), roll_with_modifier(campaign_ctx.campaign, character)]
        return [*game.player_actions, *PLAYER_MENU, ODDS, *rolls]
    return [*game.gm_actions, *GM_MENU, NEXT_TURN, RESUME, UNDO, END_SCENE, ROLL_FOR_THE_REST]
