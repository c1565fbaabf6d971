import os
import sqlite3
from contextlib import closing

import pytest

from data.db.files import Damaged, Unusable
from data.db.schema import find_migrations
from data.opening import prepare


def test_only_numbered_scripts_are_migrations(tmp_path):
    for name in ("002_b.sql", ".DS_Store", "._001_a.sql", "001_a.sql", "001_a.sql~", "001_a copy.sql", "Thumbs.db"):
        (tmp_path / name).touch()
    assert [script.name for script in find_migrations(tmp_path)] == ["001_a.sql", "002_b.sql"]


def test_an_old_sqlite_is_named_and_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(Unusable, match=r"needs SQLite 3\.35"):
        prepare(tmp_path / "dismay.sqlite3")
    assert not any(tmp_path.iterdir())


async def test_commits_are_fully_synced_on_macos_too(table):
    def settings(connection):
        return [connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")]

    assert await table.store.database._writer.run(settings) == [2, 1]


def crash_after(path, sql):
    """Leave the files as a process would that was killed after this statement."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(sql)
        left = {file: file.read_bytes() for file in (path, path.with_name(f"{path.name}-wal"))}
    for file, data in left.items():
        file.write_bytes(data)


def test_a_file_cut_short_is_refused_though_it_has_a_log(tmp_path):
    prepare(path := tmp_path / "dismay.sqlite3")
    crash_after(path, "INSERT INTO campaign VALUES (1, 1, 'A', 'symbaroum', NULL)")
    os.truncate(path, path.stat().st_size - 1)
    with pytest.raises(Damaged):
        prepare(path)


def test_a_checkpoint_that_a_full_disk_cut_short_is_recovered(tmp_path):
    prepare(path := tmp_path / "dismay.sqlite3")
    crash_after(path, "CREATE TABLE grown AS SELECT zeroblob(20000)")
    os.truncate(path, path.stat().st_size + 100)
    prepare(path)
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("SELECT * FROM grown").fetchall() == [(bytes(20000),)]
