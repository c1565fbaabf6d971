"""Delete a server's data 30 days after the bot was removed from it.

The days are counted by Discord's clock, so a wrong clock on the host cannot shorten them.
"""

import logging
from typing import Protocol

from data.db.writer import Statement
from data.records import registrations
from data.records.sweeping import finish_sweeping
from data.store import Store

log = logging.getLogger(__name__)
KEPT_SECONDS = 30 * 24 * 60 * 60

_LEFT = Statement("INSERT OR REPLACE INTO departure VALUES {rows}")
_FORGET = Statement("DELETE FROM departure WHERE guild = ?")
_LAST_PLAYED = """SELECT max((
    SELECT at FROM journal WHERE campaign = c.id AND interaction NOT NULL ORDER BY number DESC LIMIT 1
)) FROM campaign c WHERE guild = ?"""


class Presence(Protocol):
    """What Discord says about where the bot is."""

    def is_member(self, guild: int) -> bool | None:
        """Return whether the bot is a member of a server, or None if this process cannot know that now."""

    async def confirm_removal(self, guild: int) -> int | None:
        """Return Discord's Unix time if it confirms that the server has not even the commands installed."""


async def review(store: Store, presence: Presence, now: int, returned: frozenset[int] = frozenset()) -> None:
    """Start, cancel or finish each server's 30 days. `returned` have had the bot since the last review."""
    database = store.database
    stored = {guild for (guild,) in await database.read("SELECT DISTINCT guild FROM campaign")}
    left_at: dict[int, int] = dict(await database.read("SELECT guild, at FROM departure"))
    if cancelled := {g for g in left_at if g not in stored or g in returned or presence.is_member(g)}:
        await database.write([(_FORGET, (guild,)) for guild in cancelled])
    for guild in stored:
        since = None if guild in cancelled else left_at.get(guild)
        if presence.is_member(guild) is not False or (since is not None and now - since < KEPT_SECONDS):
            continue
        if (confirmed := await presence.confirm_removal(guild)) is None:
            if since is not None:
                await database.write([(_FORGET, (guild,))])
            continue
        now = confirmed
        if since is None:
            await database.write([(_LEFT, (guild, now))])
            log.info("The bot is no longer in server %d. Its data goes in 30 days, unless it is invited back.", guild)
            continue
        ((played,),) = await database.read(_LAST_PLAYED, (guild,))
        if played and played > since:
            since = played
            await database.write([(_LEFT, (guild, since))])
        if now - since >= KEPT_SECONDS:
            await _purge(store, guild, presence)
    await finish_sweeping(database)


async def _purge(store: Store, guild: int, presence: Presence) -> None:
    for info in (await store.server(guild)).campaigns.values():
        if presence.is_member(guild) is not False:
            return
        await store.delete(info)
    await registrations.delete(store.database, guild)
    await store.database.write([(_FORGET, (guild,))])
    log.info("Removed the data of server %d, 30 days after the bot left it.", guild)
