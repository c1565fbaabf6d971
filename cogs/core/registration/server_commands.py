"""Keeping each server's commands in step with the games that are played there."""

import asyncio
import logging
from collections.abc import Coroutine, Iterator, Mapping
from typing import Any

import aiohttp
import discord
from cachetools import TTLCache
from discord.ext import commands

from cogs.core.registration import api
from cogs.core.registration.definitions import CommandDefinition, Definitions
from cogs.core.ui.i18n import N_, _
from data.db.database import NotSaved
from data.records import registrations
from data.records.registrations import Registration
from data.store import Store

log = logging.getLogger(__name__)

PACE_SECONDS = 0.2
"""Between two servers in the queue. That takes a tenth of the 50 requests a second that Discord allows a bot."""
WAIT_SECONDS = 1.5
"""How long a caller waits. After a request that empties a rate limit, discord.py sleeps before it returns."""
SLOW_SECONDS = 120
"""When a request counts as held up. The limit of 200 new commands a day can hold one up for hours."""
RETRY_SECONDS = 60
LONGEST_RETRY_SECONDS = 15 * 60

_NOTHING = Registration()
_DELAYED = N_(
    "Discord has not yet accepted this game's commands for this server, so they may be missing when you type `/`. "
    "The campaign is saved, and I will keep trying."
)
_FORBIDDEN = N_(
    "Discord does not let me add this game's commands to this server. The campaign is saved. "
    "Someone with Manage Server can use **Add App** on my profile to add me again, and then use /help."
)


