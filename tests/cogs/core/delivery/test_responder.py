"""Answering an interaction."""

import asyncio

import discord
import pytest

from cogs.core.delivery import responder
from cogs.core.request.dispatcher import ControlHandler
from cogs.core.ui.card import text_card
from tests.support.screens import pick


@pytest.mark.parametrize(("large", "deferred"), [(0, True), (10**9, False)])
async def test_only_a_large_file_is_deferred_first(table, monkeypatch, large, deferred):
    deferrals, defer = [], discord.InteractionResponse.defer

    def watched(self, **options):
        deferrals.append(options)
        return defer(self, **options)

    monkeypatch.setattr(discord.InteractionResponse, "defer", watched)
    monkeypatch.setattr(responder, "LARGE_UPLOAD_BYTES", large)
    monkeypatch.setattr(responder, "DEFER_AFTER_SECONDS", 600)
    answer = await table.gm.does("campaign export")
    assert (bool(deferrals), answer.private, len(answer.card.message.attachments)) == (deferred, True, 1)


async def test_an_update_never_overwrites_a_new_message(table):
    async def handler(ctx):
        await ctx.responder.send(text_card("for all"), private=False)
        await ctx.responder.update(text_card("for the GM"))

    screen = await table.gm.does("gm")
    table.bot.dispatcher.controls["screen"] = ControlHandler(
        "Refresh", lambda ctx, _character: handler(ctx), range(1, 2)
    )
    answer = await table.gm.clicks(screen, "Refresh")
    assert [(shown.text, shown.private) for shown in answer.messages] == [("for all", False), ("for the GM", True)]


async def test_pinning_from_the_screen_keeps_its_answer(table):
    answer = await pick(table.gm, await table.gm.does("gm"), "Post the live board")
    assert [shown.controls for shown in answer.messages if shown.private] == [{}]


async def test_the_wait_before_a_handler_counts_toward_the_deferral(table, monkeypatch):
    catch_up, load = table.bot.server_changes.catch_up, table.store.load

    async def slow_load(info):
        await asyncio.sleep(0.01)
        return await load(info)

    async def catch_up_slowly(interaction):
        await catch_up(interaction)
        interaction.extras[responder.ARRIVED] -= 600

    monkeypatch.setattr(responder, "DEFER_AFTER_SECONDS", 600)
    monkeypatch.setattr(table.store, "load", slow_load)
    monkeypatch.setattr(table.bot.server_changes, "catch_up", catch_up_slowly)
    await table.bot.server_changes.on_guild_available(table.guild)
    answer = await table.players[0].does("symbaroum check", degree="hard", faces=[1])
    assert (answer.result.ephemeral, bool(answer.public)) == (True, True)
