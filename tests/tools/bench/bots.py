"""Starting the bots that are measured."""

import gc
import shutil
from contextlib import asynccontextmanager

from data.backup.backups import Backups
from tests.support.loopback import Loopback
from tests.tools.bench.meter import Meter

DISMAY = "bot.cli.main:main"
IDLE = "tests.tools.bench.idle:main"
KEPT = 2048


@asynccontextmanager
async def started(discord, database, entry=DISMAY, *, backed_up=True):
    """Yield a running bot's Meter. An empty file stands for today's backup, which would fall into some round."""
    async with discord.launch(entry, env={"DISMAY_DATABASE": database}) as bot:
        await discord.ready(bot, patience=120)
        if backed_up:
            Backups(database).new_path("daily").touch()
        yield Meter(bot)
    shutil.rmtree(Backups(database).folder)


@asynccontextmanager
async def loopback(servers, *, keep=KEPT):
    """Its servers are hidden from the garbage collector, whose pauses would count as the bot's latency."""
    async with Loopback(servers, channels=3, keep=keep) as discord:
        gc.freeze()
        try:
            yield discord
        finally:
            gc.unfreeze()


@asynccontextmanager
async def hosted(servers, database, entry=DISMAY):
    """A bot with a loopback Discord of its own."""
    async with loopback(servers) as discord, started(discord, database, entry) as meter:
        yield discord, meter


async def subcommand(discord, database, *argv):
    """Run `dismay` with arguments, to its end. Like the bot, it can reach only the loopback server."""
    async with discord.launch(DISMAY, env={"DISMAY_DATABASE": database}, argv=argv) as process:
        if code := await process.wait(patience=300):
            raise RuntimeError(f"dismay {argv[0]} exited with {code}")
