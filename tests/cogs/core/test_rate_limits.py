import time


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
