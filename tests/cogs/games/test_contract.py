"""What must hold of every ruleset, through real commands."""

import os

import msgspec
import pytest

from bot.games import GAMES
from data.records.loading import load_campaign
from rules.model.events import Audience
from rules.odds import branches, chance_to_pass, rows_alike
from rules.parsing.fields import fields_of
from tests.support.dice import Scripted
from tests.support.nerve.cog import NerveCog
from tests.support.random_play import RandomPlayer

SEEDS = range(int(os.environ.get("DISMAY_SEEDS", "1")))
ALL_GAMES = (*GAMES, NerveCog)


@pytest.fixture
def games():
    return ALL_GAMES


@pytest.fixture(params=ALL_GAMES, ids=lambda cog: cog.game.ruleset.key)
async def game(request, world):
    game = request.param.game
    await world.start(game.ruleset.key, *game.help.sample_party)
    return game


def state(campaign):
    """All that undo restores. Removed entities leave only their tombstones behind."""
    return campaign.setup, campaign.characters, campaign.scenes, campaign.known, campaign.threats


@pytest.mark.parametrize("seed", SEEDS)
async def test_random_play_survives_saving_and_as_many_undos_restore_it_exactly(world, game, seed):
    history = [await world.campaign()]

    async def keep(move):
        campaign = await world.campaign()
        if campaign.entries != history[-1].entries:
            assert (await load_campaign(world.store.database, world.store.rulesets, campaign.id)).campaign == campaign
            history.append(campaign)

    random_player = RandomPlayer(world, game.ruleset.key, seed, watchers=[keep])
    while len(history) <= 30:
        await random_player.step()
    async with world.in_quick_succession():
        for earlier in reversed(history[:-1]):
            await world.gm.does("undo")
            assert state(await world.campaign()) == state(earlier)


@pytest.mark.parametrize("seed", SEEDS)
async def test_undos_out_of_order_leave_a_campaign_that_plays_on(world, game, seed):
    random_player, undone = RandomPlayer(world, game.ruleset.key, seed + 1000), 0
    for _ in range(50):
        await random_player.step()
        entry = max(1, (await world.campaign()).entries - random_player.random.randint(0, 5))
        if random_player.random.random() < 0.5:
            undone += not (await world.gm.tries("undo", entry=str(entry))).refused
    campaign = await world.campaign()
    assert undone
    assert (await load_campaign(world.store.database, world.store.rulesets, campaign.id)).campaign == campaign


@pytest.mark.parametrize("seed", SEEDS)
async def test_the_same_dice_give_the_same_sheet_by_button_by_command_and_in_secret(world, game, seed):
    random_player, key, compared = RandomPlayer(world, game.ruleset.key, seed + 2000), game.ruleset.key, 0
    for turn in range(400):
        await random_player.step()
        campaign = await world.campaign()
        owing = [c for c in campaign.characters.values() if c.owed]
        if len(owing) > 1:
            await world.gm.does("call excuse", who=", ".join(character.name for character in owing[1:]))
        if not owing or len(owing[0].owed) > 1:
            continue
        card, name, sheets = await world.gm.does("call repost"), owing[0].name, []
        for way in ("button", "command", "secret"):
            world.roll_freely(turn)
            if way == "button":
                await world.gm.clicks(card, "Roll for the rest")
            else:
                await world.gm.does(f"{key} check", character=name, secret=way == "secret")
            sheets.append(await world.sheet(name))
            await world.gm.does("undo")
        assert sheets[0] == sheets[1] == sheets[2]
        await world.gm.does("call cancel")
        if (compared := compared + 1) == 3:
            return
    assert compared


async def test_a_new_game_gets_calls_undo_and_help_for_nothing(world):
    await world.start("nerve", {"name": "Wren", "nerve": 4})
    call = await world.gm.does("nerve call", penalty=1)
    await world.players[0].clicks(call, "Roll", faces=[4])
    assert (await world.sheet("Wren")).frights == 1
    await world.gm.does("undo")
    assert (await world.sheet("Wren")).frights == 0
    assert NerveCog.game.renderer.topics()["Frights"] in (await world.gm.does("help", topic="frights")).text


async def test_create_asks_for_the_stats_and_offers_the_current_values(world, game):
    create = world.bot.tree.get_command(game.ruleset.key).get_command("create")
    options = {parameter.display_name: parameter.required for parameter in create.parameters}
    fields = [*fields_of(game.ruleset.stats), *(field for field in game.ruleset.current_fields if field.name != "lost")]
    assert options == {"name": True, "player": False, **{field.name: field.required for field in fields}}


async def test_every_setting_is_explained(game):
    assert all(field.meaning and not field.required for field in fields_of(game.ruleset.settings))


async def test_the_usual_tests_have_sound_odds_and_can_be_told(world, game):
    campaign, rules, renderer = await world.campaign(), game.ruleset, game.renderer
    for character in campaign.characters.values():
        sheet = character.sheet
        assert renderer.status(sheet, campaign.rule_context(character))
        assert all(renderer.sheet(sheet, campaign.rule_context(character), reader) for reader in Audience)
        for _, context, test in rules.usual_checks(sheet, campaign.rule_context(character)):
            steps = list(branches(lambda dice: rules.roll(sheet, context, dice, test), rows_alike))  # noqa: B023
            assert sum(chance for chance, _ in steps) == 1
            assert 0 <= chance_to_pass(rules, sheet, context, test) <= 1
            for _, step in steps:
                assert list(rules.outcomes(step))
                assert msgspec.convert(msgspec.to_builtins(step.sheet), rules.sheet) == step.sheet
                assert any(line.mark for line in renderer.render_events(step.events, character.name))
            assert rules.roll(sheet, context, Scripted(seed=1), test) == rules.roll(
                sheet, context, Scripted(seed=1), test
            )
