"""The tokens of recent interactions, through which their messages can be edited.

Such an edit needs no permission, reaches a private message, and does not count toward the bot's 50 requests a second.
"""

import asyncio
from typing import Any

import discord
from cachetools import TTLCache

from cogs.core.delivery.failures import UNDELIVERED, now

TOKEN_SECONDS = 15 * 60 - 10
"""How long Discord honours a token, less a margin."""
TOKENS_IN_MEMORY = 5000
FORGET_SECONDS = 60
"""How often the tokens that have expired are dropped from memory."""

Token = str | discord.Interaction
"""The token with which a message was sent, or else a press on it, whose original response it then is."""


class Tokens:
    """Keeps each message's newest token, in memory only."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._tokens: TTLCache[int, Token] = TTLCache(TOKENS_IN_MEMORY, TOKEN_SECONDS, now)
        self._timer: asyncio.TimerHandle | None = None

    def __contains__(self, message: int) -> bool:
        return message in self._tokens

    def keep(self, message: int, token: Token) -> None:
        self._tokens[message] = token
        if self._timer is None:
            self._forget_expired()

    async def edit(self, message: int, arguments: dict[str, Any]) -> bool:
        """Edit a message. Returns False if there is no token for it, or Discord did not take the edit."""
        if (token := self._tokens.get(message)) is None:
            return False
        try:
            if isinstance(token, str):
                webhook = discord.Webhook.partial(self._client.application_id or 0, token, client=self._client)
                await webhook.edit_message(message, **arguments)
            else:
                await token.edit_original_response(**arguments)
        except UNDELIVERED:
            if self._tokens.get(message) is token:
                del self._tokens[message]
            return False
        return True

    def _forget_expired(self) -> None:
        self._tokens.expire()
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(FORGET_SECONDS, self._forget_expired) if self._tokens else None
