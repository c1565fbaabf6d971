"""Messages of the bot's own. Unlike an answer, they name no caller, and can be edited at any time."""

from collections.abc import Callable, Mapping

import discord

from cogs.core.ui.card import Card, as_edit


class Channels:
    def __init__(self, client: discord.Client, command_ids: Callable[[int | None], Mapping[str, int]]) -> None:
        self.client = client
        self._command_ids = command_ids

    async def post(self, channel: int, card: Card) -> int:
        """Returns the id of the card's first message."""
        messageable = self.client.get_partial_messageable(channel)
        sent = [await messageable.send(**message) for message in card.messages(self._commands(channel))]
        return sent[0].id

    async def edit(self, channel: int, message: int, card: Card) -> None:
        """A card that is edited is drawn to fit one message."""
        await self.message(channel, message).edit(**as_edit(card.messages(self._commands(channel))[0]))

    def message(self, channel: int, message: int) -> discord.PartialMessage:
        return self.client.get_partial_messageable(channel).get_partial_message(message)

    def _commands(self, channel: int) -> Mapping[str, int]:
        guild = getattr(self.client.get_channel(channel), "guild", None)
        return self._command_ids(guild and guild.id)
