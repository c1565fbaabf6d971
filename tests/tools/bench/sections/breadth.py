"""The CPU and REST calls of every command, control, form and autocomplete in every game, against a check."""

import inspect
from dataclasses import dataclass
from statistics import median

from bot.client import GLOBAL
from bot.games import GAMES
from cogs.core.worker import PROCESSES
from tests.tools.bench.bots import loopback, running
from tests.tools.bench.campaigns import NAMES, PARTY, STATS, create_campaign, give_trauma
from tests.tools.bench.databases import lengthen_journal
from tests.tools.bench.explorer import Explorer, autocomplete_label
from tests.tools.bench.load import PATIENCE, run_all
from tests.tools.bench.report import Findings, Goal, table

TIMES_A_CHECK = 5
GROWTH_ALLOWED = 2
"""For an action that touches no more characters in the large campaign. Random inputs vary about this much."""
TOUCH_EVERYONE = ("time", "rest", "export", "import")
"""An action with one of these words in its label touches every character, whomever its cards name."""


@dataclass
class Action:
    """One action in one game, with its samples from the party and from the large campaign."""

    label: str
    game: str
    party: list
    large: list

    def cost(self, samples):
        return median(sample.cpu for sample in samples) if samples else 0

    def touched(self, samples):
        return max(1, median(sample.characters for sample in samples))

    @property
    def grows_too_fast(self):
        if not (self.party and self.large):
            return False
        everyone = self.label != "control rest" and any(word in self.label.lower() for word in TOUCH_EVERYONE)
        touched = len(NAMES) / PARTY if everyone else self.touched(self.large) / self.touched(self.party)
        return self.cost(self.large) / self.cost(self.party) > max(GROWTH_ALLOWED, touched)

    def row(self, check):
        def figure(samples, missed):
            return f"{'**' * missed}{self.cost(samples) / check:.1f}{'**' * missed}" if samples else ""

        requests = [sample.requests for sample in self.party or self.large]
        return (
            *(f"`{self.label}`", self.game),
            *(
                figure(self.party, self.cost(self.party) > TIMES_A_CHECK * check),
                figure(self.large, self.grows_too_fast),
            ),
            *(f"{median(requests):g}", max(requests)),
        )


def _everything(explorers):
    """Yield the label of every command and autocomplete that Discord was told of, and of every cog's controls."""
    for explorer in explorers:
        for name, options in explorer.commands.items():
            yield f"/{name}"
            yield from (autocomplete_label(name, option["name"]) for option in options if option.get("autocomplete"))
    for owner in (*GLOBAL, *GAMES, *(group for cog in GAMES for group in cog.groups)):
        yield from (f"control {m.control[0]}" for _, m in inspect.getmembers(owner) if hasattr(m, "control"))


async def _explore(sizes, database):
    plans = [(game, characters) for game in list(STATS)[: sizes.games] for characters in (PARTY, sizes.characters)]
    async with loopback(len(plans) + 1) as discord:
        async with running(discord, database):
            gms = [await create_campaign(discord, server, *plan) for server, plan in enumerate(plans)]
            for server, (game, characters) in enumerate(plans):
                for number in range(characters) if game == "unbound" else ():
                    await give_trauma(discord, server, number, "trigger", "Deep water")
            await create_campaign(discord, len(plans))
        for gm in gms[1::2]:
            lengthen_journal(database, gm.channel.guild, sizes.entries)
        async with running(discord, database, "tests.tools.bench.instrumented:unpaced") as meter:
            *explorers, checker = (
                Explorer(discord, server, game, database, meter, sizes.samples)
                for server, (game, _) in enumerate([*plans, ("symbaroum", PARTY)])
            )
            for _ in range(PROCESSES):  # a worker's first forecast pays for its imports
                await run_all(
                    (checker.gm.slash("dismay forecast", level=1).answer(PATIENCE) for _ in range(PROCESSES)), PROCESSES
                )
            meter.find_workers()
            checks = []
            for explorer in explorers:
                await explorer.explore()
                checks += [await checker.plain_check() for _ in range(3 * sizes.samples)]
    return explorers, median(checks)


async def run(sizes, directory):
    explorers, check = await _explore(sizes, directory / "breadth.sqlite3")
    actions = [
        Action(label, party.game, party.samples.get(label, []), large.samples.get(label, []))
        for party, large in zip(explorers[::2], explorers[1::2], strict=True)
        for label in party.samples | large.samples
    ]
    actions.sort(key=lambda action: -action.cost(action.party))
    dearest = {action.label: action for action in reversed(actions)}
    shown = [action for action in actions if dearest[action.label] is action or action.grows_too_fast]
    unreached = sorted(set(_everything(explorers)) - {label.partition(" (")[0] for label in dearest})
    dear = sum(action.cost(action.party) > TIMES_A_CHECK * check for action in dearest.values())
    growing = {action.label for action in actions if action.grows_too_fast}
    rolls = [s.requests for action in actions if action.label == "control roll" for s in (*action.party, *action.large)]
    goals = [
        Goal(
            f"Actions of {len(dearest)} that cost a party of five over {TIMES_A_CHECK} checks", dear, "at most", 0, ""
        ),
        Goal("Actions that grow faster than the characters they touch", len(growing), "at most", 0, ""),
        Goal("Commands, controls and autocompletes that were not reached", len(unreached), "at most", 0, ""),
        Goal("REST calls for a roll on a call, at most", max(rolls), "at most", 2, ""),
    ]
    blocks = [
        f"Median CPU in checks, one of which took {check * 1e6:,.0f} µs. The large campaign has {sizes.characters} "
        f"characters and {sizes.entries:,} entries. Each action is shown in the game where it costs the party most. "
        "Bold misses a goal.",
        table(["Action", "Game", "Party", "Large", "REST calls", "At most"], [action.row(check) for action in shown]),
        f"Not reached: {', '.join(unreached) or 'nothing'}.",
    ]
    return Findings("Breadth", goals, blocks)
