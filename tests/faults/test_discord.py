"""Discord fails after the save: the bot lives, and the roll stands, can be seen, and is not rolled again."""

import re

import pytest
from discord import ChannelType

from tests.support.loopback.faults import CALLBACK
from tests.support.loopback.world import Channel

CHANNEL = "POST .*/channels/"


def public(seat):
    return [message for message in seat.messages if not message.ephemeral]


def rolls(host):
    return host.rows("SELECT count(*) FROM journal WHERE action = '/symbaroum test'")[0][0]


async def test_an_answer_that_meets_429_or_500_is_sent_again_unchanged(host):
    faults = host.discord.faults
    async with host.running():
        _, player = await host.found()
        for count, arm in enumerate((faults.rate_limit, faults.server_error), 1):
            fault = arm()
            roll = player.slash("symbaroum test", attribute="quick")
            assert not (await roll).ephemeral
            assert roll.callbacks == fault.lost
            assert rolls(host) == count


async def test_a_roll_whose_interaction_has_lapsed_is_posted_in_the_channel(host):
    faults = host.discord.faults
    async with host.running():
        _, player = await host.found()
        for count, arm in enumerate((faults.unknown_interaction, lambda: faults.rate_limit(times=5)), 1):
            fault, before = arm(), len(public(player))
            await player.slash("symbaroum test", attribute="quick").send()
            (posted,) = await host.discord.until(lambda before=before: public(player)[before:])
            assert posted.payload["embeds"] == fault.lost[0]["data"]["embeds"]
            assert rolls(host) == count


async def test_a_pause_whose_interaction_has_lapsed_still_reaches_the_table(host):
    async with host.running():
        _, player = await host.found()
        before = len(public(player))
        host.discord.faults.unknown_interaction()
        await player.slash("pause").send()
        (posted,) = await host.discord.until(lambda: public(player)[before:])
        assert "paused" in posted.text


@pytest.mark.parametrize("secret", [False, True])
async def test_an_owed_roll_whose_answer_is_lost_altogether_is_in_the_log_and_is_no_longer_owed(host, secret):
    discord = host.discord
    async with host.running() as bot:
        gm, player = await host.found()
        await gm.slash("symbaroum call", degree="hard")
        lost = discord.faults.unknown_interaction(f"{CALLBACK}|{CHANNEL}", times=100)
        roll = player.slash("symbaroum check", secret=secret, reason="the cellar door")
        await roll.send()
        await discord.until(lambda: re.search("not delivered.*Saved: True", bot.output))
        discord.faults.armed.remove(lost)
        assert host.saved(roll)
        assert "/symbaroum check" in (await player.slash("log")).text
        again = await player.slash("symbaroum check")
        assert again.ephemeral
        assert not host.saved(again.interaction)
    for private in ("cellar", "Karla", roll.token, "Traceback"):
        assert private not in bot.output


async def test_a_dropped_gateway_is_resumed_or_begun_anew(host):
    gateway = host.discord.gateway
    async with host.running() as bot:
        gm, player = await host.found()
        call = await gm.slash("symbaroum call", degree="hard")
        for count, code in enumerate((None, 4000, 1001), 1):
            await gateway.drop(code)
            assert not (await player.slash("symbaroum test", attribute="quick")).ephemeral
            assert (rolls(host), gateway.identifies) == (count, 1)
        gateway.sessions.clear()
        await gateway.drop()
        await host.discord.until(lambda: gateway.identifies == 2, 30)
        click = await player.click(call, call.components[0]["label"])
        assert host.saved(click.interaction)
        assert await bot.stop(30) == 0


async def test_the_bot_lives_through_voice_channels_without_audio_settings(host):
    guild = host.discord.guilds[0]
    voice, stage = (Channel(guild, position) for position in (8, 9))
    voice.payload["type"], stage.payload["type"] = ChannelType.voice.value, ChannelType.stage_voice.value
    guild.channels.append(voice)
    async with host.running() as bot:
        await host.discord.gateway.dispatch(guild, "CHANNEL_CREATE", stage.payload)
        await host.discord.gateway.dispatch(guild, "CHANNEL_UPDATE", voice.payload)
        await host.found()
        assert bot.alive
