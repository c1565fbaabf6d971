"""Posting and editing messages through their channel. Unlike answers to interactions, this works at any time."""

from collections.abc import Callable, Mapping
from contextlib import suppress

import discord

from cogs.core.delivery.messages import as_edit, messages_of
from cogs.core.delivery.responder import UNDELIVERED
from cogs.core.ui.card import Card


class Channels:
    def __init__(self, client: discord.Client, command_ids: Callable[[int | None], Mapping[str, int]]) -> None:
        self.client = client
        self._command_ids = command_ids

    async def post(self, channel: int, card: Card, guild: int | None = None) -> int:
        """Post a card, and return the id of its first message. An archived thread needs `guild`: it is not cached."""
        messageable = self.client.get_partial_messageable(channel)
        commands = self._command_ids(guild) if guild else self._commands(channel)
        sent = [await messageable.send(**message) for message in messages_of(card, commands)]
        return sent[0].id

    async def edit(self, channel: int, message: int, card: Card) -> None:
        """Replace a message with a card, which must fit in one."""
        await self.message(channel, message).edit(**as_edit(messages_of(card, self._commands(channel))[0]))

    async def unpin(self, channel: int, message: int) -> None:
        """Unpin a message, if the bot is allowed to."""
        with suppress(*UNDELIVERED):
            await self.message(channel, message).unpin()

    def message(self, channel: int, message: int) -> discord.PartialMessage:
        return self.client.get_partial_messageable(channel).get_partial_message(message)

    def _commands(self, channel: int) -> Mapping[str, int]:
        guild = getattr(self.client.get_channel(channel), "guild", None)
        return self._command_ids(guild and guild.id)
