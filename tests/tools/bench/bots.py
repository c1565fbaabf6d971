"""Starting the bots that are measured."""

import gc
from contextlib import asynccontextmanager

from data.backup.backups import Backups
from tests.support.loopback import Loopback
from tests.support.loopback.host import DISMAY
from tests.tools.bench.meter import Meter

MESSAGES_KEPT = 2048
NO_LIMITS = {"DISMAY_ACTIONS_PER_MINUTE": 0, "DISMAY_STORAGE_MB": 0}
"""A refusal is cheap, so the limits would hide the cost of the work."""
FAIR_SHARE_ONLY = NO_LIMITS | {"DISMAY_ACTIONS_PER_MINUTE": 10**8}
"""A server can bring as many people as it likes, so only its share of the time holds it back."""


@asynccontextmanager
async def loopback(servers, *, channels=3, keep=MESSAGES_KEPT):
    """Start a loopback Discord. It does without full garbage collections, whose pauses would count as latency."""
    async with Loopback(servers, channels=channels, keep=keep) as discord:
        thresholds = gc.get_threshold()
        gc.set_threshold(*thresholds[:2], 10**9)
        try:
            yield discord
        finally:
            gc.set_threshold(*thresholds)


@asynccontextmanager
async def running(discord, database, entry=DISMAY, limits=NO_LIMITS):
    """Start a bot, and yield its Meter. An empty file stands for today's backup, which would fall into some round."""
    async with discord.launch(entry, env=limits | {"DISMAY_DATABASE": database}) as bot:
        await discord.ready(bot, patience=120)
        if entry.startswith((DISMAY, "tests.tools.bench.instrumented")):
            Backups(database).new_path("daily").touch()
        yield Meter(bot)
        if "Traceback" in bot.output:
            raise RuntimeError(f"The bot logged an error:\n{bot.output[bot.output.index('Traceback') :][:4000]}")
