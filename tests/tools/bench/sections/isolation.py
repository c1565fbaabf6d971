"""Checks and small exports in other servers, while one server does the heaviest work that it may."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field
from statistics import median, quantiles

from tests.tools.bench.bots import loopback, running
from tests.tools.bench.heavy import HeavyServer
from tests.tools.bench.instrumented import STALL
from tests.tools.bench.load import accepted, run_command
from tests.tools.bench.players import Players
from tests.tools.bench.report import Findings, Goal, table

CHECK_EVERY = 0.01
EXPORT_EVERY = 0.5
MEMORY_EVERY = 0.1


@dataclass
class Period:
    """What the other servers saw during one kind of work. Times are in milliseconds."""

    name: str
    checks: list = field(default_factory=list)
    exports: list = field(default_factory=list)
    megabytes: float = 0
    stall: float = 0
    outcomes: Counter = field(default_factory=Counter)

    @property
    def p99(self):
        return quantiles(self.checks, n=100, method="inclusive")[-1]

    def row(self):
        figures = (median(self.checks), self.p99, max(self.checks), self.stall, max(self.exports), self.megabytes)
        return self.name, self.outcomes["done"], self.outcomes["refused"], *(f"{figure:.1f}" for figure in figures)


async def _every(seconds, work):
    """Start `work` at a steady pace, whether or not the last has ended. Otherwise a stall would count only once."""
    tasks = []
    try:
        while True:
            tasks.append(asyncio.create_task(work()))
            await asyncio.sleep(seconds)
    finally:
        await asyncio.gather(*tasks)


async def _observe(name, work, seconds, players, heavy, meter):
    period, exporter = Period(name), heavy.discord.seat(0)

    async def check():
        period.checks.append(1000 * accepted(await players.check_and_heal()).latency)

    async def export():
        period.exports.append(1000 * (await run_command(exporter, "campaign export")).latency)

    async def weigh():
        await asyncio.to_thread(meter.find_workers)
        period.megabytes = max(period.megabytes, await asyncio.to_thread(meter.megabytes))

    heavy.outcomes, start = period.outcomes, time.monotonic()
    paces = ((CHECK_EVERY, check), (EXPORT_EVERY, export), (MEMORY_EVERY, weigh))
    async with asyncio.TaskGroup() as group:
        observers = [group.create_task(_every(*pace)) for pace in paces]
        while time.monotonic() < start + seconds:
            await work()
        for observer in observers:
            observer.cancel()
    stalls = [line.split()[-2:] for line in meter.bot.output.splitlines() if line.startswith(STALL)]
    period.stall = 1000 * max((float(length) for at, length in stalls if float(at) >= start), default=0)
    await asyncio.sleep(seconds / 5)
    return period


async def run(sizes, directory):
    database = directory / "isolation.sqlite3"
    async with loopback(sizes.servers + 3, channels=HeavyServer.CHANNELS, keep=100_000) as discord:
        players, heavy = Players(discord, range(sizes.servers)), HeavyServer(discord, sizes.servers, sizes)
        async with running(discord, database):
            await players.create_campaigns()
            await heavy.create_campaigns()
        heavy.lengthen_journal(database)
        async with running(discord, database, "tests.tools.bench.instrumented:watched") as meter:
            jobs = {"Nothing": lambda: asyncio.sleep(sizes.seconds), **heavy.jobs()}
            await _observe("To warm up", jobs["Nothing"], sizes.seconds, players, heavy, meter)
            periods = [await _observe(*job, sizes.seconds, players, heavy, meter) for job in jobs.items()]

    quiet, *busy = periods
    p99 = max(period.p99 for period in busy)
    goals = [
        Goal("99th percentile of other servers' checks, at worst", p99, "under", 50, " ms"),
        Goal("The same, against their quiet one", p99 / quiet.p99, "at most", 3),
        Goal("Slowest small export meanwhile", max(max(period.exports) for period in busy), "under", 500, " ms"),
        Goal("Longest stall of the event loop", max(period.stall for period in busy), "at most", 25, " ms"),
        Goal("Peak memory, workers included", max(period.megabytes for period in periods), "under", 300, " MB"),
    ]
    headings = [
        "One server does",
        "Done",
        "Refused",
        "Median, ms",
        "99th, ms",
        "Slowest, ms",
        "Stall, ms",
        "Export, ms",
        "Memory, MB",
    ]
    note = (
        f"{sizes.servers} other servers make {1 / CHECK_EVERY:.0f} checks and {1 / EXPORT_EVERY:.0f} exports a second."
    )
    return Findings("Isolation", goals, [note, table(headings, map(Period.row, periods))])
