"""Check, create or migrate the database file before the store opens it. A file that fails a check is not written."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from data.backup.backups import Backups
from data.db.files import OWNER_ONLY, Unusable, beside, explaining, reading
from data.db.schema import MIGRATIONS, check_every_page, migrate, require_recent_sqlite, version_of
from data.db.writer import SAFE_WRITES

CHECKED_WHOLE_BYTES = 4 << 20
"""Reading more would slow the start. The daily backup checks a larger file, and marks it if it is damaged."""


def prepare(path: Path) -> None:
    require_recent_sqlite()
    backups = Backups(path)
    with explaining(path):
        version = _examine(path) if path.exists() else 0
        if not version:
            require_no_backups(path)
            path.touch(mode=OWNER_ONLY)
            path.chmod(OWNER_ONLY)
        elif version < len(MIGRATIONS):
            backups.begin_migration()
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.executescript(f"PRAGMA journal_mode = WAL; {SAFE_WRITES}")
            migrate(connection, version, len(MIGRATIONS))
        backups.finish_migration()
        backups.damage_mark.unlink(missing_ok=True)


def require_writable(path: Path) -> None:
    """Refuse a read-only database, which SQLite would open without complaint and then fail every write to."""
    for needed in (path, path.resolve().parent, beside(path, "-wal"), beside(path, "-shm")):
        if needed.exists() and not os.access(needed, os.R_OK | os.W_OK):
            raise Unusable(f"{needed} is read-only for this user. Give the bot's user the right to write it.")


def require_no_backups(path: Path) -> None:
    """Refuse to start a new database beside backups, which it would rotate away within a week."""
    if (backups := Backups(path)).listed():
        raise Unusable(
            f"{path} is missing or empty, but it has backups. Run `dismay restore {backups.listed()[0].name}`, "
            f"or move {backups.folder} away to start afresh."
        )


def _examine(path: Path) -> int:
    require_writable(path)
    with reading(path) as reader:
        version = version_of(reader, path)
        if path.stat().st_size <= CHECKED_WHOLE_BYTES or Backups(path).damage_mark.exists():
            check_every_page(reader, path)
    return version
