"""The CPU and memory of saved checks, beside a bot that only answers and a textbook one."""

import os
import time
from contextlib import AsyncExitStack
from statistics import median

from tests.support.loopback.host import DISMAY
from tests.tools.bench.bots import loopback, running
from tests.tools.bench.load import accepted, run_all
from tests.tools.bench.players import Players
from tests.tools.bench.report import Findings, table

IDLE_SECONDS = 0.35
"""Longer than Dismay waits before it redraws and records cards."""
WITH_SHEETS = "Dismay, with five sheets open"
BOTS = {
    "Only answers, with a button": "tests.tools.bench.baseline:only_answers",
    "Textbook, with aiosqlite": "tests.tools.bench.baseline:textbook",
    "Dismay": DISMAY,
    WITH_SHEETS: DISMAY,
}


class Contestant:
    """A running bot, with its rate and its CPU for each check in every round so far."""

    def __init__(self, players, meter, *, needs_healing):
        self.players, self.meter, self.needs_healing = players, meter, needs_healing
        self.checks = players.checks_left
        self.rates, self.cpus = [], []

    async def play_round(self, in_flight):
        """The interactions are built before the clock starts, and characters are healed after it stops."""
        checks = [self.players.check() for _ in range(self.checks)]
        cpu, start = await self.meter.cpu_when_idle(IDLE_SECONDS), time.perf_counter()
        await run_all(checks, in_flight, accepted)
        self.rates.append(len(checks) / (time.perf_counter() - start))
        self.cpus.append((await self.meter.cpu_when_idle(IDLE_SECONDS) - cpu) / len(checks))
        if self.needs_healing:
            await self.players.heal()
            await self.meter.cpu_when_idle(IDLE_SECONDS)


def _sync_seconds(directory):
    """Return how long the disk takes to sync one page."""
    times = []
    with (directory / "sync").open("wb", buffering=0) as file:
        for _ in range(200):
            file.seek(0)
            file.write(bytes(4096))
            start = time.perf_counter()
            os.fdatasync(file.fileno())
            times.append(time.perf_counter() - start)
    return median(times)


async def run(sizes, directory):
    bots = []
    async with AsyncExitStack() as stack:
        for name, entry in BOTS.items():
            discord = await stack.enter_async_context(loopback(sizes.servers))
            database, players = directory / f"{name}.sqlite3", Players(discord, range(sizes.servers))
            if entry == DISMAY:  # by an earlier process, since the other bots have nothing to set up
                async with running(discord, database):
                    await players.create_campaigns()
            meter = await stack.enter_async_context(running(discord, database, entry))
            if name == WITH_SHEETS:
                await players.open_sheets()
            bots.append(Contestant(players, meter, needs_healing=entry == DISMAY))
        for number in range(1 + sizes.rounds):  # they take turns to start, so a noisy machine slows them alike
            for bot in bots[number % len(bots) :] + bots[: number % len(bots)]:
                await bot.play_round(sizes.in_flight)
        memory = [bot.meter.megabytes() for bot in bots]

    rates, cpus = [median(bot.rates[1:]) for bot in bots], [median(bot.cpus[1:]) for bot in bots]
    rows = [
        (
            name,
            f"{rate:,.0f}",
            f"{min(bot.rates[1:]):,.0f} to {max(bot.rates[1:]):,.0f}",
            f"{cpu * 1e6:.0f}",
            f"{mb:.1f}",
        )
        for name, bot, rate, cpu, mb in zip(BOTS, bots, rates, cpus, memory, strict=True)
    ]
    blocks = [
        f"{sizes.servers} servers, {sizes.in_flight} in flight. Medians of {sizes.rounds} rounds of "
        f"{bots[0].checks:,} checks, after one to warm up. "
        f"A sync takes {_sync_seconds(directory) * 1000:.2f} ms on this disk.",
        table(["Bot", "Checks a second", "By round", "CPU each, µs", "Memory, MB"], rows),
        f"A saved check costs {cpus[2] / cpus[0]:.2f} times the CPU of the answer alone, "
        f"at {rates[2] / rates[1]:.2f} times the textbook bot's rate.",
    ]
    return Findings("A saved check", blocks)
