"""Running the bot until it is told to stop."""

import asyncio
import logging
import signal
import sys
from collections.abc import Coroutine
from typing import Any

import aiohttp
import discord

from bot.client import RULESETS, Dismay
from bot.settings import CannotStart, Settings
from data.store import Store

log = logging.getLogger(__name__)
GRACE_SECONDS = 8


def run(main: Coroutine[Any, Any, None]) -> None:
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import uvloop

        uvloop.run(main)


def stop_signal() -> asyncio.Event:
    """Set on SIGTERM and on Ctrl-C."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        else:
            loop.add_signal_handler(number, stop.set)
    return stop


async def serve(settings: Settings) -> None:
    stopping = asyncio.create_task(stop_signal().wait())
    store = await Store.open(settings.database, RULESETS)
    log.info("Campaigns are kept in %s", settings.database)
    try:
        async with Dismay(store) as bot:
            running = asyncio.create_task(_connect(bot, settings.token))
            await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
            await bot.road.drain(GRACE_SECONDS)
            if running.done():
                running.result()
            running.cancel()
    finally:
        stopping.cancel()
        await store.close()
    log.info("Stopped.")


async def _connect(bot: Dismay, token: str) -> None:
    rejected = "Discord rejected the token. Reset it in the developer portal, and set DISCORD_TOKEN to the new one."
    try:
        await bot.start(token)
    except discord.LoginFailure:
        raise CannotStart(rejected) from None
    except discord.ConnectionClosed as error:
        raise CannotStart(
            rejected if error.code == 4004 else f"Discord closed the connection: code {error.code}."
        ) from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise CannotStart(f"Discord could not be reached: {error}") from None
