"""Translating the descriptions that Discord's command picker shows. Names stay as they are."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from cogs.core.ui.i18n import languages
from rules.refusal import Verbatim

TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)
LONGEST = 100
"""Discord refuses all of a server's commands for one longer text."""


class Translator(app_commands.Translator):
    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        language = languages().get(locale.value)
        if language is None or context.location not in TRANSLATED or isinstance(string.message, Verbatim):
            return None
        text = language.translations.gettext(string.message)
        return text if text != string.message and len(text) <= LONGEST else None
