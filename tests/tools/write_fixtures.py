"""Play every game by real commands, and keep the database and the exports.

Run it once for each new format, before its release. It writes only the files that are missing.
"""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.games import GAMES, games_of
from cogs.core.delivery import redraws
from data.backup.copying import copy_database
from data.db.schema import MIGRATIONS
from data.formats.export import VERSION
from data.records import cards
from tests.fixtures import FIXTURES
from tests.support.downloads import exported, move, play
from tests.support.world import open_world

STEPS = 120


async def main():
    redraws.PACE_SECONDS = cards.SAVE_SECONDS = 0  # or the simulator would wait them out after every move
    with TemporaryDirectory() as folder:
        path = Path(folder) / "dismay.sqlite3"
        async with open_world(path) as world:
            for game in games_of(GAMES):
                move(world, world.guild.create_text_channel(game.ruleset.key))
                await play_to_an_open_call(world, game)
                await world.gm.does("campaign gm", action="add", role=world.guild.create_role("Keepers"))
                await world.gm.does("party pin")
                await world.players[0].does("pause")
                export = FIXTURES / f"export-{VERSION}-{game.ruleset.key}.json"
                if not export.exists():
                    export.write_bytes(await exported(world.gm))
            await pass_a_quiet_round(world)
        database = FIXTURES / f"database-{len(MIGRATIONS)}.sqlite3"
        if not database.exists():
            copy_database(path, database)


async def play_to_an_open_call(world, game):
    random_player = await play(world, game, STEPS, name=f"A night of {game.ruleset.title}")
    await world.gm.does("undo")
    await world.gm.tries("campaign settings", setting="rolls", value="players")
    await world.gm.tries("campaign settings", setting="deadline", value="3 days")
    await world.gm.tries(f"{game.ruleset.key} prepare", **game.help.sample_threats[0])
    await world.players[4].does(f"{game.ruleset.key} create", **{**game.help.sample_party[0], "name": "Åsa"})
    for _ in range(10 * STEPS):
        if any(character.owed for character in (await world.campaign()).characters.values()):
            return
        await random_player.step()
    raise SystemExit(f"Random play of {game.ruleset.title} never left a test owed.")


async def pass_a_quiet_round(world):
    """It is stored as a move of the clocks, with no snapshot."""
    move(world, world.guild.create_text_channel("quiet"))
    await world.gm.does("campaign create", name="Quiet", ruleset="unbound")
    (game,) = (game for game in games_of(GAMES) if game.ruleset.key == "unbound")
    sample = game.help.sample_party[0]
    await world.players[0].does("unbound create", **sample)
    await world.gm.does("unbound insanity set", character=sample["name"], track="psychosis", points=1)
    await world.gm.does("time", amount="1 round")


if __name__ == "__main__":
    asyncio.run(main())
