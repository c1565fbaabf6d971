"""SIGKILL under load. `FAULT_KILLS=50` makes it the full run."""

import asyncio
import itertools
import os
import random

from tests.faults.ledger import assert_whole

KILLS = int(os.environ.get("FAULT_KILLS", "3"))
IN_FLIGHT_A_SERVER = 8


async def play(gm, player, sent):
    """Actions that change several rows, one after another for ever."""
    for turn in itertools.count():
        for action in (
            lambda: player.slash("symbaroum check", degree="hard"),
            lambda: gm.slash("symbaroum despair", amount="1"),
            lambda n=turn: gm.slash("symbaroum edit", character="Karla", temporary=n % 3, permanent=0, lost=False),
        ):
            sent.append(action())
            await sent[-1].answer(60)


async def test_every_answered_action_survives_and_none_is_half_applied(host):
    chance, sent = random.Random(8), []
    async with host.running():
        tables = [await host.found(number) for number in range(4)]
    for _ in range(KILLS):
        async with host.running() as bot:
            enough = len(sent) + len(tables) * IN_FLIGHT_A_SERVER + chance.randint(20, 200)
            load = [asyncio.create_task(play(*table, sent)) for table in tables * IN_FLIGHT_A_SERVER]
            await host.discord.until(lambda enough=enough: len(sent) >= enough, 60)
            await asyncio.sleep(chance.random() / 50)
            assert await bot.kill() == -9
            for task in load:
                assert task.cancel()
            await host.discord.until(lambda: not host.discord.gateway.connected())
        assert "ERROR" not in bot.output
        told = {int(action.id) for action in sent if action.original and not action.original.ephemeral}
        saved = {interaction for (interaction,) in host.rows("SELECT interaction FROM journal")}
        assert told
        assert told <= saved
        assert_whole(host)
    print(f"{KILLS} kills: {len(sent)} actions sent, {len(told)} announced, {len(saved) - 2 * len(tables)} saved.")
    assert (await host.runs("doctor"))[0] == 0
