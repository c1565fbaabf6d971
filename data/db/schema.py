"""The format of a database: recognising it, checking it, and bringing it up to date by numbered SQL migrations."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from data.db.files import Damaged, Unusable

APPLICATION_ID = 0x44534D59  # "DSMY"
MIGRATIONS = sorted((files("data.db") / "migrations").iterdir(), key=lambda script: script.name)

_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table'"


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """0 for a new file. Refuses one that is foreign, newer or plainly damaged, in a time that ignores its size."""
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (pages,) = connection.execute("PRAGMA page_count").fetchone()
    tables = set(connection.execute(_TABLES))
    if not pages and path.stat().st_size:
        raise Damaged(path)
    if not (application or version or tables):
        return 0
    if application != APPLICATION_ID:
        raise Unusable(f"{path} is another program's database, and was left as it is. Name another file.")
    if version > len(MIGRATIONS):
        raise Unusable(f"{path} was written by a newer version of Dismay, and was left as it is. Upgrade to open it.")
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as model:
        migrate(model, 0, version)
        expected = set(model.execute(_TABLES))
    if version < 1 or not expected <= tables:
        raise Damaged(path)
    for (table,) in expected:
        connection.execute(f"SELECT * FROM {table} LIMIT 1").fetchall()
    return int(version)


def check_every_page(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise Damaged(path)


def migrate(connection: sqlite3.Connection, version: int, target: int) -> None:
    """Each step is applied whole or not at all."""
    for number, script in enumerate(MIGRATIONS[version:target], version + 1):
        connection.executescript(
            f"BEGIN; {script.read_text('utf-8')}; PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {number}; COMMIT"
        )
