"""Registering the global commands, but only when Discord's list differs."""

import asyncio
import logging
from collections.abc import Collection

import discord
from discord.ext import commands

from cogs.core.delivery.responder import UNDELIVERED
from cogs.core.registration import api
from cogs.core.registration.server_commands import RETRY_SECONDS, ServerCommands

log = logging.getLogger(__name__)

OTHER_PROCESSES_SECONDS = 6 * 60 * 60
"""How long the other processes of a sharded bot get to update their servers. It is enough for 100,000 each."""
_GUILD_INSTALL = 0
_OTHER_DMS = 2


class GlobalCommands:
    """The commands that every server has: all in the tree but the games'.

    Release 1.0.0 registered the games globally too. Those stay until every server has its own copy.
    """

    def __init__(
        self, client: commands.AutoShardedBot, servers: ServerCommands, game_commands: Collection[str]
    ) -> None:
        self._client = client
        self._servers = servers
        self._game_commands = set(game_commands)

    async def register(self, *, other_processes: bool) -> None:
        registered = await api.fetch(self._client, None)
        still_global = self._game_commands & api.ids_of(registered).keys()
        await self._sync(registered, without=self._game_commands - still_global)
        if not self._user_installable:
            log.info("To let people add /roll to their accounts, tick User Install in the portal and restart.")
        if still_global:
            self._servers.spawn(self._remove_games(OTHER_PROCESSES_SECONDS if other_processes else 0))

    async def _remove_games(self, delay: float) -> None:
        await asyncio.sleep(delay)
        while True:
            await self._servers.wait_until_current()
            try:
                return await self._sync(await api.fetch(self._client, None), without=self._game_commands)
            except UNDELIVERED as error:
                log.warning("The games' commands are still global (%r).", error)
                await asyncio.sleep(RETRY_SECONDS)

    async def _sync(self, registered: list[api.Payload], without: Collection[str]) -> None:
        found = self._client.tree.get_commands(type=discord.AppCommandType.chat_input)
        wanted = [await self._payload(command) for command in found if command.name not in without]
        if not api.matches(registered, wanted, *api.GLOBAL_ONLY):
            registered = await api.replace(self._client, None, wanted)
            log.info("Registered %d commands with Discord.", len(registered))
        ids = api.ids_of(registered)
        self._servers.global_ids.clear()
        self._servers.global_ids.update({name: ids[p["name"]] for p in wanted for name in api.full_names(p)})

    @property
    def _user_installable(self) -> bool:
        return bool(self._client.application and self._client.application.user_integration_config)

    async def _payload(self, command: api.Command) -> api.Payload:
        """Return a command's payload, without user installs unless the application has them on, as Discord needs."""
        payload = await api.payload_of(self._client.tree, command)
        if self._user_installable:
            return payload
        contexts = [context for context in payload["contexts"] if context != _OTHER_DMS]
        return payload | {"integration_types": [_GUILD_INSTALL], "contexts": contexts}
