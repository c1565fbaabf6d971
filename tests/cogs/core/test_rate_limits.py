import asyncio
import time

import pytest

from cogs.core import fairness
from tests.support.refusals import saying
from tests.support.screens import pick


async def test_one_action_too_many_is_refused_for_that_person_alone(table):
    table.bot.services.set_rate_limit(2)
    for _ in range(2):
        await table.gm.does("time", amount="1 round")
    await table.gm.is_refused("time", amount="1 round")
    assert table.refusal.values["limit"] == 2
    await table.players[0].does("sheet")


async def test_the_allowance_comes_back_after_a_minute(table, monkeypatch):
    table.bot.services.set_rate_limit(1)
    await table.gm.does("log")
    await table.gm.is_refused("log")
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    await table.gm.does("log")


async def test_a_pause_is_never_refused(table):
    table.bot.services.set_rate_limit(1)
    await table.players[0].does("sheet")
    await table.players[0].does("pause")
    assert (await table.campaign()).pauses


async def test_autocomplete_has_an_allowance_of_its_own(table):
    table.bot.services.set_rate_limit(1)
    offered = [bool(await table.gm.completes("sheet", "character")) for _ in range(6)]
    assert offered == [True] * 5 + [False]
    await table.gm.does("log")


def overdraw(world, seconds):
    """Charge the server so much that it must wait about this long."""
    world.bot.services.set_rate_limit(1000)
    world.bot.services.accounts.clear()
    world.bot.services.accounts[world.guild.id].charge(fairness.ALLOWANCE_SECONDS + seconds * fairness.SHARE)


async def test_a_server_far_over_its_share_is_told_how_long_to_wait_and_no_other_is(table):
    overdraw(table, 600)
    before = await table.dump()
    assert (await table.gm.tries("time", amount="1 round")).problem == saying("other servers need their turn")
    assert 540 < table.refusal.values["seconds"] <= 600
    assert await table.dump() == before
    assert not await table.gm.completes("sheet", "character")
    stranger = table.join("stranger", channel=table.env.create_guild().create_text_channel("table"))
    await stranger.does("campaign create", name="Elsewhere", ruleset="unbound")


@pytest.mark.parametrize("by", ["command", "screen"])
async def test_a_server_over_its_share_can_still_pause(table, by):
    player = table.players[0]
    sheet = await player.does("sheet")
    overdraw(table, 600)
    await (player.does("pause") if by == "command" else pick(player, sheet, "Pause"))
    assert (await table.campaign()).pauses


async def test_a_command_is_charged_to_its_server(table, monkeypatch):
    monkeypatch.setattr(fairness, "SHARE", 1e-9)
    monkeypatch.setattr(fairness, "ALLOWANCE_SECONDS", 0)
    await table.gm.does("log")
    table.bot.services.set_rate_limit(1000)
    assert (await table.gm.tries("log")).problem == saying("other servers need their turn")


class Clock:
    """Stands in for the `time` module."""

    now = cpu = 0

    def perf_counter(self):
        return self.now

    def thread_time(self):
        return self.cpu


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(fairness, "time", clock := Clock())
    return clock


async def test_work_is_charged_and_waiting_is_not(clock):
    async def work(stretches):
        for _ in range(stretches):
            clock.cpu += 0.01
            asyncio.get_running_loop().call_soon(setattr, clock, "cpu", clock.cpu + 5)  # another server's work
            await asyncio.sleep(0)
        return "done"

    account = fairness.Account()
    assert await account.run(work(1900)) == "done"
    assert account.seconds_to_wait() == 0
    await account.run(work(200))
    assert account.seconds_to_wait() == pytest.approx(10)
    clock.now += 11
    assert account.seconds_to_wait() == 0


async def test_holding_everyone_up_costs_more_even_if_it_ends_in_an_error(clock):
    async def work():
        clock.cpu += 0.3
        raise ValueError

    account = fairness.Account()
    with pytest.raises(ValueError):  # noqa: PT011
        await account.run(work())
    assert account.seconds_to_wait() == pytest.approx(0.5)


async def test_many_actions_at_once_hold_everyone_up_as_one_long_one_does(clock):
    account = fairness.Account()

    async def work():
        clock.cpu += 0.05

    async def action():
        await account.run(work())

    await asyncio.gather(*(action() for _ in range(6)))
    assert account.seconds_to_wait() == pytest.approx(0.5)


async def test_a_cancellation_reaches_the_work():
    async def work():
        with pytest.raises(TimeoutError):
            async with asyncio.timeout(0.001):
                await asyncio.Event().wait()
        return "went on"

    assert await fairness.Account().run(work()) == "went on"
