"""The Discord client: it loads the cogs and hands interactions to the dispatcher."""

import logging
from collections.abc import Iterable, Sequence
from random import SystemRandom
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.command_sync import register_globally
from bot.games import GAMES, games_of
from bot.server_changes import ServerChanges
from bot.translator import Translator
from cogs.common.all_cogs import COMMON
from cogs.core.game_cog import GameCog
from cogs.core.registration.api import Command
from cogs.core.request.decorators import Cog
from cogs.core.request.dispatcher import Dispatcher
from cogs.core.request.services import Services
from cogs.games.system.cog import Systems
from data.shards import Shards
from data.store import Store
from rules.dice.base import Dice

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)
IN_DIRECT_MESSAGES = ("help", "privacy")
"""The commands that need no server. /roll declares its own contexts."""
GLOBAL: tuple[type[Cog], ...] = (*COMMON, Systems)
"""The cogs whose commands every server has."""
CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class FairDice(Dice):
    """Dice that use the system's randomness, so that no run of results foretells the next."""

    _random = SystemRandom()

    def roll(self, sides: int, cuts: Iterable[int] | None = None) -> int:
        return int(self._random.random() * sides) + 1  # one call to the system, where randint often takes two


class Tree(app_commands.CommandTree["Dismay"]):
    """Holds each game's commands once. discord.py falls back to them for a server's own command of the same name."""

    async def interaction_check(self, interaction: discord.Interaction["Dismay"], /) -> bool:
        if interaction.guild_id and interaction.data:
            await self.client.server_changes.catch_up(interaction)
            await self.client.services.commands.prepare(interaction.guild_id, str(interaction.data.get("name")))
        return True

    async def on_error(
        self, interaction: discord.Interaction["Dismay"], error: app_commands.AppCommandError, /
    ) -> None:
        """Answer a command that never reached its handler, as when Discord still offers an older version of it."""

        async def fail(_ctx: object) -> None:
            raise error

        ran = isinstance(error, app_commands.CommandInvokeError)
        if ran or interaction.type is discord.InteractionType.autocomplete:
            await super().on_error(interaction, error)
        else:
            await self.client.dispatcher.handle(interaction, "a command", fail, rate_limited=True)


class Dismay(commands.AutoShardedBot):
    def __init__(
        self,
        store: Store,
        *,
        dice: Dice | None = None,
        games: Sequence[type[GameCog]] = GAMES,
        shards: Shards | None = None,
        privacy_url: str | None = None,
        connector: aiohttp.BaseConnector | None = None,
    ) -> None:
        sharding: dict[str, Any] = {"shard_count": shards.count, "shard_ids": list(shards.ids)} if shards else {}
        super().__init__(
            **sharding,
            connector=connector,
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
        )
        self.services = Services(self, store, games_of(games), dice or FairDice())
        self.services.privacy_url = privacy_url
        self.dispatcher = Dispatcher(self.services)
        self.server_changes = ServerChanges(self.services)
        self._games = games

    async def setup_hook(self) -> None:
        await self.tree.set_translator(Translator())
        common = [command for cog in GLOBAL for command in await self._load(cog)]
        for command in common:
            if command.name in IN_DIRECT_MESSAGES:
                command.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True)
        servers = self.services.commands
        for cog in self._games:
            servers.definitions.add_fixed(cog.game.ruleset.key, await self._load(cog))
        await self.services.redraws.load()
        await self.add_cog(self.server_changes)
        await servers.start()
        servers.global_ids.update(await register_globally(self, common))
        if self.application and not self.services.privacy_url:
            self.services.privacy_url = self.application.privacy_policy_url
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot to a server with this link: %s", invite)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in CLICKS:
            await self.server_changes.catch_up(interaction)
            await self.dispatcher.handle_component(interaction)

    async def close(self) -> None:
        self.services.commands.stop()
        await super().close()

    async def _load(self, cog: type[Cog]) -> list[Command]:
        """Load a cog, and return the top-level commands that it added to the tree."""
        before = self.tree.get_commands()
        await self.add_cog(cog(self.dispatcher))
        return [c for c in self.tree.get_commands(type=discord.AppCommandType.chat_input) if c not in before]
