"""A check in a campaign at its largest, against one in a party of five."""

from contextlib import AsyncExitStack

from tests.tools.bench.bots import hosted
from tests.tools.bench.databases import multiply
from tests.tools.bench.load import compare
from tests.tools.bench.players import PARTY, Players, found_parties
from tests.tools.bench.report import Findings, Goal, score_table


async def run(sizes, databases):
    shapes = {"party": (PARTY, PARTY), "crowd": (sizes.characters, sizes.in_scene)}
    goals, scores = [], {}
    async with AsyncExitStack() as stack:
        bots = {}
        for name, shape in shapes.items():
            original = databases.new(f"one {name}")
            async with hosted(1, original) as (discord, _):
                await found_parties(discord, [0], *shape)
            multiply(original, databases.new(name), sizes.servers)
            bots[shape] = await stack.enter_async_context(hosted(sizes.servers, databases.new(name)))

        # If only the second misses its goal, the campaigns have outgrown the store's memory.
        for count in (sizes.servers // 4, sizes.servers):
            contestants = {
                f"{count} of {characters} characters, {in_scene} in the scene": Players(*bot, range(count), in_scene)
                for (characters, in_scene), bot in bots.items()
            }
            scores |= (pair := await compare(contestants, sizes))
            for players in contestants.values():
                await players.heal()
            party, crowd = pair.values()
            measure = f"CPU for a check among {sizes.characters} characters, against {PARTY}, in {count} servers"
            goals.append(Goal(measure, crowd.cpu / party.cpu, "at most", 1.5))
    return Findings("Large campaigns", goals, [score_table("Campaigns", scores)])
