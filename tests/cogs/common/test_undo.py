"""/undo and /log."""

from msgspec.structs import replace


async def last_entry(table):
    return str((await table.campaign()).entries)


async def test_undo_takes_the_whole_chain_back_and_says_so(table):
    before = await table.character("Bartolom")
    await table.players[0].does("symbaroum check", degree="hard", faces=[13, 6, 2, 5])
    assert "Only a GM" in await table.players[0].is_refused("undo")
    notice = await table.gm.does("undo")
    assert all(words in notice.text for words in ("Took back #5", "Rabbit", "0/12"))
    assert await table.character("Bartolom") == before
    assert "Taken back" in (await table.gm.does("log")).text


async def test_undo_goes_further_back_and_skips_rights(table):
    await table.gm.does("symbaroum despair", amount="1", who="Karla")
    await table.players[1].does("symbaroum check", degree="normal", faces=[1])
    await table.gm.does("campaign gm", action="add", person=table.players[4])
    assert "rights" in await table.gm.is_refused("undo", entry=await last_entry(table))
    question = await table.gm.does("undo")
    assert "#7, /campaign gm, cannot be undone" in question.text
    await table.gm.clicks(question, "Take it back")
    assert (await table.sheet("Karla")).temporary == 1
    await table.players[4].does("undo")
    assert (await table.sheet("Karla")).temporary == 0


async def test_one_roll_of_a_call_is_undone_alone_and_is_owed_again(table):
    call = await table.gm.does("symbaroum call", degree="normal")
    await table.players[1].clicks(call, "Roll", faces=[19, 2])
    entry = await last_entry(table)
    await table.gm.clicks(call, "Roll for the rest", faces=[1, 1])
    assert f"#{entry} Roll Karla" in await table.gm.completes("undo", "entry", "karla")
    await table.gm.does("undo", entry=f"#{entry}")
    assert "Karla to roll" in call.card.text
    assert "Orlan holds" in call.card.text
    await table.players[1].clicks(call, "Roll", faces=[2])


async def test_an_earlier_entry_names_what_is_in_the_way(table):
    await table.gm.does("symbaroum despair", amount="1")
    await table.gm.does("symbaroum despair", amount="1", who="Orlan")
    assert "Orlan changed again in #6" in await table.gm.is_refused("undo", entry="5")


async def test_an_undo_can_be_taken_back(table):
    call = await table.gm.does("dismay apply", level=2)
    after = await table.campaign()
    await table.gm.does("undo")
    assert "taken back" in call.card.text
    assert "already been taken back" in await table.gm.is_refused("undo", entry="5")
    await table.gm.does("undo", entry=await last_entry(table))
    assert replace(await table.campaign(), entries=after.entries) == after
    assert "Roll" in call.card.controls
    assert "#5" in (await table.gm.does("undo")).text


async def test_undoing_a_turn_reopens_its_card(table):
    first = await table.gm.does("dismay apply", level=1, who="Karla")
    second = await table.gm.clicks(first, "Next turn", faces=[20])
    await table.gm.does("undo")
    assert not second.card.controls
    assert {"Roll", "Next turn"} <= first.card.controls.keys()


async def test_undoing_a_turn_with_nothing_owed_brings_next_turn_back(table):
    first = await table.gm.does("dismay apply", level=1, who="Karla")
    await table.players[1].clicks(first, "Roll", faces=[1])
    await table.gm.clicks(first, "Next turn")
    await table.gm.does("undo")
    assert "Next turn" in first.card.controls


async def test_a_restored_test_whose_cause_has_gone_is_dropped(table):
    call = await table.gm.does("dismay apply", level=2, who="Karla")
    await table.players[1].clicks(call, "Roll", faces=[19])
    entry = await last_entry(table)
    await table.gm.does("dismay lift")
    await table.gm.does("undo", entry=entry)
    karla = await table.character("Karla")
    assert (karla.sheet.temporary, karla.owed) == (0, ())


async def test_a_deletion_is_undone_unless_the_name_has_been_taken(table):
    await table.players[1].clicks(await table.players[1].does("character delete"), "Delete")
    entry = await last_entry(table)
    await table.players[3].does("symbaroum create", name="karla", resolute=9, cunning=9)
    assert "now called Karla" in await table.gm.is_refused("undo", entry=entry)
    await table.players[3].does("character rename", name="Other")
    await table.restart()
    await table.gm.does("undo", entry=entry)
    assert "Cunning 7" in (await table.players[1].does("sheet")).text


async def test_ids_are_not_used_again_after_an_undo(table):
    await table.players[3].does("symbaroum create", name="First", resolute=9, cunning=9)
    sheet = await table.players[3].does("sheet")
    await table.gm.does("undo")
    await table.restart()
    await table.players[3].does("symbaroum create", name="Second", resolute=9, cunning=9)
    assert "outdated" in (await table.players[3].clicks(sheet, "Show the table")).text


async def test_a_bare_undo_keeps_to_its_channel(table):
    gm = table.gm.at(await table.thread("side"))
    assert "nothing to undo" in await gm.is_refused("undo")


async def test_the_log_pages_both_ways_with_the_dice(table):
    for face in range(1, 11):
        await table.players[0].does("symbaroum check", degree="normal", reason=f"step {face}", faces=[face])
    log = await table.players[1].does("log")
    newest = log.card.text
    assert log.private
    assert all(words in newest for words in ("step 10", "holds: 10", f"<@{table.players[0].id}>"))
    assert list(log.card.controls) == ["Older"]
    await table.players[1].clicks(log, "Older")
    assert all(words in log.card.text for words in ("step 2", "begins here"))
    assert list(log.card.controls) == ["Newer"]
    await table.players[1].clicks(log, "Newer")
    assert log.card.text == newest
    assert "Bartolom" not in (await table.gm.does("log", character="Karla")).text


async def test_a_test_is_not_owed_again_after_time_has_moved_on(table):
    call = await table.gm.does("symbaroum call", degree="normal", who="Karla")
    await table.players[1].clicks(call, "Roll", faces=[1])
    await table.gm.does("rest")
    assert "time has moved on" in await table.gm.is_refused("undo", entry="6")


async def test_a_roll_from_elsewhere_belongs_to_its_cards_channel_too(table):
    await table.gm.does("symbaroum call", degree="normal")
    await table.players[2].at(await table.thread("side")).does("symbaroum check", faces=[3])
    assert "Orlan holds: 3" in (await table.players[0].does("log")).text
    assert "Orlan holds: 3" in (await table.gm.does("undo")).text
    assert "Despair test: Normal, asked of Bartolom" in (await table.gm.does("undo")).text
