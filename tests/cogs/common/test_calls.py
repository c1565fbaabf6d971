"""A call's card and its buttons."""


async def test_five_players_through_four_turns_make_one_message_a_turn(world):
    await world.start("symbaroum", *({"name": name, "resolute": 25, "cunning": 1} for name in "ABCDE"))
    before = len(world.public_messages())
    call = await world.gm.does("dismay apply", level=1)
    assert {user.id for user in call.card.message.mentions} == {player.id for player in world.players}
    for turn in range(1, 5):
        if turn == 3:
            await world.restart()
        for player in world.players[:4]:
            assert not (await player.clicks(call, "Roll", faces=[5])).messages
        assert (await world.players[4].does("symbaroum check", faces=[6])).private
        assert call.card.text.count("holds") == 5
        assert len(world.public_messages()) == before + turn
        earlier, call = call, await world.gm.clicks(call, "Next turn")
        assert f"turn {turn + 1}" in call.text
        assert not call.card.message.content
        assert not earlier.card.controls


async def test_a_second_click_rolls_nothing(table):
    call = await table.gm.does("symbaroum call", degree="normal")
    await table.players[0].clicks(call, "Roll", faces=[3])
    assert "nothing to roll" in (await table.players[0].clicks(call, "Roll")).text


async def test_an_outdated_next_turn_says_so_privately(table):
    call = await table.gm.does("dismay apply", level=1, who="Karla")
    await table.players[1].clicks(call, "Roll", faces=[3])
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013)
    await table.gm.does("turn")
    answer = await table.gm.clicks(call, "Next turn")
    assert answer.refused
    assert "outdated" in answer.text


async def test_a_card_loses_its_buttons_when_its_turn_is_over(table):
    call = await table.gm.does("dismay apply", level=1, who="Karla")
    await table.players[1].clicks(call, "Roll", faces=[3])
    await table.gm.does("scene end")
    assert not call.card.controls


async def test_players_cannot_press_the_gms_buttons(table):
    call = await table.gm.does("dismay apply", level=1)
    before = await table.dump()
    for label in ("Roll for the rest", "Next turn", "Excuse or cancel"):
        assert "Only a GM" in (await table.players[0].clicks(call, label)).text
    assert await table.dump() == before


async def test_roll_for_the_rest_closes_the_card(table):
    call = await table.gm.does("symbaroum call", degree="normal", reason="The pit")
    await table.players[1].clicks(call, "Roll", faces=[3])
    await table.gm.clicks(call, "Roll for the rest", faces=[4, 5])
    assert all(
        words in call.card.text for words in ("The pit", "Bartolom holds: 4", "Karla holds: 3", "Orlan holds: 5")
    )
    assert not call.card.controls


async def test_dice_from_the_table_are_entered_in_a_form_that_outlives_a_restart(table):
    call = await table.gm.does("symbaroum call", degree="normal")
    form = await table.players[1].clicks(call, "My dice")
    await table.restart()
    await table.players[1].fills(form, {"Karla": "14"}, faces=[2])
    assert "Karla fails: 14" in call.card.text
    assert "real dice at the table. The bot rolled 1 more." in call.card.text


async def test_a_face_that_the_die_lacks_changes_nothing(table):
    assert "d6, which has no 7" in await table.players[0].is_refused("symbaroum check", degree="hard", rolled="14,7")
    assert "Unused: 4, 2" in (await table.players[0].does("symbaroum check", degree="hard", rolled="3 4 2")).text


async def test_table_dice_can_be_kept_to_gms(table):
    await table.gm.does("campaign settings", setting="table-dice", value="GMs")
    call = await table.gm.does("symbaroum call", degree="normal")
    assert "only a GM" in await table.players[0].is_refused("symbaroum check", rolled="1")
    assert (await table.players[0].clicks(call, "My dice")).refused
    assert "holds: 1" in (await table.gm.does("symbaroum check", character="Karla", rolled="1")).text


async def test_check_rolls_the_oldest_owed_test_with_its_modifier(table):
    await table.gm.does("symbaroum call", degree="hard", who="Karla")
    await table.gm.does("symbaroum call", degree="absurd", who="Karla")
    assert (
        "needed 9 (Resolute 10, −3, +2)" in (await table.players[1].does("symbaroum check", modifier=2, faces=[9])).text
    )


async def test_check_with_nothing_owed_shows_the_last_result(table):
    await table.players[0].does("symbaroum check", degree="hard", faces=[7])
    before = await table.dump()
    answer = await table.players[0].does("symbaroum check")
    assert answer.private
    assert all(words in answer.text for words in ("owes no test", "holds: 7", "`degree`"))
    assert await table.dump() == before


async def test_automatic_rolls_fill_the_card_at_once(table):
    await table.gm.does("campaign settings", setting="rolls", value="auto")
    call = await table.gm.does("dismay apply", level=1, faces=[1, 2, 3])
    assert call.text.count("holds") == 3
    assert not call.card.message.content
    assert "turn 2" in (await table.gm.clicks(call, "Next turn", faces=[1, 2, 3])).text


