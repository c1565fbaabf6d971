"""Deleting a deleted campaign's journal, in several commits, so that other campaigns' writes go on in between."""

from functools import partial

from data.backup.deletions import DeletionList
from data.db.database import ROWS_PER_PART, Database
from data.db.writer import Statement

_KEYS = {"journal": ("campaign", "number"), "mention": ("campaign", "kind", "id", "entry")}
"""The tables that grow without end, and so are not deleted along with the campaign's own row."""
_SWEPT = Statement("DELETE FROM unswept WHERE campaign = ?")


async def sweep(database: Database, campaign: int) -> None:
    """Add a deleted campaign to the deletion list, and delete what is left of it."""
    await database.making_room(partial(_sweep, database, campaign))


async def finish_sweeping(database: Database) -> None:
    """Finish the sweeps that a crash or a failed write interrupted. Play may go on meanwhile."""
    for (campaign,) in await database.read("SELECT campaign FROM unswept"):
        await sweep(database, campaign)


async def _sweep(database: Database, campaign: int) -> None:
    await DeletionList(database.path).add_campaign(campaign)
    for table, key in _KEYS.items():
        # By whole keys: with a subquery, SQLite scans all that is left of the campaign for each commit.
        columns, marks = ", ".join(key), ", ".join("?" * len(key))
        select = f"SELECT {columns} FROM {table} WHERE campaign = ? LIMIT {ROWS_PER_PART}"
        delete = Statement(f"DELETE FROM {table} WHERE ({columns}) = ({marks})")
        while rows := await database.read(select, (campaign,)):
            await database.write_in_parts([(delete, row) for row in rows])
    await database.write([(_SWEPT, (campaign,))])
