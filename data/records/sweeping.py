"""Delete the journal of a deleted campaign in small commits, so that other campaigns' writes go on in between."""

from data.backup.deletions import DeletionList
from data.db.database import Database, Statement

ROWS_PER_COMMIT = 200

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
    """Add a deleted campaign to the deletion list, and delete what is left of it."""
    await DeletionList(database.path).add_campaign(campaign)
    for select, delete in _DELETIONS.items():
        while keys := await database.read(select, (campaign, ROWS_PER_COMMIT)):
            await database.write([(delete, key) for key in keys])
    await database.write([(_SWEPT, (campaign,))])


async def finish_sweeping(database: Database) -> None:
    """Finish the sweeps that a crash or a failed write interrupted."""
    for (campaign,) in await database.read("SELECT campaign FROM unswept"):
        await sweep(database, campaign)
