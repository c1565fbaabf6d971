"""Reading and enlarging a benchmark's database from outside the bot."""

import sqlite3
from contextlib import closing

_CAMPAIGN = "(SELECT min(id) FROM campaign WHERE guild = :guild)"
_CHANGED_IN_A_COPY = {"number": "number + :shift", "entry": "entry + :shift", "interaction": "NULL"}


def lengthen_journal(database, guild, entries):
    """Repeat the journal of a server's campaign until it has this many entries. The bot must not be running."""
    with closing(sqlite3.connect(database)) as db, db:
        written = last_entry(database, guild)
        copies = [
            {"guild": guild.id, "shift": shift, "count": min(written, entries - shift)}
            for shift in range(written, entries, written)
        ]
        for table, which in (("journal", "number <= :count"), ("mention", "entry <= :count AND kind = 'character'")):
            names = db.execute("SELECT name FROM pragma_table_info(?)", (table,))
            columns = ", ".join(_CHANGED_IN_A_COPY.get(name, name) for (name,) in names)
            copy = f"INSERT INTO {table} SELECT {columns} FROM {table} WHERE campaign = {_CAMPAIGN} AND {which}"
            db.executemany(copy, copies)


def last_entry(database, guild):
    return _column(database, f"SELECT max(number) FROM journal WHERE campaign = {_CAMPAIGN}", guild=guild.id)[0]


def undoable_entries(database, guild, after):
    """Return the later entries that an undo could take back, newest first."""
    sql = (
        f"SELECT number FROM journal WHERE campaign = {_CAMPAIGN} AND number > :after "
        "AND undoable AND NOT undone AND undoes IS NULL ORDER BY number DESC"
    )
    return _column(database, sql, guild=guild.id, after=after)


def _column(database, sql, **parameters):
    with closing(sqlite3.connect(database)) as db:
        return [value for (value,) in db.execute(sql, parameters)]
