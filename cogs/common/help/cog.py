"""/help: the next step for this person in this channel, and any term by name."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from msgspec import Struct

from cogs.common.help.topics import TOPICS
from cogs.core.request import autocomplete
from cogs.core.request.campaign_context import CampaignContext
from cogs.core.request.context import Context
from cogs.core.request.decorators import Cog, command
from cogs.core.ui.card import Card, text_card
from cogs.core.ui.markdown import bold
from cogs.core.ui.renderer import Game
from rules.parsing.names import find, normalize
from rules.refusal import Refusal


class Topic(Struct, frozen=True):
    name: str
    text: str


async def topic_names(ctx: Context, typed: str) -> list[autocomplete.Suggestion]:
    return autocomplete.matching([topic.name for topic in _topics(ctx, await _campaign_ctx(ctx))], typed)


class Help(Cog):
    @command(
        "What to do next, or what a term, table or ruling means.",
        autocomplete={"topic": topic_names},
        describe={"topic": "A term, table or ruling."},
    )
    async def help(self, ctx: Context, topic: str | None = None) -> None:
        campaign_ctx = await _campaign_ctx(ctx)
        if topic is not None:
            found = _find(_topics(ctx, campaign_ctx), topic)
            await ctx.send_private(text_card(found.text, title=found.name))
        else:
            await ctx.send_private(
                _campaign_help(campaign_ctx) if campaign_ctx else _welcome(self.services.games.values())
            )


async def _campaign_ctx(ctx: Context) -> CampaignContext | None:
    with suppress(Refusal):
        return await ctx.campaign()
    return None


def _topics(ctx: Context, campaign_ctx: CampaignContext | None) -> list[Topic]:
    """This channel's game's topics or, where none is played, every game's."""
    topics = dict(_game_topics(campaign_ctx.game)) if campaign_ctx else {}
    for game in () if campaign_ctx else ctx.services.games.values():
        topics |= {f"{name} ({game.ruleset.title})": text for name, text in _game_topics(game).items()}
    return [Topic(name, text) for name, text in (topics | TOPICS).items()]


def _find(topics: list[Topic], typed: str) -> Topic:
    """By name or prefix, or else by a word that one topic's name holds, or that its text sets in bold."""
    wanted = normalize(typed)
    if not any(normalize(topic.name).startswith(wanted) for topic in topics):
        inside = [topic for topic in topics if wanted in normalize(topic.name)]
        if mentioned := inside or [topic for topic in topics if f"**{wanted}" in topic.text.casefold()]:
            return mentioned[0]
    return find(topics, typed, "topic")


def _welcome(games: Iterable[Game]) -> Card:
    return text_card(
        "I keep track of fear and sanity: I roll, apply all that follows, show the arithmetic, and can undo it.",
        "",
        "**Next:** in a server's channel, the GM uses /campaign create and picks a game.",
        *(f"- **{game.ruleset.title}**: {game.help.summary}" for game in games),
        "",
        "/roll throws plain dice anywhere. Give /help a `topic` to have a term explained.",
        title="Dismay",
    )


def _campaign_help(campaign_ctx: CampaignContext) -> Card:
    campaign, game_help = campaign_ctx.campaign, campaign_ctx.game.help
    role = [game_help.for_gms, "- /undo takes the latest action back.", "- /party pin posts a live board."]
    return text_card(
        f"{bold(campaign.info.name)} plays here, and you are {'its GM' if campaign_ctx.gm else 'a player'}.",
        game_help.summary,
        "",
        f"**Next:** {_next_step(campaign_ctx)}",
        "",
        *(role if campaign_ctx.gm else [game_help.for_players]),
        "",
        "/sheet, /party show, /odds and /log show how things stand. Anyone can /pause the scene, unnamed.",
        "",
        "Give /help a `topic` to have it explained.",
        f"- **The rules**: {', '.join(_game_topics(campaign_ctx.game))}.",
        f"- **The bot**: {', '.join(TOPICS)}.",
        title=campaign.ruleset.title,
        colour=campaign_ctx.renderer.colour,
    )


def _next_step(campaign_ctx: CampaignContext) -> str:
    campaign, scene, key = campaign_ctx.campaign, campaign_ctx.nearest_scene, campaign_ctx.campaign.ruleset.key
    if scene.id in campaign.pauses:
        return "the scene is paused, until a GM uses /scene resume."
    if campaign_ctx.gm:
        members = campaign.living(campaign.members(scene.id))
        if not members:
            return f"have each player use /{key} create, or make their character with its `player` option."
        if any(character.owed for character in members):
            return "rolls are owed. Wait, press **Roll for the rest**, or nudge people with /call repost."
        if campaign.has_turn_effects(scene):
            return "/turn begins the next turn, and /scene end ends the danger."
        return "frighten them, with the first command below."
    character = campaign.active_for(campaign_ctx.ctx.person)
    if character is None or campaign.ruleset.lost(character.sheet):
        return f"make a character with /{key} create."
    if character.owed:
        return f"{bold(character.name)} owes a test. Press **Roll** on its card, or use /{key} check."
    if character.scene is None:
        return f"{bold(character.name)} is on the bench, until a GM uses /party unbench."
    return f"{bold(character.name)} owes nothing. When the GM calls for a test, press **Roll** on its card."


def _game_topics(game: Game) -> Mapping[str, str]:
    return game.help.topics() if callable(game.help.topics) else game.help.topics
