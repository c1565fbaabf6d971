"""Whatever is played, the channel agrees with what is saved."""

import os

import pytest

from bot.games import GAMES
from tests.support.invariants import assert_cards_are_current
from tests.support.random_play import RandomPlayer


@pytest.mark.parametrize("seed", range(int(os.environ.get("DISMAY_SEEDS", "1"))))
@pytest.mark.parametrize("game", [cog.game for cog in GAMES], ids=lambda game: game.ruleset.key)
async def test_every_card_is_current_after_each_step_undo_and_pause(world, game, seed):
    await world.start(game.ruleset.key, *game.help.sample_party)
    await world.gm.does("party pin")
    player = RandomPlayer(world, game.ruleset.key, seed + 3000)
    for _ in range(40):
        chance, campaign = player.random.random(), await world.campaign()
        if chance < 0.15:
            await world.gm.tries("undo", entry=str(max(1, campaign.entries - player.random.randint(0, 3))))
        elif chance < (0.5 if campaign.pauses else 0.19):
            await world.gm.does("scene resume" if campaign.pauses else "pause")
        else:
            await player.step()
        await assert_cards_are_current(world)
