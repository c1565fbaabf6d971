"""Telling Discord of our commands, but only when its list differs."""

import logging
from typing import Any

from discord import app_commands

log = logging.getLogger(__name__)

_COMPARED = (
    *("name", "description", "type", "options", "required", "choices", "value", "autocomplete"),
    *("min_value", "max_value", "min_length", "max_length", "channel_types", "contexts", "integration_types"),
)


async def register(tree: app_commands.CommandTree[Any]) -> dict[str, int]:
    """Returns the id by which to mention each command and subcommand."""
    # Not tree.fetch_commands(): discord.py's model of a command garbles its contexts and integration types.
    registered = await tree.client.http.get_global_commands(tree.client.application_id)
    ids = {command["name"]: int(command["id"]) for command in registered}
    theirs = {command["name"]: _essence(command) for command in registered}
    if theirs != {command.name: _essence(command.to_dict(tree)) for command in tree.get_commands()}:
        ids = {command.name: command.id for command in await tree.sync()}
        log.info("Registered %d commands with Discord.", len(ids))
    return {
        command.qualified_name: ids[command.qualified_name.partition(" ")[0]]
        for command in tree.walk_commands()
        if isinstance(command, app_commands.Command)
    }


def _essence(value: Any) -> Any:
    """Without the fields that Discord adds, and those that it leaves out when they are empty."""
    if isinstance(value, dict):
        kept = ((key, value.get(key)) for key in _COMPARED)
        return {key: _essence(item) for key, item in kept if item not in (None, []) and item is not False}
    return [_essence(item) for item in value] if isinstance(value, list) else value