class ServerCommands:
    """Registers each server's own commands, and knows the ids by which to mention them.

    What a server was last sent is stored, so that nothing is sent twice. Servers that are behind wait in a queue.
    """

    def __init__(self, client: commands.AutoShardedBot, store: Store) -> None:
        self.definitions = Definitions(client)
        self.global_ids: dict[str, int] = {}
        """The id of each global command, by its full name."""
        self._client = client
        self._store = store
        self._registered: dict[int, Registration] = {}
        self._wanted: dict[int, list[CommandDefinition]] = {}
        self._queue: dict[int, None] = {}
        self._failed: set[int] = set()
        self._warnings: dict[int, str] = {}
        self._checked_lately: TTLCache[int, bool] = TTLCache(10_000, RETRY_SECONDS)
        self._worker: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[Any]] = set()

    async def start(self) -> None:
        """Queue the servers whose commands are out of date, those that played last first."""
        self._registered = await registrations.load_all(self._store.database)
        games = await registrations.games_by_server(self._store.database)
        for guild in games | dict.fromkeys(self._registered.keys() - games.keys()):
            try:
                self._wanted[guild] = await self.definitions.for_server(guild, games.get(guild, ()))
            except Exception:
                log.exception("The commands of server %d could not be built", guild)
            else:
                if not self._is_current(guild):
                    self._enqueue(guild)
        if self._queue:
            log.info("Servers whose commands will be brought up to date: %d", len(self._queue))

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def update(self, guild: int, *, verify: bool = False) -> None:
        """Register a server's commands if they have changed. `verify` asks Discord what it has, and not the database.

        Call it after adding or deleting a campaign, or changing a game's definition, while holding no campaign's lock.
        A slow request goes on in the background. It is never cancelled: if discord.py were sleeping through a global
        rate limit, that would block all of the bot's later requests.
        """
        self._client.tree.clear_commands(guild=discord.Object(guild))  # `prepare` adds them again, as they are now
        self._queue.pop(guild, None)
        await asyncio.wait([self.spawn(self._try_to_register(guild, verify))], timeout=WAIT_SECONDS)

    async def prepare(self, guild: int, command: str) -> None:
        """Get ready for a command that has just arrived from a server.

        A server that is behind skips the queue. /help is what people try when commands are missing, so it checks.
        """
        behind = guild in self._queue or guild in self._failed
        if (behind or (command == "help" and guild in self._registered)) and guild not in self._checked_lately:
            self._checked_lately[guild] = True
            self.spawn(self.update(guild, verify=not behind))
        tree, scope = self._client.tree, discord.Object(guild)
        if not tree.get_command(command) and not tree.get_command(command, guild=scope):
            for built in await self.definitions.commands(guild, await self._games(guild)):
                if not tree.get_command(built.name):
                    tree.add_command(built, guild=scope, override=True)

    def ids(self, guild: int | None) -> Mapping[str, int]:
        """Return the id of each command on a server by its full name, for mentions. It follows later changes."""
        return _Ids(self, guild) if guild else self.global_ids

    def own_ids(self, guild: int) -> Iterator[tuple[frozenset[str], int]]:
        """Yield the full names under each of a server's own commands, with their id."""
        ids = self._registered.get(guild, _NOTHING).ids
        return ((d.full_names, ids[d.payload["name"]]) for d in self._wanted.get(guild, ()) if d.payload["name"] in ids)

    def take_warning(self, guild: int) -> str | None:
        """Return what to tell a GM, once, if a failure has left the server without some of its commands."""
        if warning := self._warnings.pop(guild, None):
            known = self.ids(guild)
            if any(name not in known for definition in self._wanted.get(guild, ()) for name in definition.full_names):
                return _(warning)
        return None

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Run a task that `stop` cancels."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _try_to_register(self, guild: int, verify: bool) -> None:
        """Register a server's commands. Note any failure for its GMs, and queue another try."""
        async with self._store.lock(("commands", guild)):
            held_up = asyncio.get_running_loop().call_later(SLOW_SECONDS, self._fail, guild, _DELAYED)
            try:
                await self._register(guild, verify)
            except (discord.Forbidden, discord.NotFound):
                log.info("Discord refuses commands for server %d, which has probably removed the bot.", guild)
                self._fail(guild, _FORBIDDEN)  # the server's next interaction tries again
            except Exception as error:
                expected = isinstance(error, discord.HTTPException | aiohttp.ClientError | OSError | NotSaved)
                level = logging.WARNING if expected else logging.ERROR
                log.log(level, "Server %d did not get its commands (%r).", guild, error, exc_info=not expected)
                self._enqueue(guild, after=RETRY_SECONDS)
                self._fail(guild, _DELAYED)
            else:
                self._failed.discard(guild)
                self._warnings.pop(guild, None)
            finally:
                held_up.cancel()

    async def _register(self, guild: int, verify: bool) -> None:
        wanted = self._wanted[guild] = await self.definitions.for_server(guild, await self._games(guild))
        if self._is_current(guild) and not (verify and wanted):
            return
        payloads = [definition.payload for definition in wanted]
        try:
            registered = await api.fetch(self._client, guild) if verify else None
            if registered is None or not api.matches(registered, payloads):
                # If the answer is lost, nobody knows what Discord has.
                await self._save(guild, Registration("", self._registered.get(guild, _NOTHING).ids))
                registered = await api.replace(self._client, guild, payloads)
        except (discord.Forbidden, discord.NotFound):
            await self._save(guild, None)
            raise
        done = Registration(self.definitions.digest(wanted), api.ids_of(registered))
        await self._save(guild, done if wanted else None)

    async def _save(self, guild: int, registration: Registration | None) -> None:
        if registration is None:
            self._registered.pop(guild, None)
            await registrations.delete(self._store.database, guild)
        elif registration != self._registered.get(guild):
            await registrations.save(self._store.database, guild, registration)
            self._registered[guild] = registration

    async def _games(self, guild: int) -> set[str]:
        return {info.ruleset for info in (await self._store.server(guild)).campaigns.values()}

    def _is_current(self, guild: int) -> bool:
        wanted, registered = self._wanted[guild], self._registered.get(guild)
        return registered.digest == self.definitions.digest(wanted) if registered else not wanted

    def _fail(self, guild: int, warning: str) -> None:
        if guild not in self._failed:
            self._failed.add(guild)
            self._warnings[guild] = warning

    def _enqueue(self, guild: int, after: float = 0) -> None:
        self._queue.pop(guild, None)
        self._queue[guild] = None
        if self._worker is None or self._worker.done():
            self._worker = self.spawn(self._work(after))

    async def _work(self, delay: float) -> None:
        """Update the queued servers one at a time. Each failure in a row doubles the wait."""
        while self._queue:
            await asyncio.sleep(delay)
            if guild := next(iter(self._queue), None):
                await self.update(guild)
                failed = guild in self._queue
                delay = min(max(2 * delay, RETRY_SECONDS), LONGEST_RETRY_SECONDS) if failed else PACE_SECONDS


class _Ids(Mapping[str, int]):
    def __init__(self, server_commands: ServerCommands, guild: int) -> None:
        self._commands = server_commands
        self._guild = guild

    def __getitem__(self, name: str) -> int:
        own = (command_id for names, command_id in self._commands.own_ids(self._guild) if name in names)
        return next(own, None) or self._commands.global_ids[name]

    def __iter__(self) -> Iterator[str]:
        return iter(
            set(self._commands.global_ids).union(*(names for names, _id in self._commands.own_ids(self._guild)))
        )

    def __len__(self) -> int:
        return sum(1 for _name in self)
