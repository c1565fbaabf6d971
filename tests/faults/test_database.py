"""A database that refuses writes: the bot lives, says that nothing was saved, and goes on when it can."""

import signal
import sqlite3
import sys
from contextlib import asynccontextmanager, closing

import pytest

from tests.faults.ledger import assert_whole


@asynccontextmanager
async def locked(host, bot):
    with closing(sqlite3.connect(host.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield "SQLITE_BUSY"


@asynccontextmanager
async def full(host, bot):
    """The system refuses the write, in the middle of a commit."""
    bot.limit_files((host.folder / "dismay.sqlite3-wal").stat().st_size + 5000)
    yield "SQLITE_IOERR_WRITE"
    bot.limit_files(None)


@asynccontextmanager
async def read_only(host, bot):
    async def order(sql):
        (file := host.folder / "order.sql").write_text(sql)
        bot.signal(signal.SIGUSR1)
        await host.discord.until(lambda: not file.exists())

    await order("PRAGMA query_only = ON")
    yield "SQLITE_READONLY"
    await order("PRAGMA query_only = OFF")


LINUX = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")


@pytest.mark.parametrize("fault", [locked, pytest.param(full, marks=LINUX), read_only])
async def test_nobody_is_told_of_what_was_not_saved(host, fault):
    async with host.running(entry="tests.support.loopback.rigged:obedient") as bot:
        gm, player = await host.found()
        sheet, public = (await player.slash("sheet")).text, [m for m in gm.messages if not m.ephemeral]
        async with fault(host, bot) as cause:
            blows = [gm.slash("symbaroum despair", amount=str(amount)) for amount in (1, 2)]
            for blow in blows:
                await blow.send()
            for blow in blows:
                answer = await blow
                assert answer.ephemeral
                assert "nothing was saved" in answer.text
                assert not host.saved(blow)
            assert (await player.slash("sheet")).text == sheet
        assert [m for m in gm.messages if not m.ephemeral] == public
        assert cause in bot.output
        assert host.saved((await gm.slash("symbaroum despair", amount="1")).interaction)
        await bot.kill()
    assert host.rows("SELECT count(*) FROM journal") == [(3,)]
    assert_whole(host)


async def test_a_bot_whose_file_is_deleted_confirms_nothing_more_and_rescues_the_rest(host):
    async with host.running() as bot:
        gm, _ = await host.found()
        host.database.unlink()
        assert (await gm.slash("symbaroum despair", amount="1")).ephemeral
        assert await bot.wait(30) == 1
    (rescued,) = host.folder.glob("*.backups/*")
    assert f"dismay restore {rescued.name}" in bot.output
    assert (await host.runs("restore", rescued.name))[0] == 0
    assert host.rows("SELECT count(*) FROM journal") == [(2,)]
