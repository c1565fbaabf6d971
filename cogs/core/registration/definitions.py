"""Which commands a server should have, given the games that are played there."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from hashlib import sha256
from weakref import WeakKeyDictionary

from discord.ext import commands
from msgspec import Struct, json

from cogs.core.registration import api

CommandSupplier = Callable[[int], Awaitable[Sequence[api.Command]]]
"""Returns the top-level commands that a game needs on the server with this id."""


class CommandDefinition(Struct, frozen=True):
    """One top-level command, ready to be registered on a server."""

    payload: api.Payload
    digest: bytes
    full_names: frozenset[str]


class Definitions:
    def __init__(self, client: commands.AutoShardedBot) -> None:
        self.suppliers: dict[str, CommandSupplier] = {}
        """By the game's key. A game whose commands are built from data adds its own when its cog loads.

        It is asked about every server at each start, so it should return the same objects for the same data.
        """
        self._client = client
        self._cache: WeakKeyDictionary[api.Command, CommandDefinition] = WeakKeyDictionary()

    def add_fixed(self, game: str, fixed: Sequence[api.Command]) -> None:
        """Give a game the same commands on every server, unless it has a supplier of its own."""

        async def supply(_guild: int) -> Sequence[api.Command]:
            return fixed

        self.suppliers.setdefault(game, supply)

    async def commands(self, guild: int, games: Iterable[str]) -> list[api.Command]:
        """Return the games' commands, each name once and in order of name."""
        played = sorted(self.suppliers.keys() & games)
        found = {command.name: command for game in played for command in await self.suppliers[game](guild)}
        return [found[name] for name in sorted(found)]

    async def for_server(self, guild: int, games: Iterable[str]) -> list[CommandDefinition]:
        return [await self._define(command) for command in await self.commands(guild, games)]

    def digest(self, definitions: Iterable[CommandDefinition]) -> str:
        """Return a digest that changes with any command or translation, and if the host changes application."""
        application = str(self._client.application_id).encode()
        return sha256(b"".join([application, *(definition.digest for definition in definitions)])).hexdigest()[:32]

    async def _define(self, command: api.Command) -> CommandDefinition:
        if command not in self._cache:
            whole = await api.payload_of(self._client.tree, command)
            payload = {key: value for key, value in whole.items() if key not in (*api.GLOBAL_ONLY, "dm_permission")}
            digest = sha256(json.encode(payload, order="sorted", enc_hook=str)).digest()
            self._cache[command] = CommandDefinition(payload, digest, frozenset(api.full_names(payload)))
        return self._cache[command]
