"""The store itself, apart from any command."""

import re
import sqlite3
from contextlib import closing

from bot.games import GAMES
from tests.support.downloads import play


async def test_deleting_a_campaign_that_has_just_been_deleted_does_no_harm(table):
    info = (await table.campaign()).info
    await table.store.delete(info)
    await table.store.delete(info)
    assert (await table.store.server(info.guild)).campaigns == {}


def tables_scanned(path, statements):
    """Return the statements that go through a table, which holds every server's rows, or all of a campaign's past."""
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA foreign_keys = ON")
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        tables.remove("unswept")  # it is empty but for the moment that a deletion takes
        found = {}
        for sql, values in statements.items():
            names = tables | {alias for table, alias in re.findall(r"(?=\b(\w+) (\w+))", sql) if table in tables}
            for *_, step in connection.execute(f"EXPLAIN QUERY PLAN {sql}", values):
                from_the_start = step.endswith("(campaign=? AND number<?)") and "LIMIT" not in sql
                if from_the_start or (step.startswith("SCAN") and step.split()[1] in names):
                    found[sql] = step
    return found


async def test_no_action_reads_the_rows_of_other_servers(world, monkeypatch):
    database, statements = world.store.database, {}
    read, write = database.read, database.write

    async def note_read(sql, values=()):
        statements[sql] = values
        return await read(sql, values)

    async def note_write(writes):
        statements.update({statement.sql: row for statement, row in writes if "{rows}" not in statement.sql})
        await write(writes)

    monkeypatch.setattr(database, "read", note_read)
    monkeypatch.setattr(database, "write", note_write)
    await play(world, GAMES[0].game, 100)
    player = world.players[0]
    await player.clicks(await player.does("privacy delete"), "Delete my data")
    await world.gm.clicks(await world.gm.does("campaign delete"), "Delete it")
    assert len(statements) > 20
    assert tables_scanned(world.path, statements) == {}
    assert tables_scanned(world.path, {"SELECT 1 FROM journal j WHERE actor = 1": ()})
