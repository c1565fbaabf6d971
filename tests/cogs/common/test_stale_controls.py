"""A button, question or form does what it showed, or nothing."""

import pytest

from rules.model.campaign import PARTY
from tests.support.screens import pick


async def press_as_shown(user, message, label):
    """Press a button with the id that it had on `message`, as a client does that has not yet got the edit."""
    custom_id = next(c.custom_id for row in message.components for c in row.children if c.label.startswith(label))
    stored = user.world.env.backend.get_message(user.channel.id, message.id)
    stored.components = [row.to_dict() for row in message.components]
    return await user.observe(user.member.click(message, custom_id=custom_id))


async def assert_does_nothing(world, press):
    before = await world.dump()
    answer = await press
    assert answer.refused
    assert "Play has moved on" in answer.text
    assert await world.dump() == before


@pytest.mark.parametrize("label", ["Next turn", "Undo", "End the scene"])
async def test_a_second_tap_does_nothing(table, label):
    screen = (await table.gm.does("gm")).card.message
    assert not (await press_as_shown(table.gm, screen, label)).refused
    await assert_does_nothing(table, press_as_shown(table.gm, screen, label))


async def test_a_second_pick_unleashes_nothing_though_the_first_left_no_roll_waiting(table):
    table.roll_freely()
    await table.gm.does("campaign settings", setting="rolls", value="automatic")
    await table.gm.does("symbaroum prepare", name="Wraith", degree="normal")
    screen = await table.gm.does("gm")
    shown = [row.to_dict() for row in screen.card.message.components]
    assert not (await pick(table.gm, screen, "Unleash Wraith")).refused
    table.env.backend.get_message(table.channel.id, screen.card.id).components = shown
    await assert_does_nothing(table, pick(table.gm, screen, "Unleash Wraith"))


async def test_two_gms_pass_one_turn(table):
    other = table.players[4]
    await table.gm.does("campaign gm", action="add", person=other)
    first, second = await table.gm.does("gm"), await other.does("gm")
    shown = second.card.message
    await table.gm.clicks(first, "Next turn")
    await assert_does_nothing(table, press_as_shown(other, shown, "Next turn"))
    assert "turn 2" in second.card.text


async def test_a_roll_on_the_same_call_does_not_stop_rolling_for_the_rest(table):
    table.roll_freely()
    call = await table.gm.does("symbaroum call", degree="normal")
    screen = (await table.gm.does("gm")).card.message
    await table.players[0].clicks(call, "Roll", faces=[1])
    assert not (await press_as_shown(table.gm, screen, "Roll for the rest")).refused


async def test_undo_says_what_it_takes_back_and_takes_nothing_else(table):
    call = await table.gm.does("symbaroum call", degree="hard")
    screen = await table.gm.does("gm")
    shown = screen.card.message
    assert "Undo #5: /symbaroum call" in screen.card.controls
    await table.players[1].clicks(call, "Roll", faces=[1])
    await assert_does_nothing(table, press_as_shown(table.gm, shown, "Undo"))
    await table.gm.clicks(screen, "Undo #6: Roll (Karla)")
    assert (await table.character("Karla")).owed


@pytest.mark.parametrize("label", ["Roll", "Roll with a modifier"])
async def test_a_sheet_does_not_roll_a_test_that_it_never_showed(table, label):
    await table.gm.does("symbaroum call", degree="normal")
    sheet = await table.players[1].does("sheet")
    shown = sheet.card.message
    await table.gm.does("call cancel")
    await table.gm.does("symbaroum call", degree="hard")
    await assert_does_nothing(table, press_as_shown(table.players[1], shown, label))
    assert "#7" in sheet.card.text


async def test_a_form_does_not_roll_a_test_that_came_while_it_was_open(table):
    await table.gm.does("symbaroum call", degree="normal")
    form = await table.players[1].clicks(await table.players[1].does("sheet"), "Roll with a modifier")
    await table.gm.does("call cancel")
    await table.gm.does("symbaroum call", degree="hard")
    await assert_does_nothing(table, table.players[1].fills(form, {"Modifier": "-1"}))


async def test_a_question_about_a_scene_that_has_ended_is_out_of_date(table):
    await table.gm.does("symbaroum call", degree="hard", who="Karla")
    old, new = await table.gm.does("rest"), await table.gm.does("rest")
    await table.gm.clicks(new, "Excuse them")
    await table.gm.does("symbaroum call", degree="hard", who="Karla")
    await assert_does_nothing(table, table.gm.clicks(old, "Excuse them"))


