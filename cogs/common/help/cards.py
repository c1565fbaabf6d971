"""What /help shows without a topic."""

from collections.abc import Iterable, Sequence

from cogs.core.request.context import CampaignContext
from cogs.core.ui.card import Card, text_card
from cogs.core.ui.i18n import _, or_list, translate
from cogs.core.ui.markdown import bold
from cogs.core.ui.party_card import waiting_lines
from cogs.core.ui.renderer import Game
from rules.model.campaign import CampaignInfo

MOST_LISTED = 8


def welcome(games: Iterable[Game], own: Sequence[CampaignInfo]) -> Card:
    """Draw the help for a channel with no campaign. `own` are those that the user runs elsewhere on the server."""
    if own:
        names = or_list(bold(info.name) for info in own[:MOST_LISTED])
        step = _(
            "**Next:** to play {campaigns} in this channel too, use /campaign use. To start a new campaign, use "
            "/campaign create.",
            campaigns=names,
        )
    else:
        step = _("**Next:** in a server's channel, the GM uses /campaign create and picks a game.")
    return text_card(
        _(
            "I keep track of fear and sanity in your game. I roll the dice, apply the consequences and show the "
            "arithmetic, and a GM can undo any roll."
        ),
        "",
        step,
        *(f"- **{translate(game.ruleset.title)}**: {translate(game.help.summary)}" for game in games),
        "",
        _("/roll rolls dice anywhere. To look up a word or a command, use /help with its `topic` option."),
        title="Dismay",
    )


def campaign_help(campaign_ctx: CampaignContext) -> Card:
    campaign, game_help = campaign_ctx.campaign, campaign_ctx.game.help
    if campaign_ctx.gm:
        role = _("{campaign} is played here, and you are its GM.", campaign=bold(campaign.info.name))
    else:
        role = _("{campaign} is played here, and you are a player.", campaign=bold(campaign.info.name))
    waiting = [
        f"{bold(character.name)} {line}"
        for character in campaign_ctx.playable_characters
        for line in waiting_lines(campaign, campaign_ctx.renderer, character, lambda channel: True)
    ]
    return text_card(
        role,
        translate(game_help.summary),
        "",
        _next_step(campaign_ctx),
        *waiting[:MOST_LISTED],
        "",
        translate(game_help.for_gms if campaign_ctx.gm else game_help.for_players),
        "",
        _(
            "To look up a command or any word on a card, use /help with its `topic` option. Anyone can /pause the "
            "scene anonymously."
        ),
        title=translate(campaign.ruleset.title),
        colour=campaign_ctx.renderer.colour,
    )


def _next_step(campaign_ctx: CampaignContext) -> str:
    campaign, scene, game = campaign_ctx.campaign, campaign_ctx.nearest_scene, campaign_ctx.campaign.ruleset.key
    if scene.id in campaign.pauses:
        return _("**Next:** the scene is paused, until a GM uses /scene resume.")
    if campaign_ctx.gm:
        members = campaign.living(campaign.members(scene.id))
        if not members:
            return _(
                "**Next:** have each player use /{game} create, or make their character with its `player` option.",
                game=game,
            )
        if any(character.owed for character in members):
            return _(
                "**Next:** some characters still have to roll. Wait for them, or press **Roll for the rest** in /gm."
            )
        if campaign.has_turn_effects(scene):
            return _("**Next:** open /gm to begin the next turn or end the scene.")
        return _("**Next:** open /gm and frighten the party.")
    character = campaign.active_for(campaign_ctx.ctx.person)
    if character is None or campaign.ruleset.lost(character.sheet):
        return _("**Next:** make a character with /{game} create.", game=game)
    name = bold(character.name)
    if character.owed:
        return _("**Next:** press **Roll** for {name}, on the GM's card or in /sheet.", name=name)
    if character.away:
        return _("**Next:** {name} is away. /away brings them back.", name=name)
    if character.scene is None:
        return _("**Next:** {name} is on the bench, until a GM uses /party unbench.", name=name)
    return _("**Next:** {name} has nothing to roll right now. Open /sheet to see what you can do.", name=name)
