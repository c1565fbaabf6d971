"""Check a database's format and integrity, and upgrade it by numbered SQL migrations."""

import re
import sqlite3
import struct
from contextlib import closing
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from data.db.files import Damaged, Unusable, beside

APPLICATION_ID = 0x44534D59  # "DSMY"
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table'"
_WAL_HEADER = struct.Struct(">16x8s8x")  # its salt
_WAL_FRAME = struct.Struct(">I4x8s8x")  # a page's number, and the salt of the log that it belongs to


def find_migrations(folder: Traversable) -> list[Traversable]:
    """Return the scripts named like `001_name.sql`, in order. Any other file is ignored."""
    scripts = (file for file in folder.iterdir() if re.fullmatch(r"\d{3}_\w+\.sql", file.name))
    return sorted(scripts, key=lambda script: script.name)


MIGRATIONS = find_migrations(files("data.db") / "migrations")


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """Return the format's version, or 0 for a new file. Quick checks refuse a foreign, newer or damaged one."""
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
    if version < 1 or not expected <= tables or _is_cut_short(connection, path):
        raise Damaged(path)
    for (table,) in expected:
        connection.execute(f"SELECT * FROM {table} LIMIT 1").fetchall()
    return int(version)


def check_every_page(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise Damaged(path)


def migrate(connection: sqlite3.Connection, version: int, target: int) -> None:
    """Apply the migrations from `version` to `target`, each in a transaction of its own."""
    for number, script in enumerate(MIGRATIONS[version:target], version + 1):
        connection.executescript(
            f"BEGIN; {script.read_text('utf-8')}; PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {number}; COMMIT"
        )


def _is_cut_short(connection: sqlite3.Connection, path: Path) -> bool:
    """Return whether the file ends in part of a page, which SQLite would pad with zeros and accept.

    A full disk can leave such a page in a checkpoint. Nothing is lost then, as the write-ahead log still has it.
    """
    (page_size,) = connection.execute("PRAGMA page_size").fetchone()
    whole, rest = divmod(path.stat().st_size, page_size)
    return bool(rest) and whole + 1 not in _pages_in_wal(beside(path, "-wal"), page_size)


def _pages_in_wal(wal: Path, page_size: int) -> set[int]:
    data = wal.read_bytes() if wal.exists() else b""
    step = _WAL_FRAME.size + page_size
    frames = (_WAL_FRAME.unpack_from(data, start) for start in range(_WAL_HEADER.size, len(data) - step + 1, step))
    return {page for page, salt in frames if (salt,) == _WAL_HEADER.unpack_from(data)}
