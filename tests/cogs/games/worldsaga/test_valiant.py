"""Valiant Actions, through real commands and buttons."""

import pytest

from cogs.core.ui.markdown import FAIL
from rules.games.worldsaga.events import ValiantActionUsed
from rules.games.worldsaga.sheet import LosingControl, OrdinaryCheck
from rules.model.journal import Viewer
from tests.cogs.core.delivery.helpers import let_tokens_lapse
from tests.cogs.games.worldsaga.steps import MORE, buttons, edit, frighten, owed, press, refusal
from tests.support.refusals import saying


async def on_card(saga, number):
    """The kinds of event that everyone in the channel sees on a card, from entries after its first."""
    campaign, viewer = await saga.campaign(), Viewer(saga.channel.id)
    later = (await saga.store.journal.call(campaign, number))[1:]
    return {type(fact.event) for entry in later for fact in viewer.sees(campaign, entry) if fact.call == number}


@pytest.mark.parametrize(
    ("face", "offered"), [(12, set()), (15, {"lower", "reroll"}), (16, {"reroll"}), (20, {"reroll"})]
)
async def test_a_card_offers_what_can_be_paid_for(saga, face, offered):
    assert set(buttons((await saga.ilsa.does("worldsaga test", faces=[face])).card)) == offered


async def test_a_reroll_and_then_a_lowered_die_are_both_taken_on_the_first_card(saga):
    card = (await saga.maren.does("worldsaga test", faces=[20])).card
    posted = len(saga.public_messages())
    await press(saga.maren, card, "reroll", 16)
    await press(saga.maren, card, "lower")
    assert ((await saga.sheet("Maren")).courage, buttons(card), len(saga.public_messages())) == (3, {}, posted)


@pytest.mark.parametrize("elsewhere", [False, True])
async def test_the_command_corrects_the_calls_card(saga, elsewhere):
    await saga.gm.does("worldsaga call")
    call = (await saga.campaign()).entries
    await saga.maren.does("worldsaga check", faces=[16])
    user = saga.maren.at(await saga.thread("aside")) if elsewhere else saga.maren
    await user.does("worldsaga valiant", action="lower")
    assert ValiantActionUsed in await on_card(saga, call)


async def test_being_called_for_another_test_leaves_the_latest_open(saga):
    card = (await saga.maren.does("worldsaga test", faces=[16])).card
    await saga.gm.does("worldsaga call")
    await press(saga.maren, card, "lower")
    assert ((await saga.sheet("Maren")).courage, await owed(saga, "Maren")) == (6, [OrdinaryCheck()])


async def test_a_button_does_not_reach_a_later_test(saga):
    old = await saga.maren.does("worldsaga test", secret=True, faces=[16])
    await let_tokens_lapse(saga)
    await saga.maren.does("worldsaga test", faces=[17])
    assert (await press(saga.maren, old.card, "lower")).problem == saying("has rolled again since")


async def test_another_player_cannot_press_the_button(saga):
    card = (await saga.maren.does("worldsaga test", faces=[16])).card
    assert (await press(saga.ilsa, card, "lower")).refused


@pytest.mark.parametrize(
    ("face", "options", "problem"),
    [
        (5, {"action": "lower"}, saying("has already passed")),
        (14, {"action": "reroll"}, saying("That test was a")),
        (20, {"action": "lower"}, saying("A 20 cannot be")),
        (16, {"action": "lower", "courage": 1}, saying("Leave `courage` empty")),
    ],
)
async def test_a_valiant_action_that_cannot_help_is_refused(saga, face, options, problem):
    await saga.maren.does("worldsaga test", faces=[face])
    assert await refusal(saga.maren, "valiant", **options) == problem


async def fail_confront_fear_under_a_call(saga):
    await frighten(saga, "Maren")
    await saga.gm.does("worldsaga call", who="Maren", banes=1)
    await edit(saga, "Maren", courage=20, current=20)
    await saga.maren.does("worldsaga check", faces=[15, 1])
    assert not await owed(saga, "Maren")


