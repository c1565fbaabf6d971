"""The Discord client: the store, the cogs and the road, put together."""

import logging
from collections.abc import Iterable, Sequence
from random import SystemRandom
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.registration import register
from cogs.common import COMMON
from cogs.games import GAMES
from cogs.kit.game_cog import GameCog
from cogs.kit.road import Road
from data.shards import Shards
from data.store import Store
from rules.dice import Dice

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
UNHEARD = ("socket_event_type", "app_command_completion")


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
        self.road = Road(self, store, [cog.game for cog in games], dice or FairDice())
        self._cogs_to_load = (*COMMON, *games)

    async def setup_hook(self) -> None:
        for cog in self._cogs_to_load:
            await self.add_cog(cog(self.road))
        self.road.commands.update(await register(self.tree))
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot to a server with this link: %s", invite)

    def dispatch(self, event: str, /, *arguments: Any, **keywords: Any) -> None:
        """Every command raises three events that nothing here needs: it reaches the road through the tree."""
        if arguments[0].type in CLICKS if event == "interaction" else event not in UNHEARD:
            super().dispatch(event, *arguments, **keywords)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.road.click(interaction)
