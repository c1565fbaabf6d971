"""The tokens of recent interactions, through which their messages can be edited.

Such an edit needs no permission, reaches a private message, and does not count toward the bot's 50 requests a second.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from cachetools import TTLCache

from cogs.core.delivery.failures import UNDELIVERED, now

TOKEN_SECONDS = 15 * 60 - 10
"""How long Discord honours a token, less a margin."""
TOKENS_IN_MEMORY = 5000
FORGET_SECONDS = 60
"""How often the tokens that have expired are dropped from memory."""

Editor = Callable[..., Awaitable[object]]
"""The method of discord.py that edits one message through one token."""


class Tokens:
    """Keeps each message's newest token, in memory only."""

    def __init__(self) -> None:
        self._editors: TTLCache[int, Editor] = TTLCache(TOKENS_IN_MEMORY, TOKEN_SECONDS, now)
        self._timer: asyncio.TimerHandle | None = None

    def __contains__(self, message: int) -> bool:
        return message in self._editors

    def keep(self, message: int, editor: Editor) -> None:
        self._editors[message] = editor
        if self._timer is None:
            self._forget_expired()

    async def edit(self, message: int, arguments: dict[str, Any]) -> bool:
        """Edit a message. Returns False if there is no token for it, or Discord did not take the edit."""
        if (editor := self._editors.get(message)) is None:
            return False
        try:
            await editor(**arguments)
        except UNDELIVERED:
            if self._editors.get(message) is editor:
                del self._editors[message]
            return False
        return True

    def _forget_expired(self) -> None:
        self._editors.expire()
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(FORGET_SECONDS, self._forget_expired) if self._editors else None
