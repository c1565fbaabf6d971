"""The loopback Discord as a whole: its servers, its socket, and the bots launched against it."""

import asyncio
import socket

from aiohttp import web

from tests.support.loopback.commands import Commands
from tests.support.loopback.faults import Faults
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.messages import Messages, Recent
from tests.support.loopback.process import BotProcess
from tests.support.loopback.rate_limits import RateLimits
from tests.support.loopback.rest import Rest
from tests.support.loopback.seat import Seat
from tests.support.loopback.world import Guild


class Loopback:
    """An async context manager. In a long run, `keep` bounds the messages and interactions that are held.

    `delay` is the seconds to Discord and back, and can be changed at any time. `rate_limits` turns those on.
    """

    def __init__(self, guilds=1, *, channels=2, shards=1, keep=None, delay=0, rate_limits=False):
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.port = self._socket.getsockname()[1]
        self.shards = shards
        self.guilds = [Guild(number, channels) for number in range(guilds)]
        self.commands_only = []  # servers that have the commands and not the bot's member
        self.app_permissions = None  # what interactions say the bot may do, if not just what everyone may
        self.unknown_routes = set()
        self.requests = 0  # to the REST API
        self.limited_requests = 0  # those of them that count toward the 50 a second
        self.delay = delay
        self.rate_limits = RateLimits() if rate_limits else None
        self.faults = Faults()
        self.interactions = Recent(keep)
        self.messages = Messages(f"http://127.0.0.1:{self.port}", keep)
        self.commands = Commands(self.messages.attach)
        self.gateway = Gateway(f"ws://127.0.0.1:{self.port}/gateway", self.guilds, self.faults)

    async def __aenter__(self):
        app = web.Application(client_max_size=25 << 20)
        app.add_routes([web.get("/gateway", self.gateway.serve), *Rest(self).routes()])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.SockSite(self._runner, self._socket, backlog=1024).start()
        return self

    async def __aexit__(self, *_):
        await self.gateway.drop()
        await self._runner.cleanup()

    async def travel(self):
        """Wait for as long as it takes to get one way between Discord and the bot."""
        if self.delay:
            await asyncio.sleep(self.delay / 2)

    def seat(self, guild=0, member=0, channel=0):
        """Return a member in a channel, each by number. Member 0 owns the server and is its only administrator."""
        place = self.guilds[guild]
        return Seat(self, place.member(member), place.channels[channel])

    def launch(self, entry, **how):
        """Start a bot at its `module:function`. As an async context manager, it is stopped on exit."""
        return BotProcess(self.port, entry, **how)

    async def kick(self, guild):
        self.guilds.remove(guild)
        await self.gateway.dispatch(guild, "GUILD_DELETE", {"id": guild.id})

    async def invite(self, guild):
        self.guilds.append(guild)
        joined = {key: value for key, value in guild.payload.items() if key != "unavailable"}
        await self.gateway.dispatch(guild, "GUILD_CREATE", joined)

    async def outage(self, guild):
        """The server is down from now on, in new sessions too."""
        guild.down = True
        await self.gateway.dispatch(guild, "GUILD_DELETE", {"id": guild.id, "unavailable": True})

    async def ready(self, bot, shard_ids=None, patience=30):
        """Wait for the bot's shards and commands. discord.py starts its shards five seconds apart."""
        wanted = set(range(self.shards) if shard_ids is None else shard_ids)

        def online():
            return bool(self.commands.registered) and self.gateway.connected() >= wanted

        try:
            await self.until(lambda: online() or not bot.alive, patience)
        except TimeoutError:
            raise TimeoutError(f"The bot was not ready in {patience} s:\n{bot.output}") from None
        if not bot.alive:
            raise RuntimeError(f"The bot exited with {bot.returncode}:\n{bot.output}")

    @staticmethod
    async def until(condition, patience=10):
        """Wait for something that is not an answer, such as an edit, and return the condition's value."""
        async with asyncio.timeout(patience):
            while True:
                if value := condition():
                    return value
                await asyncio.sleep(0.01)
