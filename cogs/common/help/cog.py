"""/help: the next step for this person in this channel, and any term or command by name."""

from contextlib import suppress

from discord import app_commands
from msgspec import Struct

from cogs.common.help.cards import campaign_help, welcome
from cogs.common.help.topics import common_topics
from cogs.core.request import autocomplete
from cogs.core.request.context import CampaignContext, Context
from cogs.core.request.decorators import Cog, Command, command
from cogs.core.request.dispatcher import dispatcher_of
from cogs.core.request.options import option
from cogs.core.ui.card import text_card
from cogs.core.ui.i18n import ENGLISH, N_, _, translate, use_language
from rules.parsing.names import find, named, normalize
from rules.refusal import Refusal


class Topic(Struct, frozen=True):
    name: str
    text: str


async def topic_names(ctx: Context, typed: str) -> list[autocomplete.Suggestion]:
    campaign_ctx = await _campaign(ctx)
    terms, commands = _terms(ctx, campaign_ctx), _commands(ctx, campaign_ctx)
    named_so = autocomplete.matching([*(topic.name for topic in terms), *commands], typed)
    return list(dict.fromkeys([*named_so, *(topic.name for topic in _in_bold(terms, typed))]))


class Help(Cog):
    @command("What to do next, or what a term or command means.")
    async def help(
        self,
        ctx: Context,
        topic: str | None = option("A word from a card, a rule, or a command.", autocomplete=topic_names),
    ) -> None:
        campaign_ctx = await _campaign(ctx)
        if topic is not None:
            found = _find(ctx, campaign_ctx, topic)
            await ctx.send_private(text_card(found.text, title=found.name))
            return
        if campaign_ctx:
            card = campaign_help(await ctx.campaign(links=True))
        else:
            in_server = ctx.interaction.guild_id is not None
            own = [info for info in await ctx.visible_campaigns() if ctx.is_gm(info)] if in_server else []
            card = welcome(self.services.games.values(), own)
        if url := self.services.privacy_url:
            privacy = _("[Privacy policy](<{url}>) · /privacy export and /privacy delete", url=url)
        else:
            privacy = _("/privacy export shows what is kept about you, and /privacy delete removes it.")
        card.panels[0].lines += ["", privacy]
        await ctx.send_private(card)


async def _campaign(ctx: Context) -> CampaignContext | None:
    with suppress(Refusal):
        return await ctx.campaign()
    return None


def _terms(ctx: Context, campaign_ctx: CampaignContext | None) -> list[Topic]:
    """Return the topics of this channel's game or, where none is played, of every game. The common ones follow."""
    topics: list[Topic] = []
    for game in [campaign_ctx.game] if campaign_ctx else ctx.services.games.values():
        suffix = "" if campaign_ctx else f" ({translate(game.ruleset.title)})"
        renderer = campaign_ctx.renderer if campaign_ctx else game.renderer
        topics += [Topic(name + suffix, text) for name, text in renderer.topics().items()]
    return topics + [Topic(name, text) for name, text in common_topics().items()]


def _commands(ctx: Context, campaign_ctx: CampaignContext | None) -> dict[str, Command]:
    commands = dispatcher_of(ctx.interaction).commands(campaign_ctx.campaign.ruleset if campaign_ctx else None)
    return {f"/{name}": slash_command for name, slash_command in commands.items()}


def _describe(slash_command: Command) -> Topic:
    def option(parameter: app_commands.Parameter) -> str:
        name = f"**`{parameter.display_name}`**" if parameter.required else f"`{parameter.display_name}`"
        return f"- {name} {translate(parameter.description)}"

    name = f"/{slash_command.qualified_name}"
    lines = [f"{name} · {translate(slash_command.description)}", *map(option, slash_command.parameters)]
    return Topic(name, "\n".join(lines))


def _in_bold(topics: list[Topic], typed: str) -> list[Topic]:
    """Return the topics that set this word in bold, and then those that set a longer one in bold."""
    wanted, texts = normalize(typed), [(topic, normalize(topic.text)) for topic in topics]
    return [
        topic for pattern in (f"**{wanted}**", f"**{wanted}") for topic, text in texts if wanted and pattern in text
    ]


def find_term(terms: list[Topic], typed: str) -> Topic | None:
    """Find a topic by its name, by a code that it explains, such as the H of **hysterical (H)**, or by a word."""
    wanted = normalize(typed)
    coded = [topic for topic in terms if f"({wanted.strip('()')})**" in normalize(topic.text)]
    starting = [topic for topic in terms if normalize(topic.name).startswith(wanted)]
    inside = [topic for topic in terms if wanted in normalize(topic.name)]
    return named(terms, typed) or next(iter([*coded, *starting, *_in_bold(terms, typed), *inside]), None)


def _find(ctx: Context, campaign_ctx: CampaignContext | None, typed: str) -> Topic:
    """Find a term, or else a command. With a slash in front, only a command.

    The manual and the settings are in English, so the English word finds a translated term too.
    """
    terms, commands, wanted = _terms(ctx, campaign_ctx), _commands(ctx, campaign_ctx), normalize(typed)
    if not wanted.startswith("/"):
        if found := find_term(terms, typed):
            return found
        with use_language(ENGLISH):
            english = _terms(ctx, campaign_ctx)
        if found := find_term(english, typed):
            return terms[english.index(found)]
    words = f" {wanted.removeprefix('/')} "
    matches = [c for name, c in commands.items() if words in f" {name[1:]} "]
    if exact := commands.get(f"/{words.strip()}"):
        return _describe(exact)
    if len(matches) > 1:
        return Topic(
            f"/{words.strip()}", "\n".join(f"/{c.qualified_name} · {translate(c.description)}" for c in matches)
        )
    return _describe(matches[0]) if matches else find(terms, typed, N_("There is no topic called “{name}”."))
