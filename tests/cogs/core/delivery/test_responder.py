"""Answering an interaction."""

import discord
import pytest

from cogs.core.delivery import responder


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
