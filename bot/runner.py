"""Running the bot until it is told to stop."""

import asyncio
import gc
import logging
import sys
from collections.abc import Coroutine
from typing import Any

import aiohttp
import discord

from bot.client import RULESETS, Dismay
from bot.maintenance import keep_backups, watch_departures
from bot.membership import Membership
from bot.settings import CannotStart, Settings
from bot.signals import stop_signal
from data.store import Store

log = logging.getLogger(__name__)
GRACE_SECONDS = 8
GC_ALLOCATIONS = 5000

REJECTED = (
    "Discord rejected the token. Reset it in the developer portal, "
    "and set DISCORD_TOKEN to the new one, in the environment or in .env."
)
CLOSINGS = {
    4004: REJECTED,
    4010: "Discord rejected the shards. Check DISMAY_SHARD_COUNT and DISMAY_SHARD_IDS.",
    4011: "Discord requires more shards for this many servers. Raise DISMAY_SHARD_COUNT, or leave it unset.",
}


def run(main: Coroutine[Any, Any, None]) -> None:
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import uvloop

        uvloop.run(main)


async def serve(settings: Settings) -> None:
    # What the imports made lives for good. And at its default pace the collector runs every few interactions,
    # through all those that are still waiting for their commit.
    gc.freeze()
    gc.set_threshold(GC_ALLOCATIONS, 2, 20)
    stopping = asyncio.create_task(stop_signal().wait())
    store = await Store.open(settings.database, RULESETS)
    log.info("Campaigns are kept in %s", settings.database)
    for name in settings.unknown:
        log.warning("%s is not a setting, and is ignored.", name)
    try:
        async with Dismay(store, shards=settings.shards) as bot:
            upkeep = map(asyncio.create_task, (keep_backups(store), watch_departures(store, Membership(bot))))
            running = asyncio.create_task(_connect(bot, settings.token))
            tasks = (running, stopping, *upkeep)
            try:
                await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
                await bot.dispatcher.drain(GRACE_SECONDS)
                if running.done():
                    running.result()
            finally:
                for task in tasks:
                    task.cancel()
                # discord.py swallows a cancellation that comes while it reconnects. Closing the client ends that.
                await bot.close()
                await asyncio.wait(tasks, timeout=GRACE_SECONDS)
    finally:
        await store.close()
    log.info("Stopped.")


async def _connect(bot: Dismay, token: str) -> None:
    try:
        await bot.start(token)
    except discord.LoginFailure:
        raise CannotStart(REJECTED) from None
    except discord.ConnectionClosed as error:
        raise CannotStart(CLOSINGS.get(error.code, f"Discord closed the connection: code {error.code}.")) from None
    except discord.HTTPException as error:
        raise CannotStart(REJECTED if error.status == 401 else f"Discord refused the start: {error}") from None
    except (discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise CannotStart(f"Discord could not be reached: {error}") from None
