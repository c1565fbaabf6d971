"""The CPU and REST calls of every command, control, form and autocomplete in every game, against a check."""

import inspect
from dataclasses import dataclass
from statistics import median

from bot.client import GLOBAL
from bot.games import GAMES
from cogs.core.worker import PROCESSES
from cogs.games.system.choices import Choices
from tests.tools.bench.bots import loopback, running
from tests.tools.bench.campaigns import PARTY, STATS, create_campaign, create_large_campaign
from tests.tools.bench.databases import lengthen_journal
from tests.tools.bench.explorer import Explorer, autocomplete_label
from tests.tools.bench.load import PATIENCE, run_all, run_command
from tests.tools.bench.report import Findings, table

ROOM_IN_THE_BESTIARY = 10
ON_NO_MESSAGE = {"control dismay-range"}
"""Nobody can press it. It draws the card again after `dismay-move`, and is part of that one's cost."""


@dataclass
class Action:
    """One action in one game, with its samples from the party and from the large campaign."""

    label: str
    game: str
    party: list
    large: list

    def row(self, check):
        costs = [f"{_cost(samples) / check:.1f}" if samples else "" for samples in (self.party, self.large)]
        requests = median(sample.requests for sample in self.party or self.large)
        return f"`{self.label}`", self.game, *costs, f"{requests:g}"


def _cost(samples):
    return median(sample.cpu for sample in samples) if samples else 0


def _everything(explorers):
    """Yield the label of every command and autocomplete that Discord was told of, and of every cog's controls."""
    for explorer in explorers:
        for name, options in explorer.commands.items():
            yield f"/{name}"
            yield from (autocomplete_label(name, option["name"]) for option in options if option.get("autocomplete"))
    for owner in (*GLOBAL, *GAMES, Choices, *(group for cog in GAMES for group in cog.groups)):
        yield from (f"control {m.control[0]}" for _, m in inspect.getmembers(owner) if hasattr(m, "control"))


async def _explore(sizes, database):
    games = list(STATS)[: sizes.games]
    plans = [game for game in games for _ in ("party", "large")]
    async with loopback(len(plans) + 1) as discord:
        async with running(discord, database):
            threats, large_gms = sizes.threats - ROOM_IN_THE_BESTIARY, []
            for number, game in enumerate(games):
                await create_large_campaign(discord, 2 * number, game, PARTY, 0)
                large_gms.append(await create_large_campaign(discord, 2 * number + 1, game, sizes.characters, threats))
            await create_campaign(discord, len(plans))
            screens = [(await run_command(discord.seat(server), "gm")).message for server in range(len(plans))]
        for gm in large_gms:
            lengthen_journal(database, gm.channel.guild, sizes.entries)
        async with running(discord, database, "tests.tools.bench.instrumented:unpaced") as meter:
            *explorers, checker = (
                Explorer(discord, server, game, database, meter, sizes.samples)
                for server, game in enumerate([*plans, "symbaroum"])
            )
            for _ in range(PROCESSES):  # a worker's first forecast pays for its imports
                await run_all(
                    (checker.gm.slash("dismay forecast", level=1).answer(PATIENCE) for _ in range(PROCESSES)), PROCESSES
                )
            meter.find_workers()
            checks = []
            for explorer, screen in zip(explorers, screens, strict=True):
                await explorer.explore(screen)
                checks += [await checker.plain_check() for _ in range(3 * sizes.samples)]
    return explorers, median(checks)


async def run(sizes, directory):
    explorers, check = await _explore(sizes, directory / "breadth.sqlite3")
    actions = [
        Action(label, party.game, party.samples.get(label, []), large.samples.get(label, []))
        for party, large in zip(explorers[::2], explorers[1::2], strict=True)
        for label in party.samples | large.samples
    ]
    actions.sort(key=lambda action: -_cost(action.party))
    dearest = {}
    for action in actions:
        dearest.setdefault(action.label, action)
    unreached = sorted(set(_everything(explorers)) - ON_NO_MESSAGE - {label.partition(" (")[0] for label in dearest})
    blocks = [
        f"Median CPU in checks, one of which took {check * 1e6:,.0f} µs. The large campaign has {sizes.characters} "
        f"characters and {sizes.entries:,} entries. Each of the {len(dearest)} actions is shown in the game where it "
        "costs a party of five most.",
        table(["Action", "Game", "Party", "Large", "REST calls"], [action.row(check) for action in dearest.values()]),
        f"Not reached: {', '.join(unreached) or 'nothing'}.",
    ]
    return Findings("Every action", blocks)
