"""A whole evening of each game, in which the GM types only /gm, /frighten and /recap, and the players only /sheet."""

import pytest

from bot.games import GAMES
from tests.support.invariants import assert_cards_are_current


async def confirmed(user, answer):
    """Press the first answer of any question."""
    while answer.messages and "Cancel" in answer.messages[-1].controls:
        answer = await user.clicks(answer.messages[-1], next(iter(answer.messages[-1].controls)))
    assert not answer.refused, answer
    return answer


async def everyone_rolls(world, players):
    for player in players:
        sheet = await player.does("sheet")
        while "Roll" in sheet.card.controls:
            await confirmed(player, await player.clicks(sheet, "Roll"))


@pytest.mark.parametrize("game", [cog.game for cog in GAMES], ids=lambda game: game.ruleset.key)
async def test_from_the_first_fright_to_the_recap(world, game):
    await world.start(game.ruleset.key, *game.help.sample_party)
    for options in game.help.sample_threats:
        await world.gm.does(f"{game.ruleset.key} prepare", **options)
    world.roll_freely()
    players, fresh = world.players[: len(game.help.sample_party)], await world.campaign()

    for options in game.help.sample_threats:
        await confirmed(world.gm, await world.gm.does("frighten", threat=options["name"]))
        await everyone_rolls(world, players)
        screen = await world.gm.does("gm")
        await confirmed(world.gm, await world.gm.clicks(screen, "Next turn"))
        await everyone_rolls(world, players)
        await confirmed(world.gm, await world.gm.clicks(screen, "End the scene"))
    form = await world.gm.picks(await world.gm.does("gm"), "Rolls, time, rest, the party…", "Rest")
    await confirmed(world.gm, await world.gm.fills(form, {}))
    await everyone_rolls(world, players)
    recap = await world.gm.does("recap")

    campaign = await world.campaign()
    assert [c.sheet for c in campaign.characters.values()] != [c.sheet for c in fresh.characters.values()]
    assert not any(character.owed for character in campaign.characters.values())
    assert recap.card.message.attachments
    await assert_cards_are_current(world)
