"""Make a checked, consistent copy of a database, even while it is in use."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from data.db.files import OWNER_ONLY, Unusable, explaining, reading, sync
from data.db.schema import check_every_page, version_of
from data.shards import Shards

UNFINISHED = ".partial"
_STEPS_BETWEEN_CANCEL_CHECKS = 200_000

_TABLES_WITH_COLUMN = """SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c
WHERE t.type = 'table' AND c.name = ?"""


def copy_database(
    source: Path, target: Path, shards: Shards | None = None, cancelled: Callable[[], bool] | None = None
) -> None:
    """Copy a database, or some shards of it. The copy appears whole or not at all, with no trace of deleted rows."""
    draft = Path(f"{target}{UNFINISHED}")
    with reading(source) as reader:
        reader.set_progress_handler(cancelled, _STEPS_BETWEEN_CANCEL_CHECKS)
        if not version_of(reader, source):
            raise Unusable(f"{source} is empty.")
        check_every_page(reader, source)
        with explaining(target, "cannot be written"):
            draft.unlink(missing_ok=True)
            draft.touch(mode=OWNER_ONLY, exist_ok=False)
            try:
                reader.execute("VACUUM INTO ?", (str(draft.resolve()),))
                if shards:
                    _keep_only(draft, shards)
                put_in_place(draft, target)
            finally:
                draft.unlink(missing_ok=True)


def put_in_place(draft: Path, target: Path) -> None:
    """Rename, so that even a power cut leaves either the old file or the whole new one."""
    with draft.open("r+b") as file:
        sync(file.fileno())
    draft.replace(target)
    if os.name == "posix":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            sync(folder)
        finally:
            os.close(folder)


def _keep_only(path: Path, shards: Shards) -> None:
    """Delete every row that belongs to another shard's server, or to a campaign that is not on one of these."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.create_function("included", 1, shards.includes)
        conditions = {"guild": "NOT included(guild)", "campaign": "campaign NOT IN (SELECT id FROM campaign)"}
        for column, foreign in conditions.items():
            for (table,) in connection.execute(_TABLES_WITH_COLUMN, (column,)).fetchall():
                connection.execute(f"DELETE FROM {table} WHERE {foreign}")
        connection.execute("VACUUM")
