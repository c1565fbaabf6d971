"""SIGKILL between an action's commit and the edits that it calls for."""

from tests.faults.test_discord import public


async def test_a_card_that_was_undone_just_before_a_kill_is_marked_after_the_restart(host):
    discord = host.discord
    async with host.running() as bot:
        gm, player = await host.found()
        await gm.slash("symbaroum call", degree="hard")
        call = public(player)[-1]
        outage = discord.faults.server_error("PATCH .*/messages/[0-9]+", times=100)
        await gm.slash("undo")
        assert await bot.kill() == -9
        await discord.until(lambda: not discord.gateway.connected())
    discord.faults.armed.remove(outage)
    assert call.components
    async with host.running():
        await discord.until(lambda: not call.components)
        assert host.rows("SELECT undone FROM journal WHERE action = '/symbaroum call'") == [(1,)]
