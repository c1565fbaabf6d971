"""The hourly background tasks. A round that fails is logged, and the next one tries again."""

import asyncio
import logging
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime

from bot.membership import Membership
from data.backup.backups import Backups
from data.cleanup.retention import review
from data.db.files import Unusable
from data.records.journal import latest_action_time
from data.store import Store

log = logging.getLogger(__name__)
ROUND_SECONDS = 60 * 60
FIRST_BACKUP_SECONDS = 60
DEBOUNCE_SECONDS = 1.0


async def keep_backups(store: Store) -> None:
    """Make and expire backups. SQLite does the work on another thread, outside the GIL, so play goes on."""
    backups, stopping = Backups(store.path), threading.Event()
    await asyncio.sleep(FIRST_BACKUP_SECONDS)
    try:
        while True:
            try:
                if store.database.is_lost():
                    return
                now = datetime.now(UTC)
                latest_action = datetime.fromtimestamp(await latest_action_time(store.database), UTC)
                await asyncio.to_thread(backups.expire, now, latest_action)
                if made := await asyncio.to_thread(backups.make_daily, now, stopping.is_set):
                    log.info("Made the daily backup: %s", made)
                    await asyncio.to_thread(backups.expire, now, latest_action)
                await store.database.truncate_wal()
                await asyncio.to_thread(store.database.reserve.fill)
            except Unusable as error:
                log.error("There is no backup for today yet. %s", str(error))
            except Exception:
                log.exception("The maintenance of backups failed")
            await asyncio.sleep(ROUND_SECONDS)
    finally:
        stopping.set()


async def watch_departures(store: Store, membership: Membership) -> None:
    """Review which servers the bot has left, each hour and whenever that may have changed."""
    while True:
        with suppress(TimeoutError):
            async with asyncio.timeout(ROUND_SECONDS):
                await membership.changed.wait()
        await asyncio.sleep(DEBOUNCE_SECONDS)
        membership.changed.clear()
        returned, membership.joined = frozenset(membership.joined), set()
        try:
            await review(store, membership, int(time.time()), returned)
        except Exception:
            membership.joined |= returned
            log.exception("The review of servers that the bot has left failed")
