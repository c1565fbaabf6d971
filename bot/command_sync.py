"""Registering the global commands, but only when Discord's list differs."""

import logging
from collections.abc import Iterable

from discord.ext import commands

from cogs.core.registration import api

log = logging.getLogger(__name__)

_GUILD_INSTALL = 0
_OTHER_DMS = 2
_ENTRY_POINT = 4
"""The type of the command that launches an application's Activity. Discord refuses a list that leaves it out."""


async def register_globally(client: commands.AutoShardedBot, wanted: Iterable[api.Command]) -> dict[str, int]:
    """Offer these commands on every server. Return the id of each by its full name."""
    payloads = [await api.payload_of(client.tree, command) for command in wanted]
    if not (client.application and client.application.user_integration_config):
        log.info("To let people add /roll to their accounts, tick User Install in the portal and restart.")
        payloads = [_without_user_installs(payload) for payload in payloads]
    registered = await api.fetch(client, None)
    entry_points = [command for command in registered if command["type"] == _ENTRY_POINT]
    if not api.matches(registered, payloads + entry_points, *api.GLOBAL_ONLY):
        registered = await api.replace(client, None, payloads + entry_points)
        log.info("Registered %d commands with Discord.", len(payloads))
    ids = api.ids_of(command for command in registered if command["type"] != _ENTRY_POINT)
    return {name: ids[payload["name"]] for payload in payloads for name in api.full_names(payload)}


def _without_user_installs(payload: api.Payload) -> api.Payload:
    """Discord refuses a command for user installs while the application has those turned off."""
    contexts = [context for context in payload["contexts"] if context != _OTHER_DMS]
    return payload | {"integration_types": [_GUILD_INSTALL], "contexts": contexts}
