"""Deadlines, on the simulator's clock."""

import pytest

from data.records import deadlines as records
from data.records.loading import load_campaign
from tests.cogs.common.test_corrections import correct
from tests.cogs.core.play_by_post.helpers import (
    HOUR,
    bring_to_the_brink,
    deadlines_passed,
    owing,
    pinged,
    setting,
    wait,
)
from tests.support.downloads import exported
from tests.support.invariants import assert_cards_are_current
from tests.support.refusals import saying
from tests.support.screens import pick
from tests.support.world import Shown, screen_of

EVERYONE = ["Bartolom", "Karla", "Orlan"]


@pytest.fixture
async def call(table):
    """A call of all three, with two hours to roll."""
    table.roll_freely()
    await setting(table, "deadline", "2 hours")
    return (await table.gm.does("symbaroum call", degree="hard")).card


async def test_without_the_setting_a_call_waits_in_silence(table):
    await table.gm.does("symbaroum call", degree="hard")
    assert await wait(table, 72 * HOUR) == []
    assert await owing(table) == EVERYONE


async def test_the_card_shows_the_deadline(table, call, snapshot):
    (deadline,) = (await table.campaign()).deadlines.values()
    assert deadline.due == pytest.approx(table.env.now().timestamp() + 2 * HOUR, abs=5)
    assert f"<t:{deadline.due}:R>" in call.text
    assert call.screen == snapshot


async def test_those_who_still_owe_get_one_reminder_half_way(table, call, snapshot):
    await table.players[0].clicks(call, "Roll")
    assert await wait(table, HOUR - 30) == []
    (reminder,) = await wait(table, 60)
    assert pinged(reminder) == [table.players[1].id, table.players[2].id]
    assert screen_of(reminder) == snapshot
    await table.restart()
    assert await wait(table, HOUR - 90) == []


async def test_a_reminder_pings_nobody_who_is_away_and_follows_the_rolls(table, call):
    await table.players[2].does("away")
    (sent,) = await wait(table, HOUR)
    reminder = Shown(table.gm, sent.id)
    assert pinged(sent) == [table.players[0].id, table.players[1].id]
    await table.players[0].clicks(call, "Roll")
    assert pinged(reminder.message) == [table.players[1].id]
    await table.restart()
    await table.players[1].clicks(call, "Roll")
    assert ("still have to roll" in reminder.text, pinged(reminder.message)) == (False, [])
    await table.gm.does("undo", entry=f"#{(await table.campaign()).entries - 1}: Bartolom")
    assert "still have to roll" in reminder.text
    await assert_cards_are_current(table)


@pytest.mark.parametrize("restart", [False, True])
async def test_a_reminder_that_discord_could_not_take_is_posted_later_once(table, call, restart):
    table.env.inject_error("POST", "/channels/*/messages", status=503, times=1)
    await wait(table, HOUR)
    if restart:
        await table.restart()
    await wait(table, 60)
    assert sum("still have to roll" in screen_of(message) for message in table.public_messages()) == 1


async def test_the_bot_rolls_once_at_the_deadline_and_pings_the_gm(table, call, snapshot):
    await wait(table, HOUR)
    (card,) = await wait(table, HOUR)
    assert (await owing(table), pinged(card)[0]) == ([], table.gm.id)
    assert screen_of(card) == snapshot
    await assert_cards_are_current(table)
    await table.restart()
    assert await wait(table, 10 * HOUR) == []
    assert (await deadlines_passed(table), (await table.campaign()).deadlines) == (1, {})


async def test_a_setting_has_them_excused_instead(table, call):
    await setting(table, "at-deadline", "excuse")
    table.dice.random = None
    await wait(table, 2 * HOUR)
    assert await owing(table) == []


async def test_a_finished_call_has_no_deadline(table, call):
    await table.gm.clicks(call, "Roll for the rest")
    assert await records.earliest(table.store.database) is None
    assert await wait(table, 3 * HOUR) == []


async def test_a_pause_stops_the_clock_across_a_restart(table, call, snapshot):
    await wait(table, 1.5 * HOUR)
    await table.players[0].does("pause")
    await table.restart()
    assert await wait(table, 48 * HOUR) == []
    assert call.screen == snapshot
    await table.gm.does("scene resume")
    assert await wait(table, 0.5 * HOUR - 60) == []
    await assert_cards_are_current(table)
    await wait(table, 120)
    assert await owing(table) == []


async def test_a_gm_changes_the_deadline_of_one_call(table, call, snapshot):
    await table.gm.does("symbaroum call", degree="hard", who="Karla")
    first = min((await table.campaign()).deadlines)
    changed = await table.gm.does("call deadline", within="10m", number=f"#{first}")
    assert changed.screen == snapshot
    await assert_cards_are_current(table)
    await wait(table, 600)
    assert await owing(table) == ["Karla"]


