"""The loopback server drives a real bot process."""

import asyncio
import os
import time

import aiohttp

from tests.support.loopback import Loopback
from tests.support.loopback.entry import redirect
from tests.support.loopback.world import TOKEN
from tests.tools.bench.baseline import TEXT, only_answers

IDLE = "tests.tools.bench.baseline:only_answers"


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


async def post(discord, session, channel=0, **body):
    url = f"http://127.0.0.1:{discord.port}/api/v10/channels/{discord.seat(channel=channel).channel.id}/messages"
    async with session.post(url, json=body, headers={"Authorization": f"Bot {TOKEN}"}) as response:
        return response.status, response.headers, await response.json()


async def test_a_channels_bucket_is_announced_and_enforced():
    async with Loopback(rate_limits=True) as discord, aiohttp.ClientSession() as session:
        replies = [await post(discord, session) for _ in range(6)]
        assert [headers["X-RateLimit-Remaining"] for _, headers, _ in replies[:5]] == list("43210")
        status, _, body = replies[5]
        assert (status, body["global"]) == (429, False)
        assert (await post(discord, session, channel=1))[0] == 200


async def test_a_post_that_is_delivered_behind_an_error_is_not_repeated_by_its_nonce():
    async with Loopback(delay=0.05) as discord, aiohttp.ClientSession() as session:
        discord.faults.server_error("POST", status=502, delivered=True)
        start = time.perf_counter()
        statuses = [(await post(discord, session, nonce="1", enforce_nonce=True))[0] for _ in range(2)]
        assert time.perf_counter() - start >= 0.1
        assert (statuses, len(discord.seat().messages)) == ([502, 200], 1)


async def test_a_bot_reaches_no_server_but_its_own():
    async with Loopback() as own, Loopback() as other:
        env = {"OTHER_PORT": other.port}
        async with own.launch(f"{__name__}:stray", env=env) as bot:
            assert await bot.wait() == 1
            assert f"may not connect to 127.0.0.1:{other.port}" in bot.output


def stray():
    redirect(os.environ["OTHER_PORT"])
    only_answers()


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
