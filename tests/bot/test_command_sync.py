"""Registering commands, with the real process."""

import asyncio

from cogs.core.registration.server_commands import WAIT_SECONDS
from tests.support.loopback.commands import ENTRY_POINT
from tests.support.loopback.host import hosting
from tests.support.loopback.rate_limits import Limit

SERVER_ROUTE = r"PUT .*/guilds/(\d+)/commands$"


async def test_a_servers_commands_are_registered_once_and_work_after_a_restart(host):
    commands, guild = host.discord.commands, host.discord.guilds[0].id
    async with host.running():
        _, player = await host.found()
    first = commands.on(guild)
    async with host.running():
        assert not (await player.slash("symbaroum test", attribute="quick")).ephemeral
    assert commands.on(guild) is first
    assert "symbaroum" in {command["name"] for command in first} - {command["name"] for command in commands.on(None)}


async def test_an_entry_point_command_is_kept(host):
    commands = host.discord.commands
    [launch] = commands.replace([{"name": "launch", "type": ENTRY_POINT, "handler": 2}])
    for _ in range(2):
        async with host.running():
            kept = [command for command in commands.on(None) if command["type"] == ENTRY_POINT]
    assert [(command["id"], command["handler"]) for command in kept] == [(launch["id"], 2)]
    assert commands.syncs == 2  # this test's own, and the first start's


async def test_a_registration_that_empties_its_rate_limit_is_no_failure(tmp_path):
    async with hosting(tmp_path, rate_limits=True) as host:
        host.discord.rate_limits.routes["commands"] = Limit(SERVER_ROUTE, 1, 60)
        async with host.running() as bot:
            gm, _ = await host.found()
            assert "not yet accepted" not in str([message.payload for message in gm.messages])
            assert "did not get its commands" not in bot.output


async def test_a_global_rate_limit_on_a_registration_blocks_nothing_afterwards(host):
    host.discord.faults.rate_limit(SERVER_ROUTE, retry_after=WAIT_SECONDS + 1, is_global=True)
    async with host.running(), asyncio.timeout(30):
        gm = host.discord.seat(0)
        await gm.slash("campaign create", name="Davokar", ruleset="symbaroum")
        while not host.discord.commands.on(gm.channel.guild.id):  # noqa: ASYNC110 - there is nothing to await
            await asyncio.sleep(0.05)
        await gm.slash("party pin")  # which is posted through the channel
        while not host.rows("SELECT 1 FROM board"):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
