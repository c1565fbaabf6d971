"""Other servers' checks, while one server does the worst that the limits allow."""

import asyncio
import signal
import time
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from statistics import median, quantiles

from tests.tools.bench.bots import FAIR_SHARE_ONLY, loopback, running
from tests.tools.bench.heavy import HeavyServer
from tests.tools.bench.instrumented import longest_stall
from tests.tools.bench.load import accepted
from tests.tools.bench.players import Players
from tests.tools.bench.report import Findings, table

CHECK_EVERY = 0.01
MEMORY_EVERY = 0.1
WATCHED = "tests.tools.bench.instrumented:watched"


@dataclass
class Period:
    """What the other servers saw during one kind of work. Times are in milliseconds."""

    name: str
    checks: list = field(default_factory=list)
    megabytes: float = 0
    stall: float = 0
    outcomes: Counter = field(default_factory=Counter)

    def row(self):
        p99 = quantiles(self.checks, n=100, method="inclusive")[-1]
        figures = (median(self.checks), p99, max(self.checks), self.stall, self.megabytes)
        counts = (self.outcomes[outcome] for outcome in ("done", "refused", "told to wait"))
        return self.name, *counts, *(f"{figure:.0f}" for figure in figures)


async def _every(seconds, work):
    """Start `work` at a steady pace, whether or not the last has ended. Otherwise a stall would count only once."""
    tasks = []
    try:
        while True:
            tasks.append(asyncio.create_task(work()))
            await asyncio.sleep(seconds)
    finally:
        await asyncio.gather(*tasks)


async def _observe(name, work, players, heavy, meter):
    period = Period(name)
    meter.bot.signal(signal.SIGUSR1)

    async def check():
        period.checks.append(1000 * accepted(await players.check_and_heal()).latency)

    async def weigh():
        await asyncio.to_thread(meter.find_workers)
        period.megabytes = max(period.megabytes, await asyncio.to_thread(meter.megabytes))

    heavy.outcomes, start = period.outcomes, time.monotonic()
    async with asyncio.TaskGroup() as group:
        observers = [group.create_task(_every(*pace)) for pace in ((CHECK_EVERY, check), (MEMORY_EVERY, weigh))]
        await asyncio.gather(work(), asyncio.sleep(10 * CHECK_EVERY))
        for observer in observers:
            observer.cancel()
    period.stall = 1000 * longest_stall(meter.bot, start)
    return period


async def _repeat(jobs, seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        await asyncio.gather(*(job() for job in jobs))


async def run(sizes, directory):
    database = directory / "isolation.sqlite3"
    async with loopback(sizes.servers + 3, channels=HeavyServer.CHANNELS, keep=100_000) as discord:
        players, heavy = Players(discord, range(sizes.servers)), HeavyServer(discord, sizes.servers, sizes)
        async with running(discord, database):
            await players.create_campaigns()
            await heavy.create_campaigns()
        heavy.lengthen_journal(database)
        async with running(discord, database, WATCHED, FAIR_SHARE_ONLY) as meter:
            jobs = {"Nothing": partial(asyncio.sleep, sizes.seconds / 30), **heavy.jobs()}
            once = [await _observe(*job, players, heavy, meter) for job in jobs.items()]
            lasting = {
                "Time jumps and the system": (heavy.jump, heavy.play_system),
                "Calls and hiding": (heavy.call, heavy.hide),  # too short, one by one, to cost the higher price
            }
            kept_up = []
            for name, jobs in lasting.items():
                work = partial(_repeat, jobs, sizes.seconds)
                kept_up.append(await _observe(f"{name}, for {sizes.seconds:g} s", work, players, heavy, meter))

    headings = ["Done", "Refused", "Told to wait", "Median, ms", "99th, ms", "Slowest, ms", "Stall, ms", "Memory, MB"]
    blocks = [
        f"{sizes.servers} other servers make {1 / CHECK_EVERY:.0f} checks a second, and the times are theirs. In each "
        "row, one server starts with its whole allowance. It does each kind of work once, and then keeps up the worst.",
        table(["One server does", *headings], map(Period.row, once + kept_up)),
    ]
    return Findings("One server at its worst", blocks)
