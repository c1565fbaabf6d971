"""The files that the bot hands over, and play that leaves something to put in them."""

import json

from tests.support.random_play import RandomPlayer


async def files_of(answer):
    assert answer.private
    return {file.filename: await file.read() for shown in answer.messages for file in shown.message.attachments}


async def exported(user, command="campaign export", **options):
    (body,) = (await files_of(await user.does(command, **options))).values()
    return body


async def exported_json(user, command="campaign export"):
    return json.loads(await exported(user, command))


async def play(world, game, steps, seed=1, name="The Long Dark"):
    """Found a campaign with the game's sample party in the world's channel, and play at random."""
    await world.gm.does("campaign create", name=name, ruleset=game.ruleset.key)
    for player, options in zip(world.players, game.help.sample_party, strict=False):
        await player.does(f"{game.ruleset.key} create", **options)
    random_player = RandomPlayer(world, game.ruleset.key, seed)
    for _ in range(steps):
        await random_player.step()
    return random_player


def move(world, channel):
    """Move the GM and the players to another channel."""
    world.channel, world.gm = channel, world.gm.at(channel)
    world.players = [player.at(channel) for player in world.players]