async def test_a_question_that_no_longer_applies_is_asked_anew(table):
    call = await table.gm.does("symbaroum call", degree="hard", who="Karla")
    question = await table.gm.does("scene end")
    await table.players[1].clicks(call, "Roll", faces=[1])
    again = await table.gm.clicks(question, "Excuse them")
    assert not (await table.campaign()).scenes[PARTY].first_entry
    await table.gm.clicks(again, "Go ahead")
    assert (await table.campaign()).scenes[PARTY].first_entry


async def test_a_question_about_one_undo_takes_back_nothing_else(table):
    call = await table.gm.does("symbaroum call", degree="hard")
    await table.gm.does("call deadline", within="2h")
    question = await table.gm.does("undo")
    assert "Undo #5" in question.text
    await table.players[1].clicks(call, "Roll", faces=[1])
    again = await table.gm.clicks(question, "Undo it")
    assert "Undo #7, Roll" in again.text
    assert not (await table.character("Karla")).owed
    await table.gm.clicks(again, "Undo it")
    assert (await table.character("Karla")).owed


async def test_undo_on_the_screen_asks_nothing(table):
    await table.gm.does("symbaroum call", degree="hard")
    await table.gm.does("call deadline", within="2h")
    await table.gm.clicks(await table.gm.does("gm"), "Undo #5: /symbaroum call")
    assert not (await table.character("Karla")).owed


async def test_an_entry_whose_form_was_cancelled_can_be_picked_again(table):
    screen = await table.gm.does("gm")
    for _ in range(2):
        form = await pick(table.gm, screen, "Inflict Despair")
        assert form.result.modal["components"][1]["description"] == "Leave empty for everyone."


async def test_a_form_that_is_sent_twice_acts_once(table):
    form = await pick(table.gm, await table.gm.does("gm"), "Inflict Despair")
    await table.gm.fills(form, {"Amount": "1", "Who": "Karla"})
    form.result._interaction.modal_consumed = False
    assert (await table.gm.fills(form, {"Amount": "1", "Who": "Karla"})).refused
    assert (await table.sheet("Karla")).temporary == 1


async def test_an_entry_can_be_picked_again_after_it_showed_something_or_was_refused(table):
    sheet = await table.players[1].does("sheet")
    for _ in range(2):
        assert not (await pick(table.players[1], sheet, "Read this character's log")).refused
    for refused in (False, True, True):
        assert (await pick(table.players[1], sheet, "Pause the scene")).refused is refused


async def test_a_menu_on_any_other_card_is_cleared_too(table):
    await table.gm.does("symbaroum prepare", name="Wraith", level=2)
    bestiary = await table.gm.does("bestiary")
    await table.gm.does("undo")
    for _ in range(2):
        assert (await table.gm.picks(bestiary, "Open a threat…", "Wraith")).refused


@pytest.mark.parametrize("command", ["symbaroum call", "time"])
async def test_a_finished_card_does_not_grow_a_next_turn(table, command):
    options = {"amount": "1h"} if command == "time" else {"degree": "normal", "who": "Karla"}
    card = (await table.gm.does(command, **options)).card
    if "Roll" in card.controls:
        await table.players[1].clicks(card, "Roll", faces=[1])
    await table.gm.does("dismay apply", level=1)
    await table.env.advance_time(5)
    assert "Next turn" not in card.controls


async def test_a_pause_says_why_nobody_can_roll(table):
    call = await table.gm.does("symbaroum call", degree="hard")
    await table.players[0].does("pause")
    await table.env.advance_time(5)
    for card in (call.card, (await table.players[1].does("sheet")).card):
        assert "Roll" not in card.controls
        assert "The scene is paused" in card.text


async def test_the_gms_screen_keeps_its_menus_when_everyone_is_lost(table):
    for name in ("Bartolom", "Karla", "Orlan"):
        await table.gm.does("symbaroum edit", character=name, lost=True)
    form = await pick(table.gm, await table.gm.does("gm"), "Correct a sheet")
    await table.gm.fills(form, {"Character": "Karla", "Lost": "No"})
    assert not (await table.sheet("Karla")).lost


async def test_both_screens_show_the_deadline(table):
    await table.gm.does("symbaroum call", degree="hard")
    await table.gm.does("call deadline", within="2h")
    for user, command in ((table.gm, "gm"), (table.players[1], "sheet")):
        assert "Deadline: <t:" in (await user.does(command)).text


async def test_a_gm_by_role_is_one_where_the_bot_knows_no_roles(table):
    role = table.guild.create_role("Keepers")
    keeper = table.join("keeper", roles=[role])
    await table.gm.does("campaign gm", action="add", role=role)
    table.bot.get_guild(table.guild.id)._remove_role(role.id)
    assert "Next turn" in (await keeper.does("gm")).card.controls
