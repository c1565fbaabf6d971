"""Discord's routes for registering commands, and the payloads that they take.

`CommandTree.sync` can send only a whole scope of the tree, which cannot hold an Entry Point command, and
`fetch_commands` garbles contexts and leaves out translations. So these requests are made by hand.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import discord
from discord import app_commands
from discord.http import Route

Command = app_commands.Command[Any, ..., Any] | app_commands.Group
Payload = dict[str, Any]

_NESTING = (discord.AppCommandOptionType.subcommand.value, discord.AppCommandOptionType.subcommand_group.value)
_TRANSLATIONS = ("name_localizations", "description_localizations")
_COMPARED = (
    *("name", "description", "type", "options", "required", "choices", "value", "autocomplete"),
    *("min_value", "max_value", "min_length", "max_length", "channel_types", *_TRANSLATIONS),
)
GLOBAL_ONLY = ("contexts", "integration_types")
"""The fields that mean nothing in a server's own command."""


async def payload_of(tree: app_commands.CommandTree[Any], command: Command) -> Payload:
    """Return a command as Discord takes it, with its translations if the tree has a translator."""
    return await command.get_translated_payload(tree, tree.translator) if tree.translator else command.to_dict(tree)


async def fetch(client: discord.Client, guild: int | None) -> list[Payload]:
    """Return a server's own commands, or the global ones."""
    return list(await client.http.request(_route("GET", client, guild), params={"with_localizations": "true"}))


async def replace(client: discord.Client, guild: int | None, payloads: list[Payload]) -> list[Payload]:
    """Replace a server's own commands, or the global ones. Those that keep their names keep their ids."""
    return list(await client.http.request(_route("PUT", client, guild), json=payloads))


def matches(registered: list[Payload], wanted: list[Payload], *also: str) -> bool:
    """Whether Discord already has these commands, in any order. `also` names more fields to compare."""
    theirs, ours = ({p["name"]: _comparable(p, (*_COMPARED, *also)) for p in side} for side in (registered, wanted))
    return theirs == ours


def ids_of(registered: Iterable[Payload]) -> dict[str, int]:
    return {command["name"]: int(command["id"]) for command in registered}


def full_names(payload: Payload) -> Iterator[str]:
    """Yield the name of everything that can be run under a command, such as `campaign create`."""
    children = [option for option in payload.get("options", ()) if option["type"] in _NESTING]
    if not children:
        yield payload["name"]
    for child in children:
        yield from (f"{payload['name']} {name}" for name in full_names(child))


def _route(method: str, client: discord.Client, guild: int | None) -> Route:
    scope = "" if guild is None else "/guilds/{guild_id}"
    path = f"/applications/{{application_id}}{scope}/commands"
    return Route(method, path, application_id=client.application_id, guild_id=guild)


def _comparable(value: Any, fields: tuple[str, ...]) -> Any:
    """Drop the fields that Discord adds, and those that it leaves out when they are empty."""
    if isinstance(value, list):
        return [_comparable(item, fields) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key: item if key in _TRANSLATIONS else _comparable(item, fields)
        for key in fields
        if (item := value.get(key)) not in (None, [], {}) and item is not False
    }
