"""Delete the journal of a deleted campaign in small commits, so that other campaigns' writes go on in between."""

from functools import partial
from itertools import accumulate

from data.backup.deletions import DeletionList
from data.db.database import Database, Statement

ROWS_PER_COMMIT = 200
BYTES_PER_COMMIT = 2**20

# By whole keys: with a subquery, SQLite scans all that is left of the campaign for each commit.
# Each SELECT gives a row's size, and then its key.
_DELETIONS = {
    "SELECT length(facts) + length(images), campaign, number FROM journal WHERE campaign = ? LIMIT ?": Statement(
        "DELETE FROM journal WHERE campaign = ? AND number = ?"
    ),
    "SELECT 0, campaign, kind, id, entry FROM mention WHERE campaign = ? LIMIT ?": Statement(
        "DELETE FROM mention WHERE campaign = ? AND kind = ? AND id = ? AND entry = ?"
    ),
    "SELECT length(body), campaign, entity, entry FROM base WHERE campaign = ? LIMIT ?": Statement(
        "DELETE FROM base WHERE campaign = ? AND entity = ? AND entry = ?"
    ),
}
_SWEPT = Statement("DELETE FROM unswept WHERE campaign = ?")


async def sweep(database: Database, campaign: int) -> None:
    """Add a deleted campaign to the deletion list, and delete what is left of it."""
    await database.making_room(partial(_sweep, database, campaign))


async def finish_sweeping(database: Database) -> None:
    """Finish the sweeps that a crash or a failed write interrupted."""
    for (campaign,) in await database.read("SELECT campaign FROM unswept"):
        await sweep(database, campaign)


async def _sweep(database: Database, campaign: int) -> None:
    await DeletionList(database.path).add_campaign(campaign)
    for select, delete in _DELETIONS.items():
        while rows := await database.read(select, (campaign, ROWS_PER_COMMIT)):
            while rows:
                count = sum(total <= BYTES_PER_COMMIT for total in accumulate(row[0] for row in rows)) or 1
                await database.write([(delete, row[1:]) for row in rows[:count]])
                del rows[:count]
    await database.write([(_SWEPT, (campaign,))])
