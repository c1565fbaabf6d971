"""SIGKILL around a deadline."""

import asyncio

from tests.faults.test_discord import public

LATER = {"entry": "tests.support.loopback.rigged:later", "env": {"SECONDS_LATER": 7200}}
FIRED = "SELECT count(*) FROM journal WHERE action = 'a deadline'"


async def call_and_kill(host, guilds):
    async with host.running() as bot:
        tables = [await host.found(number) for number in range(guilds)]
        for gm, _player in tables:
            await gm.slash("campaign settings", setting="deadline", value="1h")
            await gm.slash("symbaroum call", degree="hard")
        await host.discord.until(lambda: len(host.rows("SELECT 1 FROM card WHERE state = 1")) == guilds)
        await kill(host, bot)
    return [gm for gm, _player in tables]


async def kill(host, bot):
    assert await bot.kill() == -9
    await host.discord.until(lambda: not host.discord.gateway.connected())
    assert "ERROR" not in bot.output


async def run_until_no_deadline_is_left(host):
    async with host.running(**LATER) as bot:
        await host.discord.until(
            lambda: host.rows("SELECT 1 FROM deadline UNION SELECT 1 FROM card WHERE state > 1") == [], 30
        )
    assert "ERROR" not in bot.output


def announcements(gm):
    return [message for message in public(gm) if f"<@{gm.member.id}>" in (message.payload["content"] or "")]


async def test_a_kill_between_the_rolls_and_their_card_loses_neither_and_repeats_neither(host):
    (gm,) = await call_and_kill(host, 1)
    host.discord.faults.stalled = "POST .*/channels/.*/messages"
    async with host.running(**LATER) as bot:
        await asyncio.wait_for(host.discord.faults.stalling.wait(), 30)
        await kill(host, bot)
    host.discord.faults.stalled = None
    assert (host.rows(FIRED), announcements(gm)) == ([(1,)], [])
    await run_until_no_deadline_is_left(host)
    assert (host.rows(FIRED), len(announcements(gm))) == ([(1,)], 1)


async def test_deadlines_that_fell_due_while_the_bot_was_off_fire_once_though_it_is_killed_among_them(host):
    gms = await call_and_kill(host, 4)
    async with host.running(**LATER) as bot:
        await host.discord.until(lambda: len(host.rows("SELECT 1 FROM deadline")) < len(gms), 30)
        await kill(host, bot)
    await run_until_no_deadline_is_left(host)
    assert host.rows(FIRED) == [(len(gms),)]
    assert all(announcements(gm) for gm in gms)
