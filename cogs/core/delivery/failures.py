"""What to do when Discord does not take a post or an edit."""

import asyncio
from typing import NamedTuple

import aiohttp
import discord
from cachetools import LRUCache

from cogs.core.ui.i18n import N_, _
from data.records.cards import State
from rules.model.campaign import Board

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
"""The exceptions that mean a message may not have reached Discord."""

REST_SECONDS = 0.5
"""After an edit through a channel, so that a burst of rolls shares the board's edits and stays within its limit."""
FIRST_RETRY_SECONDS = 2.0
LONGEST_RETRY_SECONDS = 2 * 60
REFUSED_SECONDS = 5 * 60
"""Discord bans a bot that is refused too often, so a channel that refuses an edit is left alone this long."""

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, THREAD_ARCHIVED, TOO_MANY_EDITS = 10003, 10008, 50083, 30046
TROUBLES = {
    UNKNOWN_CHANNEL: "channel-deleted",
    UNKNOWN_MESSAGE: "message-deleted",
    50001: "no-access",
    50013: "no-access",
    THREAD_ARCHIVED: "archived",
    160005: "locked",
}
"""Discord's error codes that waiting does not cure, each with the name under which a board saves it."""

_BOARD_TEXTS = {
    "channel-deleted": N_("The party's board has stopped: its channel was deleted. /party pin posts a new one."),
    "message-deleted": N_(
        "The party's board has stopped: its message in {channel} was deleted. /party pin posts a new one."
    ),
    "no-access": N_(
        "The party's board has stopped: I can no longer write in {channel}. "
        "Give me View Channel, Send Messages and Embed Links there, and then use /party pin."
    ),
    "archived": N_("The party's board has stopped: its thread, {channel}, was archived. /party pin posts a new one."),
    "locked": N_("The party's board has stopped: its thread, {channel}, was locked. /party pin posts a new one."),
}


def now() -> float:
    return asyncio.get_running_loop().time()


def board_trouble_text(board: Board) -> str:
    """Tell a GM why a board has stopped, and what to do."""
    return _(_BOARD_TEXTS[board.trouble or "no-access"], channel=f"<#{board.channel}>")


def error_code(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_temporary(error: Exception) -> bool:
    """Whether the same request may succeed later with nobody's help."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429 or error.code == TOO_MANY_EDITS
    return True


class _Wait(NamedTuple):
    until: float = 0
    state: State = State.STALE
    """For a card that is out of date meanwhile. After a refusal, it is not retried unasked."""
    outage_seconds: float = 0
    """The length of this wait, if Discord is failing."""


class Backoff:
    """How long to leave each channel alone: a moment after an edit, and twice as long after each failure."""

    def __init__(self) -> None:
        self._channels: LRUCache[int, _Wait] = LRUCache(10_000)

    def remaining(self, channel: int) -> float:
        return max(0.0, self._channels.get(channel, _Wait()).until - now())

    def waiting_state(self, channel: int) -> State:
        return self._channels[channel].state

    def failed(self, channel: int, *, temporary: bool) -> None:
        if not temporary:
            self._channels[channel] = _Wait(now() + REFUSED_SECONDS, State.DEFERRED)
            return
        last = self._channels.get(channel, _Wait()).outage_seconds
        seconds = min(max(FIRST_RETRY_SECONDS, last * 2), LONGEST_RETRY_SECONDS)
        self._channels[channel] = _Wait(now() + seconds, outage_seconds=seconds)

    def succeeded(self, channel: int) -> None:
        self._channels[channel] = _Wait(now() + REST_SECONDS)
