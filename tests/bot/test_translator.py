"""Translating the command picker."""

import discord
import pytest
from discord import app_commands

from bot.translator import TRANSLATED, Translator
from cogs.core.ui.i18n import languages


@pytest.mark.parametrize(("length", "used"), [(100, True), (101, False)])
async def test_a_translation_that_discord_would_refuse_is_left_out(monkeypatch, length, used):
    monkeypatch.setattr(languages()["sv-SE"].translations, "gettext", lambda _message: "å" * length)
    context = app_commands.TranslationContext(TRANSLATED[0], None)
    text = await Translator().translate(app_commands.locale_str("Help"), discord.Locale.swedish, context)
    assert text == ("å" * length if used else None)
