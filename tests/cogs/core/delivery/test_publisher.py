"""What an action sends: its answer, its card, and pings."""

from tests.cogs.core.delivery.helpers import buttons, check, fail_edits, let_tokens_lapse, press, row
from tests.support.invariants import assert_cards_are_current
from tests.support.screens import entries, pick


def pinged(shown):
    return {user.id for user in shown.message.mentions}


async def requests_of(world, action):
    before = len(world.env.http_requests)
    await action
    return len(world.env.http_requests) - before


async def test_a_click_is_answered_by_the_edit_itself(table):
    await let_tokens_lapse(table)
    call = await table.gm.does("symbaroum call", degree="normal")
    assert await requests_of(table, press(table.players[0], call, "roll", 1)) == 1


async def test_a_roll_by_command_takes_its_answer_and_one_edit(table):
    await let_tokens_lapse(table)
    await table.gm.does("symbaroum call", degree="normal")
    assert await requests_of(table, table.players[0].does("symbaroum check", faces=[1])) == 2


async def test_a_plain_check_is_answered_after_one_commit(table, monkeypatch):
    answered_after, write = [], table.store.database.write
    before = len(table.env.http_requests)

    async def watched(writes):
        answered_after.append(len(table.env.http_requests) - before)
        await write(writes)

    monkeypatch.setattr(table.store.database, "write", watched)
    card = await check(table)
    assert answered_after.count(0) == 1
    await table.restart()
    assert await row(table, card)


async def test_a_card_that_is_posted_apart_from_its_command_leaves_no_private_answer(table):
    await table.gm.does("symbaroum prepare", name="Wraith", degree="hard")
    assert [shown.private for shown in (await table.gm.does("frighten", threat="Wraith")).messages] == [False]


async def test_a_threat_that_is_picked_on_the_screen_is_posted_through_the_token(table):
    await table.gm.does("symbaroum prepare", name="Wraith", degree="hard")
    screen, before = await table.gm.does("gm"), len(table.env.http_requests)
    label = next(label for label in entries(screen) if "Wraith" in label)
    assert "roll" in buttons(await pick(table.gm, screen, label))
    assert not [request for request in table.env.http_requests[before:] if "/channels/" in request.path]


async def test_a_warning_still_follows_a_card_that_was_posted_apart(table):
    answer = await table.gm.does("dismay apply", level=3, creature="It", hidden=True)
    assert ["deadly" in shown.text for shown in answer.messages if shown.private] == [True]


async def test_a_call_pings_those_who_owe(table):
    call = await table.gm.does("symbaroum call", degree="normal", who="Karla, Orlan")
    assert pinged(call.card) == {table.players[1].id, table.players[2].id}


async def lose_karla_on_a_call(table):
    await table.gm.does("symbaroum edit", character="Karla", temporary=12)
    return await table.gm.does("dismay apply", level=3, who="Karla")


async def test_a_loss_on_an_older_card_pings_its_player_with_a_link(table):
    call = await lose_karla_on_a_call(table)
    table.roll_freely()
    (note,) = (await press(table.gm, call, "rest", 20)).public
    assert pinged(note) == {table.players[1].id}
    assert f"/{table.channel.id}/{call.card.id}" in note.text
    await assert_cards_are_current(table)


async def test_nobody_is_pinged_for_their_own_roll(table):
    call = await lose_karla_on_a_call(table)
    table.roll_freely()
    assert not (await press(table.players[1], call, "roll", 20)).messages


async def test_results_that_the_card_cannot_take_follow_the_answer(table):
    await table.gm.does("symbaroum call", degree="normal")
    await fail_edits(table, 403, 50013)
    (results,) = (await table.players[0].does("symbaroum check", faces=[1])).public
    assert "Bartolom" in results.text


async def test_a_repost_retires_the_old_card_and_takes_over_its_link(table):
    old = await table.gm.does("symbaroum call", degree="normal")
    new = (await table.gm.does("call repost")).card
    campaign = await table.store.cards.with_urls(await table.campaign())
    assert buttons(old) == {}
    assert campaign.card_urls[campaign.entries].endswith(f"/{table.guild.id}/{table.channel.id}/{new.id}")
    await assert_cards_are_current(table)
