"""Answering one interaction, whatever state it is in."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import aiohttp
import discord

from cogs.kit.callback import call_back
from cogs.kit.card import Card, as_edit
from cogs.kit.form import Form
from rules.refusal import Refusal

DEFER_AFTER_SECONDS = 2.0
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
"""What comes out when a message does not reach Discord."""
_KIND = discord.InteractionResponseType
_PRIVATELY = {"flags": discord.MessageFlags(ephemeral=True)}


class Reply:
    """Discord allows 3 seconds for a first answer, so a timer defers a slow one.

    It defers privately: a deferral fixes who sees the answer, before we know whether it is a refusal.
    """

    def __init__(self, interaction: discord.Interaction, commands: Mapping[str, int]) -> None:
        self._interaction = interaction
        self._commands = commands
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer_late)
        self._deferral: asyncio.Task[None] | None = None
        self._answered = False
        self._placeholder = False

    async def send(self, card: Card, *, private: bool, keep: bool = False) -> int | None:
        """Answer, or follow an earlier answer. With `keep`, returns the id of the card's first message."""
        await self.ready()
        first, *more = card.messages(self._commands)
        sent = await self._send(first, private, keep)
        for message in more:
            await self._send(message, private)
        return sent

    async def update(self, card: Card) -> None:
        """Answer a click by changing the message that was clicked. What does not fit follows privately."""
        await self.ready()
        first, *more = card.messages(self._commands)
        if self._answered:
            await self._interaction.edit_original_response(**as_edit(first))
        else:
            await call_back(self._interaction, _KIND.message_update, **as_edit(first))
            self._answered = True
        for message in more:
            await self._send(message, private=True)

    async def acknowledge(self) -> None:
        """Answer a click with no message. If that fails, what follows it must still happen."""
        await self.ready()
        if not self._answered:
            await self._defer()

    async def ask(self, form: Form) -> None:
        await self.ready()
        if self._answered:
            raise Refusal("That took too long for a form to open. Please try again.")
        await self._interaction.response.send_modal(form.modal())
        self._answered = True

    async def ready(self) -> None:
        """Stop the timer, and let a deferral that is on its way land first."""
        self._timer.cancel()
        if self._deferral:
            await self._deferral

    def _defer_late(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # A click is deferred without a placeholder, so what follows it can still be public.
        thinking = self._interaction.message is None
        with suppress(*UNDELIVERED):
            await self._interaction.response.defer(ephemeral=True, thinking=thinking)
            self._answered, self._placeholder = True, thinking

    async def _send(self, message: dict[str, Any], private: bool, keep: bool = False) -> int | None:
        interaction = self._interaction
        if not self._answered:
            return await self._send_first(message, private, keep)
        if self._placeholder:
            self._placeholder = False
            if private:
                return (await interaction.edit_original_response(**as_edit(message))).id
            await interaction.edit_original_response(content="Done. The result follows.")
        sent: discord.WebhookMessage = await interaction.followup.send(**message, ephemeral=private, wait=True)
        return sent.id

    async def _send_first(
        self, message: dict[str, Any], private: bool, keep: bool, *, again: bool = True
    ) -> int | None:
        sent = None
        try:
            if keep:
                sent = (await self._interaction.response.send_message(**message, ephemeral=private)).message_id
            else:
                await call_back(self._interaction, _KIND.channel_message, **message, **(_PRIVATELY if private else {}))
        except aiohttp.ClientConnectionError:
            # discord.py does not try again after a cut connection. It is safe to: Discord takes one first answer.
            if not again or "files" in message:
                raise
            return await self._send_first(message, private, keep, again=False)
        self._answered = True
        return sent
