"""Checks under load and alone, against the baseline bots."""

from contextlib import AsyncExitStack

from tests.tools.bench.bots import DISMAY, IDLE, hosted
from tests.tools.bench.load import compare
from tests.tools.bench.players import Players, found_parties
from tests.tools.bench.report import Findings, Goal, score_table, table

BOTS = {
    "Does nothing": IDLE,
    "Textbook": "tests.tools.bench.textbook:main",
    "Textbook, no lock": "tests.tools.bench.textbook:without_lock",
    "Dismay": DISMAY,
}


async def run(sizes, databases):
    servers, contestants = range(sizes.servers), {}
    async with AsyncExitStack() as stack:
        for name, entry in BOTS.items():
            discord, meter = await stack.enter_async_context(hosted(sizes.servers, databases.new(name), entry))
            contestants[name] = Players(discord, meter, servers, healing=entry == DISMAY)
        await found_parties(contestants["Dismay"].discord, servers)
        scores = await compare(contestants, sizes)
        resident = {name: players.meter.resident() for name, players in contestants.items()}

    idle, textbook, _, dismay = scores.values()
    memory = {name: resident["Dismay"] / resident[name] for name in BOTS}
    goals = [
        Goal("Saved checks a second, against the textbook bot", dismay.rate / textbook.rate, "at least", 2),
        Goal("CPU for each, against the bot that does nothing", dismay.cpu / idle.cpu, "at most", 2),
        Goal("Median latency alone, against the textbook bot", dismay.latency / textbook.latency, "at most", 1.5),
        Goal("Memory after the run, against the bot that does nothing", memory["Does nothing"], "at most", 1.3),
    ]

    def against(name, score):
        ratios = (dismay.rate / score.rate, dismay.cpu / score.cpu, dismay.latency / score.latency)
        cells = [f"{ratio:.2f}×" for ratio in ratios]
        return name, *cells, f"{memory[name]:.2f}× of {resident[name]:.1f} MiB"

    ratios = [against(name, score) for name, score in scores.items() if score is not dismay]
    blocks = [
        f"{sizes.servers} servers, {sizes.in_flight} in flight, medians of {sizes.rounds} rounds of {sizes.checks:,}.",
        score_table("Bot", scores),
        table(["Dismay against", "Checks a second", "CPU each", "Latency alone", "Memory"], ratios),
    ]
    return Findings("Speed", goals, blocks)
