"""Screens and the cards of secret rolls follow play."""

from unittest.mock import Mock

import pytest

from cogs.common.screens import cog as screens
from tests.cogs.core.delivery.helpers import buttons, check, edits, let_tokens_lapse, press
from tests.support.screens import pick

OWES = "has to roll"


async def test_open_screens_follow_play_without_a_request_through_the_channel(table):
    screen, sheet = (await table.gm.does("gm")).card, (await table.players[1].does("sheet")).card
    call = await table.gm.does("symbaroum call", degree="normal", who="Karla")
    assert all(OWES in shown.text.lower() and str(call.card.id) in shown.text for shown in (screen, sheet))
    await press(table.players[1], call, "roll", 1)
    assert (OWES in screen.text + sheet.text.lower(), edits(table)) == (False, [])


async def test_the_gms_screen_offers_to_undo_a_roll_that_changed_no_sheet(table):
    screen = (await table.gm.does("gm")).card
    await check(table)
    number = (await table.campaign()).entries
    assert any(f"#{number}" in label for label in screen.controls)


async def test_a_press_draws_its_screen_once(table, monkeypatch):
    screen = (await table.gm.does("gm")).card
    monkeypatch.setattr(screens, "gm_screen", draw := Mock(wraps=screens.gm_screen))
    await table.gm.clicks(screen, "Next turn")
    assert ("turn 2" in screen.text, draw.call_count) == (True, 1)


async def test_only_a_persons_newest_screen_follows(table):
    old, new = (await table.gm.does("gm")).card, (await table.gm.does("gm")).card
    await table.gm.does("symbaroum call", degree="normal")
    assert (OWES in old.text, OWES in new.text) == (False, True)


@pytest.mark.parametrize("restart", [False, True])
async def test_a_screen_that_has_stopped_following_takes_it_up_again_with_a_press(table, restart):
    sheet = (await table.players[1].does("sheet")).card
    await (table.restart() if restart else let_tokens_lapse(table))
    await table.gm.does("symbaroum call", degree="normal")
    assert OWES not in sheet.text.lower()
    await table.players[1].clicks(sheet, "Refresh")
    assert OWES in sheet.text.lower()
    await table.gm.does("undo")
    assert OWES not in sheet.text.lower()


async def test_a_screen_is_emptied_when_its_reader_stops_being_a_gm(table):
    other = table.players[4]
    await table.gm.does("campaign gm", action="add", person=other)
    screen = (await other.does("gm")).card
    await table.gm.does("campaign gm", action="remove", person=other)
    assert ("Karla" in screen.text, screen.controls) == (False, {})


async def test_a_pick_that_opens_a_form_is_cleared_through_the_earlier_token(table):
    screen = await table.gm.does("gm")
    before = len(table.env.http_requests)
    assert (await pick(table.gm, screen, "Let time pass")).result.modal
    assert [request.method for request in table.env.http_requests[before:]] == ["POST", "PATCH"]


async def test_with_no_earlier_token_a_pick_redraws_its_screen_and_offers_the_form(table):
    screen = await table.gm.does("gm")
    await let_tokens_lapse(table)
    offer = await pick(table.gm, screen, "Let time pass")
    assert (await press(table.gm, offer, "form")).result.modal


@pytest.fixture
async def secret_test(world):
    await world.start("worldsaga", *world.bot.services.games["worldsaga"].help.sample_party)
    card = (await world.players[0].does("worldsaga test", rolled="15", secret=True)).card
    assert (card.private, "fails" in card.text, "saga-lower" in buttons(card)) == (True, True, True)
    return card


@pytest.mark.parametrize("restart", [False, True])
async def test_a_valiant_pass_corrects_the_secret_card_that_was_pressed(world, secret_test, restart):
    if restart:
        await world.restart()
    answer = await press(world.players[0], secret_test, "saga-lower")
    assert ("fails" in secret_test.text, "saga-lower" in buttons(secret_test), answer.messages) == (False, False, [])


async def test_a_valiant_pass_by_command_corrects_the_secret_card(world, secret_test):
    await world.players[0].does("worldsaga valiant", action="lower")
    assert ("fails" in secret_test.text, "saga-lower" in buttons(secret_test)) == (False, False)


async def test_an_undo_marks_a_secret_rolls_card(world, secret_test):
    await world.gm.does("undo")
    assert ("Undone" in secret_test.text, buttons(secret_test)) == (True, {})


async def test_an_undo_marks_the_private_card_of_a_secret_roll_on_a_call(table):
    await table.gm.does("symbaroum call", degree="normal")
    card = (await table.players[0].does("symbaroum check", secret=True, faces=[1])).card
    await table.gm.does("undo")
    assert (card.private, "Undone" in card.text) == (True, True)
