"""The `deadline` table. Its index is the queue, so waiting deadlines take no memory."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import astuple

from data.db.database import Database
from data.db.writer import Order, Statement, Write
from rules.model.campaign import Campaign

_PUT = Statement("INSERT OR REPLACE INTO deadline VALUES {rows}")
_DELETE = Statement("DELETE FROM deadline WHERE campaign = ? AND call = ?", Order.DELETE)
_POSTPONE = Statement("UPDATE deadline SET wake = ? WHERE campaign = ? AND call = ? AND wake IS NOT NULL")
EARLIEST = """SELECT wake, guild, campaign, call FROM deadline CROSS JOIN campaign c ON c.id = campaign
WHERE wake IS NOT NULL ORDER BY wake LIMIT 1"""


class Waiting(NamedTuple):
    """A call whose deadline needs attention at the Unix time `wake`."""

    wake: int
    guild: int
    campaign: int
    call: int


def deadline_rows(before: Campaign, after: Campaign) -> Iterator[Write]:
    """Yield the writes for the deadlines that differ."""
    for call in before.deadlines.keys() - after.deadlines.keys():
        yield _DELETE, (after.id, call)
    for call, deadline in after.deadlines.items() - before.deadlines.items():
        yield _PUT, (after.id, call, deadline.wake, *astuple(deadline))


async def earliest(database: Database) -> Waiting | None:
    rows = await database.read(EARLIEST)
    return Waiting(*rows[0]) if rows else None


async def postpone(database: Database, waiting: Waiting, until: int) -> None:
    """Move a call back in the queue, without changing its deadline."""
    await database.write([(_POSTPONE, (until, waiting.campaign, waiting.call))])
