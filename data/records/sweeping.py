"""Deleting rows that nothing needs any more, in small commits, so that other campaigns' writes go on in between."""

from functools import partial
from typing import NamedTuple

from data.backup.deletions import DeletionList
from data.db.database import ROWS_PER_PART, Database
from data.db.writer import Statement


class _Table(NamedTuple):
    name: str
    key: str
    size: str
    """The SQL for a row's size."""


_JOURNAL = _Table("journal", "campaign, number", "length(facts) + length(images)")
_MENTION = _Table("mention", "campaign, kind, id, entry", "0")
_BASE = _Table("base", "campaign, entity, entry", "length(body)")
_LARGE_BODY = _Table("large_body", "campaign, entity, entry", "length(body)")

_UNSAVED = "entry > coalesce((SELECT max(number) FROM journal WHERE campaign = t.campaign), 0)"
"""A row that was written ahead of an action which has not been saved."""
_UNUSED = "entry IS NOT (SELECT large_body FROM piece WHERE campaign = t.campaign AND id = t.entity)"
_SWEPT = Statement("DELETE FROM unswept WHERE campaign = ?")


async def sweep(database: Database, campaign: int) -> None:
    """Add a deleted campaign to the deletion list, and delete what is left of it."""
    await database.making_room(partial(_sweep, database, campaign))


async def sweep_unused(database: Database, campaign: int | None = None) -> None:
    """Delete the large rows that an action replaced, or wrote ahead and then failed to save.

    No action may be under way: the caller holds the campaign's lock or, to sweep all campaigns, has just started.
    """
    where, parameters = ("true", ()) if campaign is None else ("campaign = ?", (campaign,))
    await _delete(database, _LARGE_BODY, f"{where} AND {_UNUSED}", *parameters)
    await _delete(database, _BASE, f"{where} AND {_UNSAVED}", *parameters)


async def finish_sweeping(database: Database) -> None:
    """Finish the sweeps that a crash or a failed write interrupted. Play may go on meanwhile."""
    for (campaign,) in await database.read("SELECT campaign FROM unswept"):
        await sweep(database, campaign)
    await database.making_room(partial(_delete, database, _LARGE_BODY, f"{_UNUSED} AND NOT {_UNSAVED}"))


async def _sweep(database: Database, campaign: int) -> None:
    await DeletionList(database.path).add_campaign(campaign)
    for table in (_LARGE_BODY, _BASE, _JOURNAL, _MENTION):
        await _delete(database, table, "campaign = ?", campaign)
    await database.write([(_SWEPT, (campaign,))])


async def _delete(database: Database, table: _Table, where: str, *parameters: int) -> None:
    # By whole keys: with a subquery, SQLite scans all that is left of the campaign for each commit.
    select = f"SELECT {table.size}, {table.key} FROM {table.name} t WHERE {where} LIMIT {ROWS_PER_PART}"
    marks = ", ".join("?" for _ in table.key.split())
    delete = Statement(f"DELETE FROM {table.name} WHERE ({table.key}) = ({marks})")
    while rows := await database.read(select, parameters):
        await database.write_in_parts([(delete, row[1:]) for row in rows], [row[0] for row in rows])
