"""Posting messages in a channel, and editing them after the interaction that made them has been answered."""

from collections.abc import Callable, Mapping
from contextlib import suppress

import discord

from cogs.core.delivery.failures import UNDELIVERED
from cogs.core.delivery.messages import as_edit, messages_of
from cogs.core.delivery.tokens import Tokens
from cogs.core.ui.card import Card

MESSAGES_SEARCHED = 200


class Channels:
    """Requests through a channel work at any time, but count toward the bot's 50 a second."""

    def __init__(self, client: discord.Client, command_ids: Callable[[int | None], Mapping[str, int]]) -> None:
        self.client = client
        self.tokens = Tokens(client)
        self._command_ids = command_ids

    async def edit_by_token(self, message: int, card: Card, guild: int) -> bool:
        """Replace any message with a card, which must fit in one. Returns False if no token could."""
        if message not in self.tokens:
            return False
        return await self.tokens.edit(message, as_edit(messages_of(card, self._command_ids(guild))[0]))

    async def edit(self, channel: int, message: int, card: Card, guild: int) -> None:
        """Replace a public message with a card, which must fit in one."""
        await self.message(channel, message).edit(**as_edit(messages_of(card, self._command_ids(guild))[0]))

    async def post(self, channel: int, card: Card, guild: int, nonce: str | None = None) -> int:
        """Post a card, and return its first message's id. For a few minutes, the same `nonce` posts nothing more."""
        first, *more = messages_of(card, self._command_ids(guild))
        messageable = self.client.get_partial_messageable(channel)
        if nonce:
            first["nonce"] = nonce
        sent: discord.Message = await messageable.send(**first)
        for message in more:
            await messageable.send(**message)
        return sent.id

    async def find(self, channel: int, card: Card, guild: int, *, after: int) -> list[int]:
        """Return those of the bot's latest messages that begin like a card, oldest first.

        Without Read Message History, Discord lists none.
        """
        wanted = _mark_of(messages_of(card, self._command_ids(guild))[0]["embeds"][0])
        found = []
        with suppress(discord.Forbidden):
            async for message in self.client.get_partial_messageable(channel).history(limit=MESSAGES_SEARCHED):
                if message.id < after:
                    break
                if message.author == self.client.user and message.embeds and _mark_of(message.embeds[0]) == wanted:
                    found.append(message.id)
        return sorted(found)

    async def unpin(self, channel: int, message: int) -> None:
        """Unpin a message, if the bot is allowed to."""
        with suppress(*UNDELIVERED):
            await self.message(channel, message).unpin()

    def message(self, channel: int, message: int) -> discord.PartialMessage:
        return self.client.get_partial_messageable(channel).get_partial_message(message)


def _mark_of(embed: discord.Embed) -> object:
    """Return what tells a card from others: the entry's number at its foot, or else all its text."""
    return embed.footer.text or (embed.title, (embed.description or "").strip())
