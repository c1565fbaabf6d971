"""Run the bot until it is told to stop."""

import asyncio
import gc
import logging
import ssl
import sys
from collections.abc import Coroutine
from typing import Any

import aiohttp
import certifi
import discord

from bot.client import Dismay, FairDice
from bot.games import RULESETS
from bot.maintenance import keep_backups, watch_departures
from bot.membership import Membership
from bot.settings import GET_A_NEW_TOKEN, CannotStart, Settings
from bot.signals import stop_signal
from bot.voice_channels import tolerate_missing_audio_settings
from cogs.core.ui.i18n import languages
from data.backup.backups import Backups
from data.cleanup.restoring import repeat_deletions
from data.db.files import Unusable
from data.records.codec import codec_of
from data.store import Store
from rules.dice.formula import parse_formula

log = logging.getLogger(__name__)
GRACE_SECONDS = 8

REJECTED = f"Discord rejected the token. {GET_A_NEW_TOKEN}"
UNTRUSTED = (
    "Discord's certificate could not be verified. Check this computer's date and time. If your network or antivirus "
    "inspects secure connections, use another network, or set SSL_CERT_FILE to the file of its certificate."
)
CLOSE_ADVICE = {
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
    _warm_up()
    stopping = asyncio.create_task(stop_signal().wait())
    store = await Store.open(settings.database, RULESETS)
    store.quota_mb = settings.storage_mb
    store.database.reserve.fill()
    log.info("Campaigns are kept in %s", settings.database)
    for name in settings.unknown:
        log.warning("%s is not a setting, and is ignored.", name)
    tolerate_missing_audio_settings()
    try:
        repeated = await repeat_deletions(store, FairDice())
        if any(repeated):
            log.info("The database is older than some deletions. Deleted again: campaigns %d, people %d.", *repeated)
        connector = aiohttp.TCPConnector(limit=0, ssl=trusted_certificates())
        async with Dismay(store, shards=settings.shards, privacy_url=settings.privacy_url, connector=connector) as bot:
            bot.services.set_rate_limit(settings.actions_per_minute)
            await _run_until_stopped(bot, store, settings.token, stopping)
        if store.database.is_lost():
            raise Unusable(f"{store.path} was deleted or replaced while the bot ran. {await _rescue(store)}")
    finally:
        await store.close()
    log.info("Stopped.")


def trusted_certificates() -> ssl.SSLContext:
    """Trust the system's certificates and Mozilla's. The Python from python.org comes with none on macOS."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _warm_up() -> None:
    """Load the catalogues, the dice grammar and the decoders now. On first use, each would hold up every server."""
    languages()
    parse_formula("(1d6+1)*2")
    for ruleset in RULESETS:
        codec_of(ruleset)
    gc.freeze()  # all of this stays for good, and each full collection would stop play to go through it


async def _run_until_stopped(bot: Dismay, store: Store, token: str, stopping: asyncio.Task[Any]) -> None:
    membership = Membership(bot)
    await bot.add_cog(membership)
    running = asyncio.create_task(_connect(bot, token))
    endings = (running, stopping, asyncio.create_task(store.database.lost.wait()))
    chores = (keep_backups(store), watch_departures(store, membership))
    tasks = (*endings, *map(asyncio.create_task, chores))
    try:
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        await bot.dispatcher.drain(GRACE_SECONDS)
        if running.done():
            running.result()
    finally:
        for task in tasks:
            task.cancel()
        # discord.py swallows a cancellation that comes while it reconnects. Closing the client ends that.
        await bot.close()
        await asyncio.wait(tasks, timeout=GRACE_SECONDS)


async def _rescue(store: Store) -> str:
    """Back up a database whose file is gone, and return what the host should do next."""
    try:
        rescued = await Backups(store.path).rescue(store.database)
    except Unusable:
        return "Its contents could not be rescued. `dismay doctor` lists the backups."
    return f"All that had been saved was rescued. To go on from there, run `dismay restore {rescued.name}`."


async def _connect(bot: Dismay, token: str) -> None:
    try:
        await bot.start(token)
    except discord.LoginFailure:
        raise CannotStart(REJECTED) from None
    except discord.ConnectionClosed as error:
        raise CannotStart(CLOSE_ADVICE.get(error.code, f"Discord closed the connection: code {error.code}.")) from None
    except discord.HTTPException as error:
        raise CannotStart(REJECTED if error.status == 401 else f"Discord refused the start: {error}") from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise CannotStart(f"{UNTRUSTED} ({error.certificate_error})") from None
    except (discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise CannotStart(f"Discord could not be reached. Check the internet connection. ({error})") from None
