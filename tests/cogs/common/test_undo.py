"""/undo."""

from msgspec.structs import replace

from rules.model.events import Undone
from tests.cogs.core.delivery.helpers import buttons, press
from tests.support.refusals import saying


async def last_entry(table):
    return str((await table.campaign()).entries)


async def problem(table, entry):
    return (await table.gm.tries("undo", entry=entry)).problem


async def fail_a_check(table):
    await table.players[0].does("symbaroum check", degree="hard", faces=[13, 6, 2, 5])


async def test_undo_takes_the_whole_chain_back(table):
    before = await table.character("Bartolom")
    await fail_a_check(table)
    await table.gm.does("undo")
    assert await table.character("Bartolom") == before


async def test_a_player_cannot_undo(table):
    await fail_a_check(table)
    assert (await table.players[0].tries("undo")).refused


async def test_the_notices_of_an_undo_and_a_redo(table, snapshot):
    await fail_a_check(table)
    undo = await table.gm.does("undo")
    redo = await table.gm.does("undo", entry=await last_entry(table))
    assert [undo.screen, redo.screen] == snapshot


async def test_a_change_of_rights_cannot_be_undone(table):
    await table.gm.does("campaign gm", action="add", person=table.players[4])
    assert await problem(table, await last_entry(table)) == saying("You cannot undo pauses")


async def test_undo_asks_before_it_passes_over_the_gms_change_of_rights(table):
    await table.gm.does("symbaroum despair", amount="1", who="Karla")
    await table.gm.does("campaign gm", action="add", person=table.players[4])
    question = await table.gm.does("undo")
    assert (await table.sheet("Karla")).temporary == 1
    await press(table.gm, question, "yes")
    assert (await table.sheet("Karla")).temporary == 0


async def test_each_undo_goes_further_back(table):
    await table.gm.does("symbaroum despair", amount="1", who="Karla")
    await table.players[1].does("symbaroum check", degree="normal", faces=[1])
    await table.gm.does("undo")
    await table.gm.does("undo")
    assert await table.events() == [Undone(5)]


async def test_one_roll_of_a_call_is_undone_alone_and_is_owed_again(table):
    call = await table.gm.does("symbaroum call", degree="normal")
    await press(table.players[1], call, "roll", 19, 2)
    await press(table.gm, call, "rest", 1, 1)
    await table.gm.does("undo", entry="#6")
    assert [character.name for character in (await table.campaign()).owing(5)] == ["Karla"]
    assert "roll" in buttons(call)


async def test_autocomplete_finds_an_entry_by_its_character(table):
    for name in ("Karla", "Orlan"):
        await table.gm.does("symbaroum despair", amount="1", who=name)
    assert [label.split()[0] for label in await table.gm.completes("undo", "entry", "karla")] == ["#5"]


async def test_an_earlier_entry_is_refused_while_a_later_one_is_in_the_way(table):
    await table.gm.does("symbaroum despair", amount="1")
    await table.gm.does("symbaroum despair", amount="1", who="Orlan")
    assert await problem(table, "5") == saying("yet: {name} changed again")


async def test_an_entry_is_undone_only_once(table):
    await fail_a_check(table)
    await table.gm.does("undo")
    assert await problem(table, "5") == saying("has already been undone")


async def test_an_undo_can_be_taken_back_and_its_entry_undone_again(table):
    await table.gm.does("dismay apply", level=2)
    after = await table.campaign()
    await table.gm.does("undo")
    await table.gm.does("undo", entry=await last_entry(table))
    assert replace(await table.campaign(), entries=after.entries) == after
    await table.gm.does("undo")
    assert await table.events() == [Undone(5)]


async def test_undoing_a_turn_reopens_the_call_that_it_rolled(table):
    first = await table.gm.does("dismay apply", level=1, who="Karla")
    second = await table.gm.does("turn", faces=[20])
    await table.gm.does("undo")
    assert (buttons(second), "roll" in buttons(first)) == ({}, True)


async def test_undoing_a_turn_with_nothing_owed_brings_next_turn_back(table):
    first = await table.gm.does("dismay apply", level=1, who="Karla")
    await press(table.players[1], first, "roll", 1)
    await press(table.gm, first, "turn")
    await table.gm.does("undo")
    assert "turn" in buttons(first)


async def test_a_restored_test_whose_cause_has_gone_is_dropped(table):
    call = await table.gm.does("dismay apply", level=2, who="Karla")
    await press(table.players[1], call, "roll", 19)
    entry = await last_entry(table)
    await table.gm.does("dismay lift")
    await table.gm.does("undo", entry=entry)
    karla = await table.character("Karla")
    assert (karla.sheet.temporary, karla.owed) == (0, ())


async def test_a_deletion_is_undone_unless_the_name_has_been_taken(table):
    karla = await table.character("Karla")
    await press(table.players[1], await table.players[1].does("character delete"), "yes")
    entry = await last_entry(table)
    await table.players[3].does("symbaroum create", name="karla", resolute=9, cunning=9)
    assert await problem(table, entry) == saying("cannot be undone: another character")
    await table.players[3].does("character rename", name="Other")
    await table.restart()
    await table.gm.does("undo", entry=entry)
    assert await table.character("Karla") == karla


async def test_ids_are_not_used_again_after_an_undo(table):
    await table.players[3].does("symbaroum create", name="First", resolute=9, cunning=9)
    first = await table.character("First")
    await table.gm.does("undo")
    await table.restart()
    await table.players[3].does("symbaroum create", name="Second", resolute=9, cunning=9)
    assert (await table.character("Second")).id != first.id


async def test_a_bare_undo_keeps_to_its_channel(table):
    assert (await table.gm.at(await table.thread("side")).tries("undo")).refused


async def test_a_test_is_not_owed_again_after_time_has_moved_on(table):
    call = await table.gm.does("symbaroum call", degree="normal", who="Karla")
    await press(table.players[1], call, "roll", 1)
    await table.gm.does("rest")
    assert await problem(table, "6") == saying("cannot be undone: time")


async def test_a_roll_from_elsewhere_is_undone_from_its_cards_channel(table):
    await table.gm.does("symbaroum call", degree="normal")
    await table.players[2].at(await table.thread("side")).does("symbaroum check", faces=[3])
    await table.gm.does("undo")
    assert await table.events() == [Undone(6)]


async def test_the_notice_quotes_a_read_aloud_text_only_once(world):
    await world.start("madness", {"name": "Pim", "wisdom": 0})
    await world.gm.does("madness prepare", name="Barrow King", dc=15, read_aloud="It turns its head")
    await world.gm.does("frighten", threat="Barrow King")
    assert "\n> *It turns its head*\n" in (await world.gm.does("undo")).text


async def test_the_notice_says_who_has_to_roll_again(table):
    await table.gm.does("symbaroum call", degree="hard", who="Karla")
    call = await last_entry(table)
    await table.gm.does("symbaroum despair", amount="1", who="Karla")
    assert "roll again" not in (await table.gm.does("undo")).text
    await table.gm.does("call roll", faces=[1])
    assert f"Has to roll again on #{call}" in (await table.gm.does("undo")).text
    assert "roll again" not in (await table.gm.does("undo")).text