async def test_an_absent_player_blocks_nothing(table):
    call = await table.gm.does("dismay apply", level=2, who="Karla")
    turn = await table.gm.does("turn", faces=[19])
    assert "Karla fails: 19" in call.card.text
    assert "1 test still owed" in turn.text
    assert (await table.sheet("Karla")).dread == 6


async def test_a_test_whose_cause_has_gone_is_dropped(table):
    call = await table.gm.does("dismay apply", level=2)
    await table.gm.does("dismay lift")
    assert call.card.text.count("no longer owes") == 3
    assert not call.card.controls


async def test_the_gm_excuses_and_cancels(table):
    call = await table.gm.does("symbaroum call", degree="hard")
    panel = await table.gm.clicks(call, "Excuse or cancel")
    await table.gm.picks(panel, "Excuse whom?", "Karla")
    assert "Karla is excused" in call.card.text
    await table.gm.does("call excuse", who="orl")
    assert call.card.text.count("to roll") == 1
    await table.gm.clicks(panel, "Cancel the call")
    assert not call.card.controls
    assert "No call is open" in await table.gm.is_refused("call cancel")


async def test_a_repost_reminds_those_who_owe_and_takes_over(table):
    old = await table.gm.does("symbaroum call", degree="normal")
    await table.players[0].clicks(old, "Roll", faces=[3])
    new = await table.gm.does("call repost")
    assert {user.id for user in new.card.message.mentions} == {table.players[1].id, table.players[2].id}
    assert not old.card.controls
    await table.players[1].does("symbaroum check", faces=[4])
    assert "Karla holds: 4" in new.card.text


async def test_a_deleted_card_is_posted_anew(table):
    call = await table.gm.does("symbaroum call", degree="normal")
    await call.card.message.delete()
    answer = await table.players[0].does("symbaroum check", faces=[3])
    assert "Karla to roll" in answer.public[0].text


async def test_a_crowded_card_gives_each_one_line_and_keeps_the_details(world):
    await world.start("symbaroum")
    for number in range(25):
        player = world.players[number % 5]
        await player.does("symbaroum create", name=f"{number:02} " + "*🕯" * 23, resolute=8, cunning=10)
    names = [f"{number:02}" for number in range(5, 25)]
    await world.gm.does("party unbench", who=", ".join(names))
    call = await world.gm.does("dismay apply", level=3, creature="_" * 50)
    await world.gm.clicks(call, "Roll for the rest", faces=[20, 6, 1] * 25)
    assert len(call.card.message.embeds) <= 2
    details = await world.players[0].clicks(call, "Details")
    assert details.private
    assert details.text.count("Tunnel Vision") == details.text.count("fails: 20") == 25


async def test_results_that_their_card_cannot_take_follow_in_the_channel(table):
    await table.gm.does("symbaroum call", degree="normal")
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001)
    shown = (await table.players[1].does("symbaroum check", faces=[4])).public[0].text
    assert "Karla holds: 4" in shown
    assert "I need View Channel" in shown


async def test_a_card_in_an_archived_thread_is_posted_anew(table):
    await table.gm.does("symbaroum call", degree="normal")
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    assert "Roll" in (await table.players[1].does("symbaroum check", faces=[4])).public[0].controls


async def test_a_loss_as_the_turn_closes_is_told_on_the_new_card(table):
    await table.gm.does("symbaroum edit", character="Karla", temporary=12)
    await table.gm.does("dismay apply", level=2, who="Karla")
    turn = await table.gm.does("turn", faces=[20])
    assert "Karla fails: 20" in turn.text
    assert "last words" in turn.text


async def test_an_open_card_follows_edits(table):
    call = await table.gm.does("symbaroum call", degree="normal")
    await table.players[1].does("symbaroum edit", resolute=12)
    await table.players[1].does("character rename", name="Kara")
    assert "Kara to roll: needs 12 (60%)" in call.card.text


async def test_a_call_follows_its_party_out_of_a_released_channel(table):
    gm = table.gm.at(table.guild.create_text_channel("side"))
    await gm.does("campaign use", name="The Long Dark")
    await table.gm.does("symbaroum call", degree="normal")
    await table.gm.does("campaign release")
    card = await gm.does("call repost")
    await table.players[1].at(gm.channel).clicks(card, "Roll", faces=[2])
    assert "Karla holds" in card.card.text


async def test_a_new_test_says_that_the_called_one_is_still_owed(table):
    call = await table.gm.does("symbaroum call", degree="hard")
    assert (
        "still owes the one on card #5"
        in (await table.players[0].does("symbaroum check", degree="hard", faces=[1])).text
    )
    await table.players[0].does("symbaroum check", reason="eyes shut", faces=[1])
    assert "eyes shut" in call.card.text


async def test_a_bare_check_finds_the_character_who_owes(table):
    await table.players[1].does("symbaroum create", name="Spare", resolute=9, cunning=9)
    await table.gm.does("symbaroum call", degree="normal", who="Spare")
    assert "Spare holds" in (await table.players[1].does("symbaroum check", faces=[1])).text
