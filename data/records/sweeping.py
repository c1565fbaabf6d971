"""Erasing the journals of deleted campaigns a little at a time, so that other campaigns' rolls go on between."""

from data.db.database import Database, Statement

ROWS_A_COMMIT = 200

# By whole keys: with a subquery, SQLite scans all that is left of the campaign for each commit.
_DELETIONS = {
    "SELECT campaign, number FROM journal WHERE campaign = ? LIMIT ?": Statement(
        "DELETE FROM journal WHERE campaign = ? AND number = ?"
    ),
    "SELECT campaign, kind, id, entry FROM mention WHERE campaign = ? LIMIT ?": Statement(
        "DELETE FROM mention WHERE campaign = ? AND kind = ? AND id = ? AND entry = ?"
    ),
}
_SWEPT = Statement("DELETE FROM unswept WHERE campaign = ?")


async def sweep(database: Database, campaign: int) -> None:
    for some, delete in _DELETIONS.items():
        while keys := await database.read(some, (campaign, ROWS_A_COMMIT)):
            await database.write([(delete, key) for key in keys])
    await database.write([(_SWEPT, (campaign,))])


async def finish_sweeping(database: Database) -> None:
    """Take up whatever a crash or a refused write left."""
    for (campaign,) in await database.read("SELECT campaign FROM unswept"):
        await sweep(database, campaign)
