"""Check a database's format and integrity, and upgrade it by numbered SQL migrations."""

import json
import re
import sqlite3
import struct
from contextlib import closing
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from data.db.files import Damaged, Unusable, beside

APPLICATION_ID = 0x44534D59  # "DSMY"
OLDEST_SQLITE = (3, 35)
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table'"
_WAL_HEADER = struct.Struct(">16x8s8x")  # its salt
_WAL_FRAME = struct.Struct(">I4x8s8x")  # a page's number, and the salt of the log that it belongs to


def find_migrations(folder: Traversable) -> list[Traversable]:
    """Return the scripts named like `001_name.sql`, in order. Any other file is ignored."""
    scripts = (file for file in folder.iterdir() if re.fullmatch(r"\d{3}_\w+\.sql", file.name))
    return sorted(scripts, key=lambda script: script.name)


MIGRATIONS = find_migrations(files("data.db") / "migrations")


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Unusable(
            f"Dismay needs SQLite {OLDEST_SQLITE[0]}.{OLDEST_SQLITE[1]} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Install Dismay again with a Python from uv, which has its own: "
            "add --managed-python --reinstall to `uv tool install`."
        )


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """Return the format's version, or 0 for a new file. Quick checks refuse a foreign, newer or damaged one."""
    require_recent_sqlite()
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
    """Apply the migrations from `version` to `target`: all of them, or none."""
    if version == target:
        return
    connection.create_function("whole_snapshots", 3, _whole_snapshots)
    scripts = ";".join(script.read_text("utf-8") for script in MIGRATIONS[version:target])
    connection.executescript(
        f"BEGIN; {scripts}; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {target}; COMMIT"
    )


def _whole_snapshots(whole: str, differences: str, bases: str) -> str:
    """Return all of an entry's undo snapshots, of which formats 2 and 3 stored the large ones as differences.

    `differences` has a patch for each entity's id, and `bases` the JSON of the earlier copy that it applies to.
    An entity has no base if its owner has deleted their data.
    """
    snapshots, base_of = json.loads(whole), json.loads(bases)
    for entity, patch in json.loads(differences).items():
        if base_of[entity]:
            base = json.loads(base_of[entity])
            snapshots.append(_patched({"before": base, "before_roll": base}, patch))
    return json.dumps(snapshots, ensure_ascii=False, separators=(",", ":"))


def _patched(old: Any, patch: Any) -> Any:
    """Apply a patch: `[value]`, which replaces, or an object with a patch for each key or index. Null removes one."""
    if isinstance(patch, list):
        return patch[0]
    items = dict(old) if isinstance(old, dict) else {str(index): item for index, item in enumerate(old)}
    for key, change in patch.items():
        if change is None:
            del items[key]
        else:
            items[key] = _patched(items.get(key), change)
    return items if isinstance(old, dict) else list(items.values())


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
