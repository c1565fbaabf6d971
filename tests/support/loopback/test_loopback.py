"""The loopback server drives a real bot process."""

import asyncio
import os

import aiohttp

from tests.support.loopback import Loopback
from tests.support.loopback.entry import redirect
from tests.tools.bench.baselines.idle import TEXT, main

IDLE = "tests.tools.bench.baselines.idle:main"


async def test_the_idle_bot_answers_through_faults():
    async with Loopback(guilds=3) as discord, discord.launch(IDLE) as bot:
        await discord.ready(bot)
        player = discord.seat(guild=2, member=1)

        answer = await player.slash("symbaroum check", degree="hard")
        assert TEXT in answer.text
        assert not answer.ephemeral
        assert player.messages == [answer.message]

        limit = discord.faults.rate_limit()
        await player.slash("symbaroum check")
        assert len(limit.lost) == 1

        await discord.gateway.drop()
        await player.slash("symbaroum check")
        assert (discord.gateway.identifies, discord.gateway.resumes) == (1, 1)
        assert not discord.unknown_routes


async def test_a_bot_reaches_no_server_but_its_own():
    async with Loopback() as own, Loopback() as other:
        env = {"OTHER_PORT": other.port}
        async with own.launch(f"{__name__}:stray", env=env) as bot:
            assert await bot.wait() == 1
            assert f"may not connect to 127.0.0.1:{other.port}" in bot.output


def stray():
    redirect(os.environ["OTHER_PORT"])
    main()


async def test_a_client_that_reads_late_still_gets_the_close_code():
    async with (
        Loopback() as discord,
        aiohttp.ClientSession() as session,
        session.ws_connect(discord.gateway.url) as socket,
    ):
        await socket.receive()
        await discord.gateway.drop(4011)
        await asyncio.sleep(0.05)
        await socket.receive()
        assert socket.close_code == 4011
