"""A check, and start-up, on the large database against the small one."""

import asyncio
import time
from statistics import median

from tests.tools.bench.bots import hosted, loopback, started
from tests.tools.bench.databases import STORED_PARTY, contents
from tests.tools.bench.load import accepted, compare, turns
from tests.tools.bench.players import Players
from tests.tools.bench.report import Findings, Goal, score_table, table

NOISE = 1.05
"""What "no slower" allows between two starts."""


async def _start(discord, database, sizes):
    """The seconds until a first answer, and the CPU until the bot is calm."""
    begun = time.perf_counter()
    async with started(discord, database) as meter:
        accepted(await discord.seat(0, 1).slash("sheet").answer(120))
        seconds = time.perf_counter() - begun
        await asyncio.sleep(sizes.calm)
        return seconds, await meter.cpu_at_rest()


async def run(sizes, databases):
    files = {"Small": await databases.small(), "Large": await databases.large()}
    held = " ".join(f"{name}: {contents(file)}." for name, file in files.items())

    starts = {name: [] for name in files}
    async with loopback(sizes.stored_servers) as discord:
        for name in turns(files, sizes.repeats):
            starts[name].append(await _start(discord, files[name], sizes))
    starts = {name: [median(column) for column in zip(*runs, strict=True)] for name, runs in starts.items()}

    some, rest = range(sizes.servers), range(sizes.servers, sizes.stored_servers)
    async with (
        hosted(sizes.stored_servers, files["Small"]) as on_small,
        hosted(sizes.stored_servers, files["Large"]) as on_large,
    ):
        await asyncio.sleep(sizes.calm)
        small, large = Players(*on_small, some, STORED_PARTY), Players(*on_large, some, STORED_PARTY)
        spread = Players(*on_large, rest, STORED_PARTY)
        near = await compare({"Small": small, f"Large, play in {len(some)} servers": large}, sizes)
        far = await compare({"Small, again": small, f"Large, play in {len(rest):,} by turns": spread}, sizes)
        resident = [meter.resident() for _, meter in (on_small, on_large)]
        await small.heal()
        await large.heal()

    def cost(scores):
        base, score = scores.values()
        return score.cpu / base.cpu

    goals = [
        Goal("CPU for a check on the large database, against the small", cost(near), "at most", 1.2),
        Goal("The same, when no campaign is in memory", cost(far), "at most", 1.2),
        Goal(
            "Start-up on the large database, against the small",
            starts["Large"][0] / starts["Small"][0],
            "at most",
            NOISE,
        ),
    ]
    rows = [
        (name, f"{seconds:.2f}", f"{cpu:.2f}", f"{size:.0f}")
        for (name, (seconds, cpu)), size in zip(starts.items(), resident, strict=True)
    ]
    blocks = [
        f"{held} Both bots are in {sizes.stored_servers:,} servers.",
        score_table("Database", near | far),
        table(["Database", "Start to first answer, s", "CPU until calm, s", "MiB after the checks"], rows),
    ]
    return Findings("Stored data", goals, blocks)
