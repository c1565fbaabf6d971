"""What must hold of every ruleset holds of the shipped systems, of the fixtures and of generated ones."""

import pytest

from tests.cogs.games import test_contract as contract
from tests.cogs.games.system.helpers import start
from tests.support.systems import FILES, random_system

GENERATED = range(2 * len(contract.SEEDS))


@pytest.fixture(params=[*FILES, *GENERATED])
async def game(request, world):
    game = await start(world, FILES.get(request.param) or random_system(request.param).text)
    world.bot.services.games[game.ruleset.key] = game  # where the random player looks for its samples
    return game


async def test_random_play_can_be_saved_and_undone(world, game):
    await contract.test_random_play_survives_saving_and_as_many_undos_restore_it_exactly(world, game, 0)
    await contract.test_the_usual_tests_have_sound_odds_and_can_be_told(world, game)


@pytest.mark.parametrize("game", ["sanity", 0], indirect=True)
async def test_undos_out_of_order(world, game):
    await contract.test_undos_out_of_order_leave_a_campaign_that_plays_on(world, game, 0)


@pytest.mark.parametrize("game", ["madness", "stress"], indirect=True)
async def test_the_same_dice_give_the_same_sheet(world, game):
    await contract.test_the_same_dice_give_the_same_sheet_by_button_by_command_and_in_secret(world, game, 0)
