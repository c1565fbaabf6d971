"""Resident memory through a long run of cards, buttons and forms, and what the workers add."""

import asyncio
import itertools

from tests.tools.bench.bots import IDLE, hosted
from tests.tools.bench.load import accepted, drive
from tests.tools.bench.meter import MEBIBYTE
from tests.tools.bench.players import NAMES, PARTY, Players, found_parties
from tests.tools.bench.report import Findings, Goal, table

IN_A_SCENE = PARTY + 5
STAGES = 4
FLAT_PERCENT = 2


async def _scene(discord, server):
    """Each answer but the last has buttons, or is a form."""
    gm, first, *others = (discord.seat(server, member) for member in range(1 + PARTY))
    card = accepted(await gm.slash("symbaroum call", degree="hard"))
    for player in others:
        accepted(await player.click(card, "Roll"))
    form = await first.click(card, "Enter my dice")
    accepted(await first.submit(form, {NAMES[0]: "19 3"}))
    accepted(await first.click(await first.slash("sheet"), "Show the table"))
    return await gm.slash("scene end")


async def _play(discord, interactions, sizes):
    """Each lane keeps to its own servers, so that no two scenes overlap."""

    async def lane(first):
        servers = itertools.cycle(range(first, sizes.servers, sizes.in_flight))
        for _ in range(first, interactions // IN_A_SCENE, sizes.in_flight):
            accepted(await _scene(discord, next(servers)))

    await drive(map(lane, range(sizes.in_flight)), sizes.in_flight, id)


async def run(sizes, databases):
    servers, stage = range(sizes.servers), sizes.interactions // STAGES
    async with hosted(sizes.servers, databases.new("unused"), IDLE) as (discord, meter):
        await Players(discord, meter, servers, healing=False).checks(sizes.checks, sizes.in_flight)
        idle = meter.resident()

    async with hosted(sizes.servers, databases.new("memory")) as (discord, meter):
        await found_parties(discord, servers)
        players = Players(discord, meter, servers)
        await players.checks(sizes.checks, sizes.in_flight)
        await players.heal()
        resident = {f"{sizes.checks:,} checks": meter.resident()}
        await _play(discord, stage // 5, sizes)
        start = resident[f"{stage // 5:,} interactions with buttons, to warm up"] = meter.resident()
        for number in range(1, STAGES + 1):
            await _play(discord, stage, sizes)
            end = resident[f"{number * stage:,} more"] = meter.resident()

        forecasts = (discord.seat(server).slash("dismay forecast", level=2).answer(120) for server in servers[:2])
        for answer in await asyncio.gather(*forecasts):
            accepted(answer)
        resident["Two forecasts at once"] = meter.resident()
        workers = [worker.memory_full_info() for worker in meter.find_workers()]

    over = f"{sizes.interactions:,} more interactions with buttons"
    goals = [
        Goal(f"Growth of memory over {over}", 100 * (end / start - 1), "at most", FLAT_PERCENT, "%"),
        Goal("Memory after those, against the bot that does nothing", end / idle, "at most", 1.3),
    ]
    rows = [(after, f"{size:.1f}", f"{size / idle:.2f}×") for after, size in resident.items()]
    blocks = [
        table(["The bot's process, after", "MiB", "Against the bot that does nothing"], rows),
        f"The forecasts started {len(workers)} more processes, which hold "
        f"{sum(worker.rss for worker in workers) / MEBIBYTE:.0f} MiB together, "
        f"{sum(worker.uss for worker in workers) / MEBIBYTE:.0f} MiB of it shared with no other process.",
    ]
    return Findings("Memory", goals, blocks)
