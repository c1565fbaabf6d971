"""Discord fails to take a card, or takes it without saying so, or the bot is killed: there is one card all the same."""

import asyncio

import pytest

from tests.faults.test_deadlines import kill
from tests.faults.test_discord import public
from tests.support.loopback.faults import CALLBACK

POST = "POST .*/channels/.*/messages"
FOLLOW_UP = "POST .*/webhooks/"


def cards_with(seat, label):
    return [message for message in public(seat) if any(c.get("label") == label for c in message.components)]


async def until_all_is_delivered(host):
    waiting = "SELECT 1 FROM card WHERE state > 1 UNION ALL SELECT 1 FROM redraw"
    await host.discord.until(lambda: not host.rows(waiting))


@pytest.mark.parametrize("delivered", [False, True])
async def test_a_pause_that_meets_a_503_is_posted_once_and_blames_no_permission(host, delivered):
    async with host.running():
        _, player = await host.found()
        host.discord.faults.server_error(POST, status=503, delivered=delivered)
        pause = (await player.slash("pause")).interaction
        await until_all_is_delivered(host)
        assert len(cards_with(player, "Resume")) == 1
        assert "keep trying" in pause.followups[0].text


@pytest.mark.parametrize("delivered", [False, True])
async def test_a_pause_whose_post_is_cut_by_a_kill_is_posted_once_even_after_its_nonce_has_lapsed(host, delivered):
    faults = host.discord.faults
    async with host.running() as bot:
        _, player = await host.found()
        faults.unconfirmed, faults.stalled = (POST, None) if delivered else (None, POST)
        await player.slash("pause")
        await asyncio.wait_for(faults.stalling.wait(), 10)
        await kill(host, bot)
    faults.unconfirmed = faults.stalled = None
    host.discord.messages.nonces.clear()
    async with host.running():
        await until_all_is_delivered(host)
    assert len(cards_with(player, "Resume")) == 1


async def test_an_answer_that_is_delivered_behind_a_502_is_one_card_that_stays_true(host):
    async with host.running():
        gm, player = await host.found()
        host.discord.faults.server_error(CALLBACK, status=502, delivered=True)
        await gm.slash("symbaroum call", degree="hard")
        await until_all_is_delivered(host)
        assert len(cards_with(player, "Roll")) == 1
        await gm.slash("undo")
        await host.discord.until(lambda: not cards_with(player, "Roll"))


async def test_a_follow_up_that_is_delivered_behind_a_502_is_one_card(host):
    async with host.running():
        gm, player = await host.found()
        await gm.slash("dismay apply", level=1)
        await gm.slash("call cancel")
        screen = await gm.slash("gm")
        host.discord.faults.server_error(FOLLOW_UP, status=502, delivered=True)
        turn = (await gm.click(screen, "Next turn")).interaction
        await host.discord.until(lambda: len(turn.followups) == 2)
        await until_all_is_delivered(host)
        assert len(cards_with(player, "Roll")) == 1


async def test_a_result_whose_id_a_kill_lost_is_still_marked_by_an_undo(host):
    faults = host.discord.faults
    async with host.running() as bot:
        gm, player = await host.found()
        faults.unconfirmed = CALLBACK
        result = await player.slash("symbaroum test", attribute="quick")
        await kill(host, bot)
    faults.unconfirmed, before = None, public(player)
    async with host.running():
        await until_all_is_delivered(host)
        assert public(player) == before
        await gm.slash("undo")
        await host.discord.until(lambda: "Undone" in result.text)


async def test_a_call_that_is_acknowledged_slowly_while_a_player_rolls_is_posted_once(host):
    async with host.running():
        gm, player = await host.found()
        await gm.slash("dismay apply", level=1)
        await gm.slash("call cancel")
        screen, before = await gm.slash("gm"), len(public(player))
        slow = host.discord.faults.rate_limit(retry_after=1)
        await gm.click(screen, "Next turn").send()
        await slow.spent.wait()
        assert host.saved((await player.slash("symbaroum check")).interaction)
        await until_all_is_delivered(host)
        (turn,) = [message for message in public(player)[before:] if "turn 2" in message.text.lower()]
        assert turn not in cards_with(player, "Roll")
