"""A whole evening of each game, in which the GM types only /gm, /frighten and /recap, and the players only /sheet."""

import pytest

from bot.games import GAMES, games_of
from data.records.journal import entries_of
from rules.model.events import CheckRolled
from tests.support.invariants import assert_cards_are_current
from tests.support.screens import pick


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


@pytest.mark.parametrize("game", games_of(GAMES), ids=lambda game: game.ruleset.key)
async def test_from_the_first_fright_to_the_recap(world, game):
    await world.start(game.ruleset.key, *game.help.sample_party)
    for options in game.help.sample_threats:
        await world.gm.does(f"{game.ruleset.key} prepare", **options)
    world.roll_freely()
    players = world.players[: len(game.help.sample_party)]

    for options in game.help.sample_threats:
        await confirmed(world.gm, await world.gm.does("frighten", threat=options["name"]))
        await everyone_rolls(world, players)
        screen = await world.gm.does("gm")
        await confirmed(world.gm, await world.gm.clicks(screen, "Next turn"))
        await everyone_rolls(world, players)
        await confirmed(world.gm, await world.gm.clicks(await world.gm.does("gm"), "End the scene"))
    form = await pick(world.gm, await world.gm.does("gm"), "Rest")
    await confirmed(world.gm, await world.gm.fills(form, {}))
    await everyone_rolls(world, players)
    recap = await world.gm.does("recap")

    campaign = await world.campaign()
    facts = [fact for entry in entries_of(world.store.database.path, campaign) for fact in entry.facts]
    assert {fact.character for fact in facts if isinstance(fact.event, CheckRolled)} == set(campaign.characters)
    assert not any(character.owed for character in campaign.characters.values())
    assert " → " in recap.text or " now " in recap.text
    await assert_cards_are_current(world)
