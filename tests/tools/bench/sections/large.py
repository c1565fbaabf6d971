"""A large but real campaign: how long it holds the event loop, and whether it is made to wait."""

import asyncio
import time
from collections import defaultdict
from statistics import median

from tests.tools.bench.bots import FAIR_SHARE_ONLY, loopback, running
from tests.tools.bench.campaigns import NAMES, create_large_campaign
from tests.tools.bench.databases import lengthen_journal
from tests.tools.bench.instrumented import longest_stall
from tests.tools.bench.load import Refused, refusal_of, was_told_to_wait
from tests.tools.bench.report import Findings, table

SETTLE_SECONDS = 0.02
SCENE = (
    ("gm", {}),
    ("bestiary", {}),
    ("frighten", {"threat": "Horror 7"}),
    ("call roll", {}),
    ("sheet", {"character": NAMES[0]}),
    ("odds", {"character": NAMES[0]}),
    ("turn", {}),
    ("undo", {}),
    ("party show", {}),
    ("log", {}),
    ("scene end", {}),
    ("rest", {}),
    ("time", {"amount": "30 days"}),
    ("undo", {}),
)
AFTERWARDS = (
    ("recap", {}),
    ("campaign export", {"format": "json"}),
    ("campaign export", {"format": "markdown"}),
    ("privacy export", {}),
)


async def run(sizes, directory):
    database = directory / "large.sqlite3"
    seconds, stalls, waits = defaultdict(list), defaultdict(list), 0
    async with loopback(1) as discord:
        async with running(discord, database):
            gm = await create_large_campaign(discord, 0, "unbound", sizes.characters, sizes.threats)
        lengthen_journal(database, gm.channel.guild, sizes.entries)
        async with running(discord, database, "tests.tools.bench.instrumented:watched", FAIR_SHARE_ONLY) as meter:
            await gm.slash("party pin")
            evening = SCENE * 2 * sizes.rounds + AFTERWARDS
            for name, options in evening:
                label, start = f"`/{name}` {options.get('format', '')}", time.monotonic()
                refusal = await refusal_of(gm, gm.slash(name, **options))
                if refusal and was_told_to_wait(refusal):
                    waits += 1
                elif refusal:
                    raise Refused(f"/{name}: {refusal.text}")
                seconds[label].append(time.monotonic() - start)
                await asyncio.sleep(SETTLE_SECONDS)
                stalls[label].append(longest_stall(meter.bot, start))
    rows = [(label, f"{1000 * median(seconds[label]):.0f}", f"{1000 * max(stalls[label]):.0f}") for label in seconds]
    note = (
        f"Unbound, with {sizes.characters} characters of four Traumas each, {sizes.threats} threats and "
        f"{sizes.entries:,} entries. Of {len(evening)} actions without a break, {waits} had to wait."
    )
    return Findings("A large campaign", [note, table(["Action", "Median answer, ms", "Longest stall, ms"], rows)])
