"""Entry points of the real bot, altered for what a test cannot cause from outside it, or cannot wait for."""

import asyncio
import os
import signal
import time
from pathlib import Path

from bot import maintenance
from bot.cli.main import main as run_cli
from cogs.core import deadlines
from data.db.database import Database
from rules.games.symbaroum import despair


def hurried():
    """Run the maintenance tasks at once, and many times a second."""
    maintenance.ROUND_SECONDS, maintenance.FIRST_BACKUP_SECONDS, maintenance.DEBOUNCE_SECONDS = 0.1, 0, 0.01
    review = maintenance.review

    async def announced(*arguments):
        await review(*arguments)
        print("Reviewed.")

    maintenance.review = announced
    run_cli()


def later():
    """The deadlines' clock is `SECONDS_LATER` ahead."""
    deadlines._now = lambda: int(time.time()) + int(os.environ["SECONDS_LATER"])
    run_cli()


def obedient():
    """On SIGUSR1 the writer runs the file `order.sql`, and deletes it. No file mode stops a connection that is open."""
    connect, orders = Database.connect, set()

    async def obey(database):
        order = Path("order.sql")
        await database._writer.run(lambda writer: writer.executescript(order.read_text()).close())
        await asyncio.to_thread(order.unlink)

    async def connected(path):
        database = await connect(path)
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGUSR1, lambda: orders.add(loop.create_task(obey(database))))
        return database

    Database.connect = connected
    run_cli()


def buggy():
    """A rule fails with an exception that quotes what it was given."""

    def gain(*given, **__):
        raise ValueError(f"cannot cope with {given} and {Path('quoted.txt').read_text()}")

    despair.gain = gain
    run_cli()
