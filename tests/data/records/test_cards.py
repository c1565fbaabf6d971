"""The rows by which posted messages are found again."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.games import GAMES
from data.db.writer import Statement
from data.records.cards import Kind, PostedCard, Redraw, State
from data.store import Store
from tests.fixtures import FIXTURES
from tests.support.invariants import assert_cards_are_current


@pytest.mark.parametrize(
    ("sentence", "code"),
    [
        (None, None),
        ("its channel was deleted. Choose another", "channel-deleted"),
        ("its message in <#1> was deleted", "message-deleted"),
        ("I can no longer write in <#1>. Give me View Channel, Send Messages and Embed Links there", "no-access"),
        ("its thread, <#1>, was archived. Reopen it or choose a channel", "archived"),
        ("its thread, <#1>, was locked. Unlock it or choose a channel", "locked"),
    ],
)
async def test_the_cards_and_board_of_format_1_are_found_again(tmp_path, sentence, code):
    path = shutil.copyfile(FIXTURES / "database-1.sqlite3", tmp_path / "copy.sqlite3")
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("UPDATE board SET trouble = ?", (sentence,))
        guild, campaign, board = old.execute(
            "SELECT guild, id, message FROM campaign JOIN board ON id = campaign"
        ).fetchone()
        cards = dict(old.execute("SELECT call, message FROM card WHERE campaign = ?", (campaign,)))
    store = await Store.open(path, [cog.game.ruleset for cog in GAMES])
    try:
        assert (await store.campaign((await store.server(guild)).campaigns[campaign])).board.trouble == code
        assert {card.id: card.message for card in await store.cards.unfinished(campaign)} == cards | {-board: board}
        assert await store.cards.left_undone() == {}
    finally:
        await store.close()


async def test_what_a_bot_of_format_3_had_yet_to_post_and_redraw_is_taken_over(tmp_path):
    path = shutil.copyfile(FIXTURES / "database-3.sqlite3", tmp_path / "copy.sqlite3")
    with closing(sqlite3.connect(path)) as old, old:
        sql = "SELECT guild, campaign, number FROM journal JOIN campaign ON id = campaign ORDER BY number DESC"
        guild, campaign, last = old.execute(sql).fetchone()
        old.execute("DELETE FROM card WHERE campaign = ? AND id = ?", (campaign, last))
        old.execute("INSERT OR REPLACE INTO deadline VALUES (?, 2, 1, 1, NULL, NULL, ?)", (campaign, last))
        old.execute("INSERT OR REPLACE INTO drawn VALUES (?, ?)", (campaign, last - 2))
    store = await Store.open(path, [cog.game.ruleset for cog in GAMES])
    try:
        assert (await store.cards.left_undone())[guild, campaign] == [Redraw(last, since=last - 2)]
        card = await store.cards.get(campaign, last)
        assert (card.message, card.state) == (0, State.STALE)
        assert 2 not in (await store.campaign((await store.server(guild)).campaigns[campaign])).deadlines
    finally:
        await store.close()


async def test_a_card_of_format_1_is_redrawn_with_the_next_action(table):
    call = (await table.gm.does("symbaroum call", degree="normal", who="Karla")).card
    await call.message.edit(embeds=[], content="As it was drawn before")
    as_migrated = Statement("UPDATE card SET digest = NULL, state = 2 WHERE message = ?")
    await table.store.database.write([(as_migrated, (call.id,))])
    await table.restart()
    await table.gm.does("symbaroum despair", amount="1", who="Orlan")
    await assert_cards_are_current(table)


async def test_a_row_of_a_campaign_that_was_deleted_meanwhile_fails_no_other(table):
    campaign, card = await table.campaign(), PostedCard(99, 1, 2, Kind.ENTRY, State.SETTLED, 3, 99)
    table.store.cards.put(campaign.id + 1, card)
    table.store.cards.put(campaign.id, card)
    await table.store.cards.save()
    assert await table.store.database.read("SELECT campaign FROM card WHERE id = 99") == [(campaign.id,)]