async def test_the_gms_screen_gives_a_call_a_deadline_without_the_setting(table):
    table.roll_freely()
    await table.gm.does("symbaroum call", degree="hard")
    form = await pick(table.gm, await table.gm.does("gm"), "Change a call's deadline")
    await table.gm.fills(form, {"Time to roll": "1m"})
    await wait(table, 60)
    assert await owing(table) == []


@pytest.mark.parametrize("whole_campaign", [False, True])
async def test_a_deadline_can_be_switched_off(table, call, whole_campaign):
    await (setting(table, "deadline", "off") if whole_campaign else table.gm.does("call deadline", within="off"))
    await table.players[0].clicks(call, "Roll")
    assert await wait(table, 3 * HOUR) == []
    await assert_cards_are_current(table)


@pytest.mark.parametrize("text", ["30s", "90 s", "31 days", "soon", "12"])
async def test_a_deadline_out_of_range_is_refused(table, text):
    answer = await table.gm.tries("campaign settings", setting="deadline", value=text)
    assert answer.problem == saying("cannot be a deadline")


async def test_only_a_gm_changes_a_deadline_and_only_of_an_open_call(table, call):
    await table.players[0].is_refused("call deadline", within="3 days")
    await table.gm.is_refused("call deadline", within="3 days", number="1")


async def test_undoing_a_deadlines_rolls_gives_the_whole_time_again(table, call):
    await wait(table, 2 * HOUR)
    await table.gm.does("undo")
    await wait(table, 2 * HOUR - 60)
    assert await owing(table) == EVERYONE
    campaign = await table.campaign()
    assert (await load_campaign(table.store.database, table.store.rulesets, campaign.id)).campaign == campaign
    await wait(table, 60)
    assert await owing(table) == []


async def test_an_undone_call_has_no_deadline(table, call):
    await table.gm.does("undo")
    assert await wait(table, 3 * HOUR) == []


async def test_a_roll_that_could_lose_an_absent_players_character_is_left_owed(table, call, snapshot):
    await bring_to_the_brink(table)
    await wait(table, HOUR)
    (card,) = await wait(table, HOUR)
    assert (await owing(table), pinged(card)[0]) == (["Karla"], table.gm.id)
    assert screen_of(card) == snapshot
    assert await wait(table, 10 * HOUR) == []
    await assert_cards_are_current(table)


async def test_a_card_that_discord_could_not_take_is_posted_later(table, call):
    await wait(table, HOUR)
    table.env.inject_error("POST", "/channels/*/messages", status=500, times=1)
    assert len([*await wait(table, HOUR), *await wait(table, 60)]) == 1
    assert await deadlines_passed(table) == 1


async def test_a_channel_that_refuses_the_card_is_not_tried_again(table, call):
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=2)
    await wait(table, 2 * HOUR)
    assert (await owing(table), await records.earliest(table.store.database)) == ([], None)


async def test_the_earliest_deadline_is_found_by_its_index(table):
    plan = str(await table.store.database.read(f"EXPLAIN QUERY PLAN {records.EARLIEST}"))
    assert "deadline_by_wake" in plan
    assert "TEMP B-TREE" not in plan


async def test_a_deadlines_rolls_can_be_corrected(table, call):
    table.dice.faces.extend([9, 9, 1, 1])
    await wait(table, 2 * HOUR)
    assert (await table.sheet("Karla")).despair
    await correct(table, degree="normal")
    assert not (await table.sheet("Karla")).despair
    await assert_cards_are_current(table)


async def test_an_imported_call_gets_the_whole_time(table, call):
    await wait(table, 1.5 * HOUR)
    channel = table.env.create_guild().create_text_channel("table")
    await table.join("other", channel=channel).does("campaign import", file=("a.json", await exported(table.gm)))
    (deadline,) = (await table.campaign(channel)).deadlines.values()
    assert deadline.due == pytest.approx(table.env.now().timestamp() + 2 * HOUR, abs=5)


@pytest.mark.parametrize(("deadline", "pings"), [(None, 0), ("2 hours", 3)])
async def test_a_new_turn_pings_those_who_owe_only_where_it_has_a_deadline(table, deadline, pings):
    table.roll_freely()
    if deadline:
        await setting(table, "deadline", deadline)
    await table.gm.does("dismay apply", level=1)
    await table.gm.does("call excuse", who=", ".join(EVERYONE))
    assert len(pinged((await table.gm.does("turn")).card.message)) == pings
