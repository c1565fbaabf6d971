"""Erasing the journals of deleted campaigns a little at a time, so that other campaigns' rolls go on between."""

from data.database import Database, Statement

ROWS_A_COMMIT = 200

_ENTRIES = Statement("DELETE FROM journal WHERE rowid IN (SELECT rowid FROM journal WHERE campaign = ? LIMIT ?)")
_MENTIONS = Statement(
    "DELETE FROM mention WHERE (campaign, kind, id, entry) IN (SELECT * FROM mention WHERE campaign = ? LIMIT ?)"
)
_SWEPT = Statement("DELETE FROM unswept WHERE campaign = ?")
_REMAINS = "SELECT 1 FROM journal WHERE campaign = :id UNION ALL SELECT 1 FROM mention WHERE campaign = :id LIMIT 1"


async def sweep(database: Database, campaign: int) -> None:
    while await database.read(_REMAINS, {"id": campaign}):
        await database.write([(statement, (campaign, ROWS_A_COMMIT)) for statement in (_ENTRIES, _MENTIONS)])
    await database.write([(_SWEPT, (campaign,))])


async def finish_sweeping(database: Database) -> None:
    """Take up whatever a crash or a refused write left."""
    for (campaign,) in await database.read("SELECT campaign FROM unswept"):
        await sweep(database, campaign)
