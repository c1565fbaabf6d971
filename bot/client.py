"""The Discord client: it loads the cogs and hands interactions to the dispatcher."""

import logging
from collections.abc import Iterable, Sequence
from random import SystemRandom
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.command_sync import register
from bot.games import GAMES
from cogs.common import COMMON
from cogs.core.game_cog import GameCog
from cogs.core.request.dispatcher import Dispatcher
from cogs.core.request.services import Services
from data.shards import Shards
from data.store import Store
from rules.dice.base import Dice

log = logging.getLogger(__name__)

RULESETS = tuple(cog.game.ruleset for cog in GAMES)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
)
CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class FairDice(Dice):
    """From the system's randomness, so that no run of results foretells the next."""

    _random = SystemRandom()

    def roll(self, sides: int, cuts: Iterable[int] | None = None) -> int:
        return int(self._random.random() * sides) + 1  # one call to the system, where randint often takes two


class Dismay(commands.AutoShardedBot):
    def __init__(
        self,
        store: Store,
        *,
        dice: Dice | None = None,
        games: Sequence[type[GameCog]] = GAMES,
        shards: Shards | None = None,
    ) -> None:
        sharding: dict[str, Any] = {"shard_count": shards.count, "shard_ids": list(shards.ids)} if shards else {}
        super().__init__(
            **sharding,
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        )
        self.services = Services(self, store, [cog.game for cog in games], dice or FairDice())
        self.dispatcher = Dispatcher(self.services)
        self._cogs_to_load = (*COMMON, *games)

    async def setup_hook(self) -> None:
        for cog in self._cogs_to_load:
            await self.add_cog(cog(self.dispatcher))
        self.services.command_ids.update(await register(self.tree))
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot to a server with this link: %s", invite)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in CLICKS:
            await self.dispatcher.handle_component(interaction)
