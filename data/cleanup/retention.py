"""A server's data goes 30 days after the bot has left it."""

import logging
from collections.abc import Callable

from data.db.database import Statement
from data.records.sweeping import finish_sweeping
from data.store import Store

log = logging.getLogger(__name__)
KEPT_SECONDS = 30 * 24 * 60 * 60

Membership = Callable[[int], bool | None]
"""Whether the bot is in a server, or None if this process cannot know that now."""

_LEFT = Statement("INSERT OR REPLACE INTO departure VALUES {rows}")
_FORGET = Statement("DELETE FROM departure WHERE guild = ?")


async def review(store: Store, is_member: Membership, now: int, returned: frozenset[int] = frozenset()) -> None:
    """Start, stop and run out each server's 30 days. `returned` have had the bot since the last review."""
    database = store.database
    stored = {guild for (guild,) in await database.read("SELECT DISTINCT guild FROM campaign")}
    left_at: dict[int, int] = dict(await database.read("SELECT guild, at FROM departure"))
    void = {guild for guild in left_at if guild not in stored or guild in returned or is_member(guild)}
    running = {guild: at for guild, at in left_at.items() if guild not in void}
    gone = {guild for guild in stored - running.keys() if is_member(guild) is False}
    if void or gone:
        await database.write([*((_FORGET, (g,)) for g in void - gone), *((_LEFT, (g, now)) for g in gone)])
    for guild in gone:
        log.info("The bot is no longer in server %d. Its data goes in 30 days, unless the bot is invited back.", guild)
    for guild, at in running.items():
        if now - at >= KEPT_SECONDS:
            await _purge(store, guild, is_member)
    await finish_sweeping(database)


async def _purge(store: Store, guild: int, is_member: Membership) -> None:
    if is_member(guild) is not False:
        return
    for info in (await store.server(guild)).campaigns.values():
        if is_member(guild) is not False:
            return
        await store.delete(info)
    await store.database.write([(_FORGET, (guild,))])
    log.info("Removed the data of server %d, 30 days after the bot left it.", guild)
