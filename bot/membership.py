"""Which servers the bot is in, as far as this process can be sure."""

import asyncio
from collections.abc import Callable
from typing import Any

from discord.ext import commands

from data.shards import shard_of


class Membership:
    """It follows the gateway's own events, since discord.py's cache keeps a server that left between two sessions.

    Discord lists a server that is down as unavailable, and so the bot is still in it.
    """

    def __init__(self, client: commands.AutoShardedBot) -> None:
        self.changed = asyncio.Event()
        self.joined: set[int] = set()
        """The servers that the bot has joined since this was last emptied."""
        self._client = client
        self._guilds: dict[int, set[int]] = {}
        self._online: set[int] = set()
        self._overhear("READY", self._ready)
        self._overhear("RESUMED", lambda data: self._connected(data["__shard_id__"]))
        self._overhear("GUILD_CREATE", self._guild_create)
        self._overhear("GUILD_DELETE", self._guild_delete)
        client.add_listener(self.on_shard_disconnect)

    def includes(self, guild: int) -> bool | None:
        """None if the server's shard is another process's, or is not connected."""
        shard = self._shard(guild)
        return guild in self._guilds[shard] if shard in self._online else None

    async def on_shard_disconnect(self, shard: int) -> None:
        self._online.discard(shard)

    def _ready(self, data: Any) -> None:
        shard = data["shard"][0]
        self._guilds[shard] = {int(guild["id"]) for guild in data["guilds"]}
        self._connected(shard)

    def _connected(self, shard: int) -> None:
        if shard in self._guilds:
            self._online.add(shard)
            self.changed.set()

    def _guild_create(self, data: Any) -> None:
        guild = int(data["id"])
        if guild not in (guilds := self._guilds.get(self._shard(guild), set())):
            guilds.add(guild)
            self.joined.add(guild)
            self.changed.set()

    def _guild_delete(self, data: Any) -> None:
        if not data.get("unavailable"):
            guild = int(data["id"])
            self._guilds.get(self._shard(guild), set()).discard(guild)
            self.changed.set()

    def _shard(self, guild: int) -> int:
        return shard_of(guild, self._client.shard_count or 1)

    def _overhear(self, event: str, listener: Callable[[Any], None]) -> None:
        parsers = self._client._connection.parsers
        parse = parsers[event]

        def both(data: Any) -> None:
            listener(data)
            parse(data)

        parsers[event] = both
