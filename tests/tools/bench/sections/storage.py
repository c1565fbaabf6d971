"""What is stored for a round of time in which nothing happens."""

from tests.tools.bench.bots import loopback, running
from tests.tools.bench.campaigns import NAMES, PARTY, STATS, create_campaign
from tests.tools.bench.databases import bytes_used, last_entry
from tests.tools.bench.load import is_refusal, run_command
from tests.tools.bench.report import Findings, Goal, table


async def run(sizes, directory):
    database, rounds = directory / "storage.sqlite3", 20 * sizes.rounds
    plans = [(game, characters) for game in STATS for characters in (PARTY, sizes.characters)]
    rows = []
    async with loopback(len(plans)) as discord, running(discord, database):
        for server, (game, characters) in enumerate(plans):
            gm = await create_campaign(discord, server, game, characters)
            await run_command(gm, "character rename", character=NAMES[0], name="Renamed")
            entry, before = last_entry(database, gm.channel.guild), bytes_used(database)
            for _ in range(rounds):
                await run_command(gm, "time", amount="1 round")
            stored = (bytes_used(database) - before) // rounds
            rows.append((game, characters, stored, is_refusal((await gm.slash("undo", entry=entry)).message)))
    goals = [
        Goal("Stored for an empty round, at most", max(row[2] for row in rows), "under", 1000, " bytes"),
        Goal("Campaigns in which empty rounds block an undo", sum(row[3] for row in rows), "at most", 0, ""),
    ]
    note = f"The growth of the database, indexes included, over {rounds} uses of `/time 1 round`."
    return Findings("Storage", goals, [note, table(["Game", "Characters", "Bytes a round", "Undo blocked"], rows)])
