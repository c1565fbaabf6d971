"""The command line, on the small and the large database."""

import shutil
import time

from data.backup.backups import Backups
from tests.tools.bench.bots import loopback, subcommand
from tests.tools.bench.report import Findings, table


async def run(sizes, databases):
    seconds = {}
    async with loopback(1) as discord:
        for database in (await databases.small(), await databases.large()):
            copy = databases.new("copy")
            for argv in (["--help"], ["backup", copy], ["doctor"], ["restore", copy]):
                begun = time.perf_counter()
                await subcommand(discord, database, *argv)
                seconds.setdefault(f"`dismay {argv[0]}`", []).append(f"{time.perf_counter() - begun:.2f}")
            copy.unlink()
            shutil.rmtree(Backups(database).folder)
    rows = [(name, *figures) for name, figures in seconds.items()]
    return Findings("The command line", [], [table(["Command", "Small database, s", "Large database, s"], rows)])
