"""Every command, button, menu, form and autocomplete, in every game, against a check."""

import inspect
from dataclasses import dataclass

from bot.games import GAMES
from cogs.common import COMMON
from tests.tools.bench.bots import loopback, started
from tests.tools.bench.databases import lengthen
from tests.tools.bench.players import PARTY, found_parties
from tests.tools.bench.report import Findings, Goal, table
from tests.tools.bench.scripts import SCRIPTS, common
from tests.tools.bench.stage import Cost, Stage, declared, suggestion

TIMES_A_CHECK = 5
LEEWAY = 1.5
"""The growth that is allowed to an action on one character, as it is to a check."""


@dataclass
class Action:
    label: str
    game: str
    party: Cost | None
    crowd: Cost

    @property
    def excess(self):
        """Its growth in the large campaign, as a share of what is allowed."""
        if not self.party:
            return 0
        return self.crowd.cpu / self.party.cpu / max(LEEWAY, self.crowd.touched / self.party.touched)

    def row(self, check):
        def marked(figure, over):
            return f"**{figure:.1f}**" if over and self.crowd.everyday else f"{figure:.1f}"

        name, large = f"`{self.label}`", f"{self.crowd.cpu / check:.1f}"
        if not self.party:
            return name, self.game, "", large, "", f"{self.crowd.touched:.0f}"
        small, growth = self.party.cpu / check, marked(self.crowd.cpu / self.party.cpu, self.excess > 1)
        touched = f"{self.party.touched:.0f}, {self.crowd.touched:.0f}"
        return name, self.game, marked(small, small > TIMES_A_CHECK), large, growth, touched


def registered(discord):
    """Every command and autocomplete that Discord was told of, and every control that a cog handles."""
    for path, options in declared([*discord.commands.registered, *discord.commands.anywhere.values()]):
        yield f"/{path}"
        yield from (suggestion(path, option["name"]) for option in options if option.get("autocomplete"))
    for owner in (*COMMON, *GAMES, *(group for cog in GAMES for group in cog.groups)):
        yield from (f"control {m.control[0]}" for _, m in inspect.getmembers(owner) if hasattr(m, "control"))


async def _yardstick(stage):
    await stage.does(stage.player, "symbaroum check", degree="hard")


async def _play(stages, yardstick, meter, sizes):
    async def each(scripts_of, rounds, *, everyday=True):
        for _ in range(rounds):
            for stage in stages:
                for script in scripts_of(SCRIPTS[stage.game]):
                    await stage.play(script, meter, everyday=everyday)
                await yardstick.play(_yardstick, meter)

    await each(lambda game: (*common.EVERYDAY, *game.EVERYDAY), sizes.rounds)
    await stages[0].warm_up_the_workers()
    await each(lambda game: (*common.OCCASIONAL, *game.OCCASIONAL), sizes.repeats, everyday=False)
    for script in common.LAST:
        await each(lambda _, script=script: [script], sizes.repeats, everyday=False)


def _worst(actions):
    """Of each action, the game in which it costs a party most, and any other in which it grows too fast."""
    seen = set()
    for action in sorted(actions, key=lambda action: -(action.party or action.crowd).cpu):
        if action.label not in seen or (action.excess > 1 and action.crowd.everyday):
            seen.add(action.label)
            yield action


async def run(sizes, databases):
    database, shapes = databases.new("commands"), [(PARTY, PARTY), (sizes.characters, sizes.in_scene)]
    games = [cog.game.ruleset.key for cog in GAMES if cog.game.ruleset.key in SCRIPTS]
    plans = [(game, *shape) for game in games for shape in shapes]
    async with loopback(1 + len(plans)) as discord:
        async with started(discord, database):
            await found_parties(discord, [0])
            yardstick = Stage(discord, database, 0, "symbaroum")
            stages = [Stage(discord, database, server, *plan) for server, plan in enumerate(plans, 1)]
            for stage in stages:
                await stage.built(SCRIPTS[stage.game])
        for stage in stages[1::2]:
            lengthen(database, stage.server, sizes.journal)
        async with started(discord, database) as meter:
            await _play(stages, yardstick, meter, sizes)
        left_out = sorted(set(registered(discord)).difference(*(stage.covered for stage in stages)))

    check = yardstick.costs["/symbaroum check"].cpu
    actions = [
        Action(label, crowd.game, party.costs.get(label), cost)
        for party, crowd in zip(stages[::2], stages[1::2], strict=True)
        for label, cost in crowd.costs.items()
    ]
    everyday = [action for action in actions if action.crowd.everyday]
    dearest = max((action for action in everyday if action.party), key=lambda action: action.party.cpu)
    growing = {action.label for action in everyday if action.excess > 1}
    goals = [
        Goal(
            f"The dearest everyday action, `{dearest.label}`, against a check",
            dearest.party.cpu / check,
            "at most",
            TIMES_A_CHECK,
        ),
        Goal("Everyday actions that grow faster than the characters they touch", len(growing), "at most", 0, ""),
        Goal("Commands, autocompletes and controls left out", len(left_out), "at most", 0, ""),
    ]
    headings = ["Game", "Party of five", "Large campaign", "Growth", "Characters touched"]
    occasional = [action for action in actions if not action.crowd.everyday]
    blocks = [
        f"CPU in checks, one of which took {check * 1e6:,.0f} µs here. The large campaign has {sizes.characters} "
        f"characters, {sizes.in_scene} of them in the scene, and {sizes.journal:,} entries. Bold misses a goal.",
        table(["Everyday action", *headings], [action.row(check) for action in _worst(everyday)]),
        table(["Occasional action", *headings], [action.row(check) for action in _worst(occasional)]),
        f"Left out: {', '.join(left_out) or 'nothing'}.",
    ]
    return Findings("Every action", goals, blocks)
