"""Track which servers have the bot, as far as this process can be sure."""

import asyncio
from collections import defaultdict
from email.utils import parsedate_to_datetime

import discord
from cachetools import TTLCache
from discord.ext import commands

from data.shards import shard_of

RECHECK_SECONDS = 24 * 60 * 60


class Membership(commands.Cog):
    """Follows the gateway's events, because discord.py's cache keeps a server that left between two sessions."""

    def __init__(self, client: commands.AutoShardedBot) -> None:
        self.changed = asyncio.Event()
        self.joined: set[int] = set()
        """The servers that the bot has joined since this was last emptied."""
        self._client = client
        self._guilds: dict[int, set[int]] = defaultdict(set)
        """For each shard, the servers that its current session has announced."""
        self._ready: set[int] = set()
        self._disconnected: set[int] = set()
        self._commands_only: TTLCache[int, bool] = TTLCache(100_000, RECHECK_SECONDS)

    def is_member(self, guild: int) -> bool | None:
        """Return None if the server's shard is another process's, or is not connected. An outage is no departure."""
        shard = shard_of(guild, self._client.shard_count or 1)
        if shard not in self._ready or shard in self._disconnected:
            return None
        cached = self._client.get_guild(guild)
        return cached is not None and (cached.unavailable or guild in self._guilds[shard])

    async def confirm_removal(self, guild: int) -> int | None:
        """Return Discord's Unix time if it denies access to the server's commands, and None if they are installed.

        A server can install the commands without the bot's member, and the gateway then says nothing of it.
        """
        if guild not in self._commands_only:
            try:
                await self._client.tree.fetch_commands(guild=discord.Object(guild))
            except (discord.Forbidden, discord.NotFound) as denial:
                return int(parsedate_to_datetime(denial.response.headers["Date"]).timestamp())
            self._commands_only[guild] = True
        return None

    @commands.Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        self._ready.discard(shard)
        self._disconnected.discard(shard)
        self._guilds[shard].clear()

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._ready.add(shard)
        self.changed.set()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._disconnected.add(shard)

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard: int) -> None:
        self._disconnected.discard(shard)
        self.changed.set()

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._guilds[guild.shard_id].add(guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)
        self.joined.add(guild.id)
        self.changed.set()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._guilds[guild.shard_id].discard(guild.id)
        self._commands_only.pop(guild.id, None)
        self.changed.set()
