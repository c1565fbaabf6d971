"""The live database file is deleted, replaced or cut short."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from data.backup.backups import Backups
from data.db.database import Database, NotSaved
from data.db.writer import Statement
from data.opening import prepare

ADD = Statement("INSERT INTO departure VALUES (?, 0)")


def stored(path):
    with closing(sqlite3.connect(path)) as connection:
        return [guild for (guild,) in connection.execute("SELECT guild FROM departure")]


def replace(path):
    shutil.copy(path, other := path.with_name("other"))
    other.replace(path)


LOSSES = {
    "deleted": os.unlink,
    "log deleted": lambda path: path.with_name(f"{path.name}-wal").unlink(),
    "folder deleted": lambda path: shutil.rmtree(path.parent),
    "replaced": replace,
}


@pytest.fixture
async def database(tmp_path):
    path = tmp_path / "data" / "dismay.sqlite3"
    path.parent.mkdir()
    prepare(path)
    database = await Database.connect(path)
    await database.write([(ADD, (1,))])
    yield database
    await database.close()


@pytest.mark.parametrize("lose", [*LOSSES.values(), lambda path: os.truncate(path, 4096)], ids=[*LOSSES, "cut short"])
async def test_no_write_is_confirmed_afterwards(database, lose):
    lose(database.path)
    with pytest.raises(NotSaved):
        await database.write([(ADD, (2,))])
    assert database.lost.is_set()


@pytest.mark.parametrize("lose", LOSSES.values(), ids=LOSSES)
async def test_just_what_was_confirmed_is_rescued(database, lose):
    lose(database.path)
    with pytest.raises(NotSaved):
        await database.write([(ADD, (2,))])
    assert stored(await Backups(database.path).rescue(database)) == [1]


async def test_the_old_log_is_not_applied_to_the_file_that_replaced_it(database):
    replace(database.path)
    await database.close()
    assert stored(database.path) == []


async def test_a_checkpoint_is_no_loss(database):
    assert await database.truncate_wal()
    await database.write([(ADD, (2,))])
    assert stored(database.path) == [1, 2]
