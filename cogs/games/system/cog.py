"""/system, and all that lets the rest of the bot play a system from a file."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

import discord
from discord import app_commands
from msgspec import DecodeError

from cogs.core.request.attachments import read_upload
from cogs.core.request.command_forms import invoke
from cogs.core.request.context import CampaignContext, Context
from cogs.core.request.decorators import Cog, command, control
from cogs.core.request.dispatcher import Dispatcher
from cogs.core.request.options import option
from cogs.core.ui.card import Card, Panel
from cogs.core.ui.i18n import N_, _, translate
from cogs.core.ui.markdown import escape
from cogs.core.ui.renderer import Game
from cogs.games.system import registration
from cogs.games.system.choices import Choices
from cogs.games.system.handlers import SystemCommands
from cogs.games.system.help import help_for
from cogs.games.system.reading import read_system, require_small
from cogs.games.system.renderer import SystemRenderer
from cogs.games.system.replacing import preview, update_offer
from data.db.database import NotSaved
from data.records import notices
from rules.games.system.replacing import replace_file
from rules.games.system.ruleset import System
from rules.games.system.shipped import digest_of, newer_version, shipped_systems
from rules.model.campaign import Campaign
from rules.model.ruleset import FROM_FILE, Ruleset
from rules.refusal import Refusal

COMMAND_TAKEN = N_("The bot already has a command “{command}”. Change `command` in the file.")

log = logging.getLogger(__name__)

COMMANDS_ON_A_SERVER = 20


@lru_cache(maxsize=128)
def game_of(system: System) -> Game:
    return Game(system, SystemRenderer(system), help_for(system))


class Systems(Cog):
    """The /system commands. As the bot's `FileGames`, it also makes a game and its commands of each file."""

    system = app_commands.Group(name="system", description="Fear systems that are written as files.")

    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        self.commands_of = lru_cache(maxsize=128)(lambda system: SystemCommands(dispatcher, game_of(system)))
        choices = [app_commands.Choice(name=system.listing, value=system.key) for system in shipped_systems()]
        app_commands.choices(ruleset=choices)(self.download)
        dispatcher.add_controls(Choices())
        self.services.games.from_files = self
        self.services.commands.definitions.suppliers[FROM_FILE] = self._supply

    def game_of(self, ruleset: Ruleset) -> Game:
        return game_of(ruleset)

    async def read(self, file: discord.Attachment) -> System:
        require_small(file.size)
        system = await read_upload(self.services.worker, file, read_system)
        registration.require_fit([system])
        return system

    async def admit(self, guild: int, ruleset: Ruleset, replacing: int | None = None) -> None:
        assert isinstance(ruleset, System)
        if self.services.client.tree.get_command(ruleset.key):
            raise Refusal(COMMAND_TAKEN, command=ruleset.key)
        played = await self._played(guild, without=replacing)
        played[ruleset.key][ruleset] = None
        if len(played) > COMMANDS_ON_A_SERVER:
            raise Refusal(
                "A server can have {limit} commands from files. Delete a campaign, or use the `command` of another "
                "one.",
                limit=COMMANDS_ON_A_SERVER,
            )
        registration.require_fit(list(played[ruleset.key]))

    @command("Get a system's file, to read or to start your own from.", group=system)
    async def download(
        self,
        ctx: Context,
        ruleset: str | None = option("A system that comes with the bot. Leave empty for this campaign's."),
    ) -> None:
        shipped = {system.key: system for system in shipped_systems()}
        found = shipped[ruleset] if ruleset else _system(await ctx.campaign())
        advice = _(
            "Edit it in any text editor. Then attach it to /campaign create to start a new campaign, or to "
            "/system replace to change this one."
        )
        panel = Panel([advice, "", escape(translate(found.shown.credit))], translate(found.title))
        await ctx.send_private(Card([panel], files={f"{found.key}.toml": found.text.encode()}))

    @command(
        "GM: switch to another version of the system's file. Shows what would change, and asks first.", group=system
    )
    async def replace(
        self,
        ctx: Context,
        file: discord.Attachment | None = option(
            "Your new TOML file. Leave empty for the bot's newest version of the system."
        ),
    ) -> None:
        old = _system(await ctx.campaign(gm=True))
        new = await self.read(file) if file else newer_version(old)
        if new is None:
            raise Refusal(
                "The bot has no newer version of this campaign's file. To use one of your own, attach it as `file`."
            )
        async with ctx.store.lock(("founding", ctx.guild)):
            await self.admit(ctx.guild, new, replacing=(await ctx.campaign_info()).id)
            async with ctx.transaction(gm=True) as action:
                if _system(action) == new:
                    raise Refusal("The campaign already uses exactly this file.")
                replacement = replace_file(action.tx, new)
                ctx.confirm(preview(action.tx, new, game_of(new).renderer, replacement), _("Replace it"))

    @control("system-update", "/system replace")
    async def take_update(self, ctx: Context) -> None:
        await invoke(ctx, self.replace, {})

    async def offer_update(self, ctx: Context, campaign: Campaign) -> None:
        new = newer_version(campaign.ruleset)
        if new is None:
            return
        database, subject = ctx.store.database, digest_of(new)
        async with ctx.store.lock(("notice", campaign.id)):
            if not await notices.was_given(database, campaign.id, subject):
                await ctx.send_private(update_offer(campaign.id, new))
                with suppress(NotSaved):  # the GM is then told again
                    await notices.mark_given(database, campaign.id, subject)

    async def _supply(self, guild: int) -> Sequence[app_commands.Group]:
        return [registration.group_for(tuple(systems)) for systems in (await self._played(guild)).values()]

    async def _played(self, guild: int, without: int | None = None) -> dict[str, dict[System, None]]:
        """Return a server's different systems by their command, oldest first, without any that cannot be read."""
        store, played = self.services.store, defaultdict[str, dict[System, None]](dict)
        for number, info in sorted((await store.server(guild)).campaigns.items()):
            if info.ruleset != FROM_FILE or number == without:
                continue
            try:
                system = await store.ruleset_of(info)
            except (Refusal, DecodeError) as error:
                log.warning("Campaign %d gets no command, as its file cannot be read (%r).", number, error)
            else:
                assert isinstance(system, System)
                played[system.key][system] = None
        return played


def _system(campaign_ctx: CampaignContext) -> System:
    ruleset = campaign_ctx.campaign.ruleset
    if not isinstance(ruleset, System):
        raise Refusal(
            "{game} is built into the bot, and has no file. Give /system download a `ruleset` to get one to start "
            "from.",
            game=translate(ruleset.title),
        )
    return ruleset
