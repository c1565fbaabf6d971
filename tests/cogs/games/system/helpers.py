from cogs.games.system.cog import game_of
from rules.games.system.ruleset import system_of


def upload(text):
    return "system.toml", text.encode()


async def start(world, text, players=3):
    """Found a campaign from a file, with its example characters."""
    game = game_of(system_of(text))
    await world.gm.does("campaign create", name="The Long Dark", file=upload(text))
    for player, options in zip(world.players[:players], game.help.sample_party, strict=False):
        await player.does(f"{game.ruleset.key} create", **options)
    return game


async def values(world, name):
    return dict((await world.sheet(name)).values)
