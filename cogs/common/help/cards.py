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
            "**Next:** /campaign use plays {campaigns} in this channel too. /campaign create starts another.",
            campaigns=names,
        )
    else:
        step = _("**Next:** in a server's channel, the GM uses /campaign create and picks a game.")
    return text_card(
        _("I keep track of fear and sanity: I roll, apply all that follows, show the arithmetic, and can undo it."),
        "",
        step,
        *(f"- **{translate(game.ruleset.title)}**: {translate(game.help.summary)}" for game in games),
        "",
        _("/roll rolls dice anywhere. Give /help a `topic` to have a term or a command explained."),
        title="Dismay",
    )


def campaign_help(campaign_ctx: CampaignContext) -> Card:
    campaign, game_help = campaign_ctx.campaign, campaign_ctx.game.help
    if campaign_ctx.gm:
        role = _("{campaign} plays here, and you are its GM.", campaign=bold(campaign.info.name))
    else:
        role = _("{campaign} plays here, and you are a player.", campaign=bold(campaign.info.name))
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
            "Give /help a `topic` to have any word on a card, or any command, explained. Anyone can /pause the scene, "
            "unnamed."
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
            return _("**Next:** rolls are owed. Wait for them, or roll for the rest in /gm.")
        if campaign.has_turn_effects(scene):
            return _("**Next:** begin the next turn, or end the scene, in /gm.")
        return _("**Next:** frighten them, from /gm.")
    character = campaign.active_for(campaign_ctx.ctx.person)
    if character is None or campaign.ruleset.lost(character.sheet):
        return _("**Next:** make a character with /{game} create.", game=game)
    name = bold(character.name)
    if character.owed:
        return _("**Next:** {name} owes a roll. Press **Roll** on its card, or in /sheet.", name=name)
    if character.away:
        return _("**Next:** {name} is away. /away brings them back.", name=name)
    if character.scene is None:
        return _("**Next:** {name} is on the bench, until a GM uses /party unbench.", name=name)
    return _("**Next:** {name} owes nothing. /sheet has all that you can do.", name=name)
