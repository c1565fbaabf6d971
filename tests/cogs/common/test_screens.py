"""/gm and /sheet."""

import pytest

from bot.games import GAMES, games_of
from cogs.core.request.decorators import declaration_of
from cogs.core.request.menus import Place
from rules.games.symbaroum.events import FearTestRolled
from rules.model.events import TimePassed
from tests.cogs.core.delivery.helpers import let_tokens_lapse
from tests.support.screens import pick


@pytest.mark.parametrize("game", games_of(GAMES), ids=lambda game: game.ruleset.key)
async def test_every_entry_names_options_of_its_command(world, game):
    await world.start(game.ruleset.key)
    for command in world.bot.dispatcher.commands((await world.campaign()).ruleset).values():
        declared = declaration_of(command)
        names = {option.name for option in declared.options}
        assert len({(entry.place is Place.SHEET, entry.label) for entry in declared.menus}) == len(declared.menus)
        for entry in declared.menus:
            fields = entry.fields.split()
            given = {*fields, *entry.values, *(entry.each or ())[:1]}
            assert len(fields) <= 5
            assert set(entry.required.split()) <= set(fields)
            assert {o.name for o in declared.options if o.required} - {"character"} <= given
            assert given - {"kind"} <= names


async def test_the_gms_screen_is_private_and_for_gms(table):
    assert (await table.gm.does("gm")).private
    await table.players[0].is_refused("gm")


async def test_an_action_posts_its_card_and_redraws_the_screen(table):
    screen = await table.gm.does("gm")
    before = screen.card.text
    assert (await table.gm.clicks(screen, "Next turn")).public
    assert screen.card.text != before


async def test_a_form_runs_its_command_also_after_a_restart(table):
    form = await pick(table.gm, await table.gm.does("gm"), "Let time pass")
    await table.restart()
    await table.gm.fills(form, {"Amount": "1h"})
    assert await table.events(TimePassed) == [TimePassed(600)]


async def test_a_form_holds_a_number_to_the_commands_bounds(table):
    form = await pick(table.gm, await table.gm.does("gm"), "Rest")
    assert (await table.gm.fills(form, {"Nights": "1000"})).refused


async def test_a_form_offers_only_those_who_owe_to_be_excused(table):
    call = await table.gm.does("symbaroum call", degree="hard", who="Karla, Orlan")
    form = await pick(table.gm, await table.gm.clicks(call, "GM"), "Excuse someone")
    assert [option["label"] for option in form.fields["Who"]["options"]] == ["Karla", "Orlan"]
    await table.gm.fills(form, {"Who": ["Karla", "Orlan"]})
    assert "Roll" not in call.card.controls


async def test_a_question_from_the_screen_is_answered_and_gives_a_new_screen(table):
    await table.gm.does("symbaroum call", degree="hard", who="Karla")
    question = await table.gm.clicks(await table.gm.does("gm"), "End the scene")
    await table.gm.clicks(question, "Excuse them")
    assert not (await table.character("Karla")).owed
    assert "Next turn" in question.card.controls


async def test_a_former_gms_screen_does_nothing(table):
    screen = await table.gm.does("gm")
    await let_tokens_lapse(table)
    await table.gm.does("campaign gm", action="add", person=table.players[0])
    await table.players[0].does("campaign gm", action="remove", person=table.gm)
    assert (await table.gm.clicks(screen, "Next turn")).refused


async def test_a_player_rolls_what_is_owed_from_the_sheet(table):
    await table.gm.does("symbaroum call", degree="hard")
    sheet = await table.players[1].does("sheet")
    await table.players[1].clicks(sheet, "Roll", faces=[2])
    assert not (await table.character("Karla")).owed
    assert "Roll" not in sheet.card.controls


async def test_a_player_rolls_with_a_modifier_from_the_sheet(table):
    await table.gm.does("symbaroum call", degree="hard")
    form = await table.players[1].clicks(await table.players[1].does("sheet"), "Roll with a modifier")
    await table.players[1].fills(form, {"Modifier": "+2"}, faces=[2])
    assert (await table.events(FearTestRolled))[0].target.needed == 9


async def test_a_player_enters_real_dice_from_the_sheet(table):
    await table.gm.does("symbaroum call", degree="hard")
    sheet = await table.players[1].does("sheet")
    form = await table.players[1].clicks(sheet, "My dice")
    await table.players[1].fills(form, {next(iter(form.fields)): "4"})
    assert (await table.events(FearTestRolled))[0].faces == (4,)
    assert "Roll" not in sheet.card.controls


async def test_the_sheet_links_to_the_card_on_which_a_roll_is_owed(table):
    call = await table.gm.does("symbaroum call", degree="hard")
    for user, command in ((table.players[1], "sheet"), (table.players[1], "help"), (table.gm, "gm")):
        assert f"/{call.card.id})" in (await user.does(command)).text


async def test_a_pause_from_the_sheet_names_nobody(table):
    sheet = await table.players[1].does("sheet")
    paused = await table.players[1].picks(sheet, "Do something…", "Pause the scene anonymously")
    assert paused.public[0].message.interaction_metadata is None
    assert (await table.campaign()).pauses


async def test_a_sheet_stops_working_for_whoever_gave_the_character_away(table):
    sheet = await table.players[1].does("sheet")
    await let_tokens_lapse(table)
    await table.players[1].does("character give", player=table.players[3])
    assert (await table.players[1].clicks(sheet, "Refresh")).refused


async def test_a_form_with_one_possible_answer_does_not_open(world):
    await world.start("symbaroum", {"name": "Karla", "resolute": 10, "cunning": 7})
    await world.gm.does("symbaroum call", degree="hard")
    answer = await pick(world.gm, await world.gm.does("gm"), "Excuse someone")
    assert not answer.result.modal
    assert not (await world.character("Karla")).owed


async def test_a_threat_is_unleashed_on_a_lone_character_without_a_form(world):
    await world.start("symbaroum", {"name": "Karla", "resolute": 10, "cunning": 7})
    await world.gm.does("symbaroum prepare", name="Wraith", degree="hard")
    bestiary = await world.gm.does("bestiary")
    await world.gm.picks(bestiary, "Open a threat…", "Wraith")
    assert not (await world.gm.clicks(bestiary, "Unleash")).result.modal
    assert (await world.character("Karla")).owed


async def test_an_answered_question_shows_what_was_asked_and_chosen(table):
    question = await table.gm.does("character delete", character="Karla")
    await table.gm.clicks(question, "Delete")
    assert question.card.text.startswith("Delete Karla?")
    assert question.card.text.endswith("You chose: Delete")
