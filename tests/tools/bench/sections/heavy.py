"""Checks in other servers during the largest jobs, and the time of a forecast."""

import asyncio
import math
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from statistics import median

from data.backup.backups import Backups
from tests.tools.bench import files
from tests.tools.bench.bots import loopback, started, subcommand
from tests.tools.bench.databases import STORED_PARTY, lengthen
from tests.tools.bench.load import accepted
from tests.tools.bench.players import Players
from tests.tools.bench.report import Findings, Goal, table
from tests.tools.bench.scripts import symbaroum, unbound
from tests.tools.bench.stage import PATIENCE, Stage

PAUSE_SECONDS = 0.01
"""Between checks. Without it, the quick ones would crowd a stall out of the percentile."""
GOAL_MS = 100
SIX = 6


class Bystanders:
    """Players in other servers, who make one check at a time while a job runs, and for a moment `afterwards`."""

    def __init__(self, afterwards):
        self.afterwards = afterwards
        self.players = None
        self.latencies, self.seconds = defaultdict(list), defaultdict(list)

    @asynccontextmanager
    async def during(self, job):
        done, begun = asyncio.Event(), time.perf_counter()
        checking = asyncio.create_task(self._check(self.latencies[job], done))
        try:
            yield
            self.seconds[job].append(time.perf_counter() - begun)
            await asyncio.sleep(self.afterwards)
        finally:
            done.set()
            await checking

    def percentile(self, job):
        ordered = sorted(self.latencies[job])
        return 1000 * ordered[math.ceil(0.99 * len(ordered)) - 1]

    def row(self, job):
        latencies = self.latencies[job]
        figures = (1000 * median(latencies), self.percentile(job), 1000 * max(latencies))
        return job, f"{median(self.seconds[job]):.2f}", len(latencies), *(f"{figure:.1f}" for figure in figures)

    async def _check(self, latencies, done):
        while not (latencies and done.is_set()):
            if not self.players.room:
                await self.players.heal()
            latencies.append(accepted(await self.players.check().answer(PATIENCE)).latency)
            await asyncio.sleep(PAUSE_SECONDS)


async def _round_trip(bystanders, stage, file, what):
    gm, what = stage.elsewhere, f"{what}, {len(file.data) / 2**20:.1f} MiB"
    async with bystanders.during(f"Import of {what}"):
        await stage.does(gm, "campaign import", file=file, name="Second")
    async with bystanders.during(f"Export of {what}"):
        await stage.exports(gm, "campaign export")
    question = await stage.does(gm, "campaign delete")
    async with bystanders.during(f"Deletion of {what}"):
        answer = await stage.presses(gm, question, "yes")
        await stage.discord.until(lambda: answer.interaction.followups, PATIENCE)


async def _in_discord(bystanders, crowd, scarred, sizes):
    fullest = files.fullest(await scarred.exports(scarred.gm, "campaign export"))
    await symbaroum.alarm(crowd)
    most_owed = files.most_owed(await crowd.exports(crowd.gm, "campaign export"))
    await crowd.does(crowd.gm, "call cancel")
    for _ in range(sizes.repeats):
        await _round_trip(bystanders, scarred, fullest, "the most Traumas")
        await _round_trip(bystanders, crowd, most_owed, "the most owed tests")
        async with bystanders.during(f"Export of a log of {sizes.journal:,} entries"):
            await crowd.exports(crowd.gm, "campaign export", format="markdown")
        async with bystanders.during("Privacy export of that campaign's GM"):
            await crowd.exports(crowd.gm, "privacy export")
        async with bystanders.during(f"Forecast of {sizes.turns} turns for {sizes.in_scene} characters"):
            await crowd.does(crowd.gm, "dismay forecast", level=2, turns=sizes.turns)


async def _forecast_seconds(six, sizes):
    await six.warm_up_the_workers()
    answers = [await six.does(six.gm, "dismay forecast", level=2, turns=10) for _ in range(sizes.rounds)]
    return median(answer.latency for answer in answers)


async def run(sizes, databases):
    database, bystanders, spare = await databases.large(), Bystanders(sizes.calm / 20), sizes.stored_servers
    shape = (sizes.characters, sizes.in_scene)
    async with loopback(spare + 3, keep=None) as discord:
        async with started(discord, database):
            crowd = await Stage(discord, database, spare, "symbaroum", *shape).built(symbaroum)
            scarred = await Stage(discord, database, spare + 1, "unbound", *shape).built(unbound)
            six = await Stage(discord, database, spare + 2, "symbaroum", SIX, SIX).built(symbaroum)
        lengthen(database, crowd.server, sizes.journal)

        async with started(discord, database) as meter:
            await asyncio.sleep(sizes.calm)
            forecast = await _forecast_seconds(six, sizes)
            bystanders.players = Players(discord, meter, range(sizes.servers), STORED_PARTY)
            async with bystanders.during("Nothing"):
                await asyncio.sleep(sizes.calm)
            await _in_discord(bystanders, crowd, scarred, sizes)
            async with bystanders.during("`dismay backup` of the large database"):
                await subcommand(discord, database, "backup")
            await bystanders.players.heal()

        backups = Backups(database)
        async with started(discord, database, "tests.tools.bench.hurried:main", backed_up=False):
            await discord.seat(0, 1).slash("sheet").answer(PATIENCE)  # by then it has heard of every server
            async with bystanders.during("The daily backup of the large database"):
                await discord.until(lambda: any(backups.folder.glob("daily-*.sqlite3")), 300)

    worst = max(bystanders.latencies, key=bystanders.percentile)
    measure = f"99th percentile of checks elsewhere, at its worst: {worst[0].lower()}{worst[1:]}"
    headings = ["During", "Took, s", "Checks", "Median, ms", "99th percentile, ms", "Slowest, ms"]
    blocks = [
        table(headings, map(bystanders.row, bystanders.latencies)),
        f"A 10-turn forecast for six different characters, with its chart, took {forecast:.2f} s once a worker was up.",
    ]
    goals = [
        Goal(measure, bystanders.percentile(worst), "under", GOAL_MS, " ms"),
        Goal("A 10-turn forecast for six characters, with its chart", forecast, "under", 1, " s"),
    ]
    return Findings("Heavy jobs", goals, blocks)
