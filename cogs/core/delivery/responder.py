"""Answering one interaction, whatever state it is in."""

import asyncio
from collections.abc import Mapping
from typing import Any

import aiohttp
import discord

from cogs.core.delivery.failures import UNDELIVERED, error_code
from cogs.core.delivery.messages import as_edit, messages_of
from cogs.core.delivery.tokens import Tokens
from cogs.core.ui.card import Card
from cogs.core.ui.i18n import _
from cogs.core.ui.modal import Form, FormNotOpened

DEFER_AFTER_SECONDS = 2.0
ARRIVED = "arrived"
"""The key in `Interaction.extras` for the loop's time on arrival, if the interaction waited before its handler."""
LARGE_UPLOAD_BYTES = 100_000
"""An answer with more than this is deferred first, as its upload could outlast the 3 seconds."""
ALREADY_ANSWERED = 40060


class Responder:
    """Sends the answers to one interaction.

    Discord allows 3 seconds for the first, so a timer defers a slow one. It defers privately:
    a deferral fixes who sees the answer, before we know whether it is a refusal.
    """

    def __init__(self, interaction: discord.Interaction, commands: Mapping[str, int], tokens: Tokens) -> None:
        self.interaction = interaction
        self._commands = commands
        self._tokens = tokens
        self._timer: asyncio.TimerHandle | None = None
        self._deferral: asyncio.Task[None] | None = None
        self.answered = False
        self._placeholder = False
        self._can_update = interaction.message is not None
        """Whether the original response is the clicked message. A first answer that is a new message replaces it."""
        self._shows_pick = "values" in (interaction.data or ())
        """Whether a menu still shows what was picked. It does until its message is edited."""
        self.keeps_message = self._shows_pick
        """Whether the clicked message must stay the original response, so that it can be edited after the answer."""
        self.opened_form = False
        self._tried_to_defer = False

    def start_timer(self) -> None:
        loop = asyncio.get_running_loop()
        arrived = self.interaction.extras.get(ARRIVED, loop.time())
        self._timer = loop.call_at(arrived + DEFER_AFTER_SECONDS, self._defer_late)

    async def send(self, card: Card, *, private: bool) -> int | None:
        """Answer, or follow an earlier answer. Returns the id of the card's first message."""
        return next(iter(await self.send_all(card, private=private)), None)

    async def send_all(self, card: Card, *, private: bool) -> list[int]:
        """Send a card as `send` does, and return the ids of all its messages."""
        await self._prepare_for(card)
        ids = []
        for message in messages_of(card, self._commands):
            if sent := await self._send(message, private):
                self._tokens.keep(sent, self.interaction.token)
                ids.append(sent)
        return ids

    async def update(self, card: Card) -> None:
        """Answer a click by changing the message that was clicked. What cannot go there follows privately."""
        if not self._can_update:
            await self.send(card, private=True)
            return
        await self._prepare_for(card)
        first, *more = messages_of(card, self._commands)
        await self._edit_clicked(as_edit(first))
        for message in more:
            await self._send(message, private=True)

    async def finish(self) -> None:
        """Delete a placeholder that no private answer took the place of, and clear a pick that no edit has cleared.

        A client sends nothing for the entry that a menu already shows.
        """
        if self._placeholder:
            await self.interaction.delete_original_response()
        if self._shows_pick and self.interaction.message:
            view = discord.ui.View.from_message(self.interaction.message, timeout=None)
            view.stop()
            await self._edit_clicked({"view": view})

    async def acknowledge(self) -> None:
        """Defer the answer, unless one was given. A failure is ignored, as what follows must still happen."""
        await self.ready()
        if not self.answered:
            await self._defer()

    async def ask(self, form: Form) -> None:
        """Answer by opening a form."""
        await self.ready()
        message = self.interaction.message
        pick_would_stay = message and self._shows_pick and message.id not in self._tokens
        if self.answered or pick_would_stay or self.interaction.type is discord.InteractionType.modal_submit:
            raise FormNotOpened(form)
        await self.interaction.response.send_modal(form.modal(self.interaction.id))
        self.answered = self.opened_form = True

    async def ready(self) -> None:
        """Stop the timer, and let a deferral that is on its way land first."""
        if self._timer:
            self._timer.cancel()
        if self._deferral:
            await self._deferral

    async def _prepare_for(self, card: Card) -> None:
        await (self.acknowledge() if sum(map(len, card.files.values())) > LARGE_UPLOAD_BYTES else self.ready())

    async def _edit_clicked(self, arguments: dict[str, Any]) -> None:
        assert self.interaction.message
        await self.ready()
        self._shows_pick = False
        if self.opened_form:  # which leaves this interaction's token no message to edit
            await self._tokens.edit(self.interaction.message.id, arguments)
        elif self.answered:
            await self.interaction.edit_original_response(**arguments)
        else:
            await self.interaction.response.edit_message(**arguments)
            self._keep_clicked()

    def _keep_clicked(self) -> None:
        """Note that the first answer was given, and left the clicked message as the original response."""
        assert self.interaction.message
        self.answered = True
        self._tokens.keep(self.interaction.message.id, self.interaction)

    def _defer_late(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # A click is deferred without a placeholder, so what follows it can still be public.
        thinking, self._tried_to_defer = self.interaction.message is None, True
        try:
            await self.interaction.response.defer(ephemeral=True, thinking=thinking)
        except UNDELIVERED as error:
            if error_code(error) != ALREADY_ANSWERED:  # which means that an earlier try arrived after all
                return
        if thinking:
            self.answered = self._placeholder = True
        else:
            self._keep_clicked()

    async def _send(self, message: dict[str, Any], private: bool) -> int | None:
        interaction = self.interaction
        if self.keeps_message:
            await self.acknowledge()
        if not self.answered:
            return await self._send_first(message, private)
        if self._placeholder:
            if private:
                self._placeholder = False
                return (await interaction.edit_original_response(**as_edit(message))).id
            # Until it is edited, a follow-up would take its place, and so be private.
            await interaction.edit_original_response(content=_("Done. The result follows."))
        sent: discord.WebhookMessage = await interaction.followup.send(**message, ephemeral=private, wait=True)
        return sent.id

    async def _send_first(self, message: dict[str, Any], private: bool, *, again: bool = True) -> int | None:
        try:
            sent = (await self.interaction.response.send_message(**message, ephemeral=private)).message_id
        except aiohttp.ClientConnectionError:
            # discord.py does not try again after a cut connection. It is safe to: Discord takes one first answer.
            if not again or "files" in message:
                raise
            return await self._send_first(message, private, again=False)
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED or self._tried_to_defer:
                raise
            sent = (await self.interaction.original_response()).id  # an earlier try arrived after all
        self.answered, self._can_update = True, False
        return sent