@pytest.mark.parametrize("rerolls", [[], [15], [5, 5, 15]])
async def test_the_test_that_a_failure_dropped_is_owed_again_once(saga, rerolls):
    await fail_confront_fear_under_a_call(saga)
    for face in rerolls:
        await saga.maren.does("worldsaga valiant", action="reroll", faces=[face, 1] if face > 14 else [face])
        assert len(await owed(saga, "Maren")) == (face <= 14)
    await saga.maren.does("worldsaga valiant", action="lower")
    assert await owed(saga, "Maren") == [OrdinaryCheck(banes=1)]


async def test_a_test_that_was_excused_since_stays_excused(saga):
    await fail_confront_fear_under_a_call(saga)
    await saga.maren.does("worldsaga valiant", action="reroll", faces=[5])
    await saga.gm.does("call excuse", who="Maren")
    await saga.maren.does("worldsaga valiant", action="reroll", faces=[5])
    assert not await owed(saga, "Maren")


async def test_losing_control_is_owed_again_when_uncontrolled_is_taken_back(saga):
    await edit(saga, "Maren", state="losing-control")
    await saga.gm.does("turn")
    hit = (await frighten(saga, "Maren")).card
    await edit(saga, "Maren", current=8)
    await saga.maren.clicks(hit, "Roll", faces=[20, 1])
    await press(saga.maren, hit, "reroll", 2)
    assert await owed(saga, "Maren") == [LosingControl()]


async def test_a_valiant_action_on_a_secret_test_is_secret(saga):
    posted = len(saga.public_messages())
    secret = await saga.maren.does("worldsaga test", secret=True, faces=[19])
    await press(saga.maren, secret.card, "reroll", 17)
    await press(saga.maren, secret.card, "lower")
    assert ((await saga.sheet("Maren")).courage, len(saga.public_messages())) == (2, posted)


async def test_a_player_learns_nothing_of_a_gms_secret_roll_by_trying_to_change_it(saga):
    without = await saga.ilsa.is_refused("worldsaga valiant", action="lower")
    await saga.gm.does("worldsaga call", who="Ilsa", secret=True, faces=[13])
    assert await saga.ilsa.is_refused("worldsaga valiant", action="lower") == without
    assert (await saga.gm.does("worldsaga valiant", action="lower", character="Ilsa")).private


async def test_a_crowded_card_opens_its_valiant_buttons_privately(saga):
    call = (await saga.gm.does("worldsaga call")).card
    await saga.maren.clicks(call, "Roll", faces=[16])
    assert MORE in call.controls
    await press(saga.maren, call, "lower")
    assert (await saga.sheet("Maren")).courage == 6
    assert MORE not in call.controls


async def test_a_pause_takes_the_buttons_away_until_play_resumes(saga):
    card = (await saga.maren.does("worldsaga test", faces=[16])).card
    await saga.ilsa.does("pause")
    assert not buttons(card)
    await saga.gm.does("scene resume")
    assert buttons(card)


async def test_the_buttons_lapse_when_time_moves(saga):
    card = (await saga.maren.does("worldsaga test", faces=[16])).card
    await saga.gm.does("time", amount="1 minute")
    assert not buttons(card)


async def test_undoing_a_valiant_action_puts_the_card_back(saga):
    card = (await saga.maren.does("worldsaga test", faces=[16])).card
    failed = card.screen
    await saga.maren.does("worldsaga valiant", action="lower")
    assert card.screen != failed
    await saga.gm.does("undo")
    assert card.screen == failed


async def test_a_card_that_repeats_a_roll_offers_no_valiant_action_and_follows_one(saga):
    call = (await saga.gm.does("worldsaga call", who="Ilsa")).card
    repeat = (await saga.gm.does("call roll", faces=[15])).card
    assert not buttons(repeat)
    assert FAIL in repeat.text
    await press(saga.ilsa, call, "lower")
    await saga.bot.services.redraws.wait()
    assert FAIL not in repeat.text
