"""Where every interaction comes in, and where whatever goes wrong on the way is answered."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any, Protocol, cast

import aiohttp
import discord
from cachetools import TTLCache
from discord.ext import commands
from msgspec import Struct

from cogs.kit.boards import Boards
from cogs.kit.call_cards import CallCards
from cogs.kit.caller import Question
from cogs.kit.card import REFUSED, Button, control_id, note
from cogs.kit.channels import Channels
from cogs.kit.reply import UNDELIVERED
from cogs.kit.text import explained
from cogs.kit.visit import Visit
from cogs.kit.voice import Game
from cogs.kit.worker import Worker
from data.database import Clash, NotSaved
from data.store import Store
from rules.dice import Dice
from rules.refusal import Refusal

log = logging.getLogger(__name__)
Handler = Callable[[Visit], Awaitable[None]]

QUESTION_SECONDS = 15 * 60


class Pending(Struct, frozen=True):
    """A handler that waits for its caller's yes."""

    person: int
    handler: Handler
    action: str
    data: dict[str, Any]
    """What was picked or filled in, which the yes does not carry."""
    confirmed: frozenset[str]


class Road:
    def __init__(self, client: commands.AutoShardedBot, store: Store, games: Iterable[Game], dice: Dice) -> None:
        self.client = client
        self.store = store
        self.dice = dice
        self.games = {game.ruleset.key: game for game in games}
        self.commands: dict[str, int] = {}
        """The id of each registered command, by its full name."""
        self.controls: dict[str, tuple[str, Callable[..., Awaitable[None]]]] = {}
        """For the name in a control's id: what the log calls it, and its handler."""
        self.channels = Channels(client, self.commands)
        self.cards = CallCards(self.channels, store, self.games)
        self.boards = Boards(self.channels, store, self.games)
        self.worker = Worker()
        self.questions: TTLCache[int, Pending] = TTLCache(2000, QUESTION_SECONDS)
        self._serving: dict[int, asyncio.Task[Any] | None] = {}
        self._closing = False

    async def serve(self, interaction: discord.Interaction, action: str, handler: Handler) -> None:
        if interaction.id in self._serving:
            return  # delivered twice. A later repeat is stopped by the journal.
        self._serving[interaction.id] = asyncio.current_task()
        visit = Visit(self, interaction, action)
        try:
            await self._answer(visit, handler)
        except UNDELIVERED as error:
            code = getattr(error, "code", type(error).__name__)
            log.warning("The answer to %s was not delivered (%s). Saved: %s", visit.action, code, visit.saved)
        finally:
            del self._serving[interaction.id]
            visit.seen = None  # they refer to each other, and would wait for the garbage collector
            await visit.reply.ready()

    async def click(self, interaction: discord.Interaction) -> None:
        """Route a button, a menu or a form by its id."""
        name, *numbers = cast(dict[str, Any], interaction.data)["custom_id"].split(":")

        async def handler(visit: Visit) -> None:
            if name not in self.controls or not numbers or not all(map(str.isdecimal, numbers)):
                raise Refusal("That card is outdated. /help shows what you can do now.")
            visit.action, control = self.controls[name]
            visit.pinned_to, *arguments = map(int, numbers)
            await control(visit, *arguments)

        await self.serve(interaction, "a button", handler)

    async def drain(self, seconds: float) -> None:
        """Take nothing new, and let what is under way finish."""
        self._closing = True
        if tasks := [task for task in (*self._serving.values(), *self.boards.writers.values()) if task]:
            _, late = await asyncio.wait(tasks, timeout=seconds)
            for task in late:
                task.cancel()
        self.worker.close()

    async def attempt(self, visit: Visit, handler: Handler) -> None:
        """Run a handler. If it has a question, keep it for the answer."""
        try:
            await handler(visit)
        except Question as question:
            asked = visit.interaction.id
            self.questions[asked] = Pending(
                visit.person, handler, visit.action, visit.data, visit.confirmed | {question.text}
            )
            yes = Button(question.label, control_id("yes", 0, asked), danger=True)
            await visit.show(note(question.text, controls=[yes, Button("Cancel", control_id("no", 0, asked))]))

    async def _answer(self, visit: Visit, handler: Handler) -> None:
        try:
            if self._closing:
                raise Refusal("The bot is restarting, and nothing was done. Try again in a moment.")
            await self.attempt(visit, handler)
        except Refusal as refusal:
            await visit.show(note(explained(refusal), colour=REFUSED))
        except Exception as error:
            if _beyond_reach(error):
                raise
            await visit.show(note(await self._apology(visit, error), colour=REFUSED))
        else:
            await self._tell_of_board(visit)

    async def _apology(self, visit: Visit, error: Exception) -> str:
        if isinstance(error, Clash):
            if visit.saved:
                return "That was saved, but its campaign has just been deleted."
            if await self.store.journal.holds(visit.interaction.id):
                return "That has already been done, once. /log shows it."
            return "Someone else changed that at the same moment, so nothing was saved. Try again."
        if isinstance(error, NotSaved):
            log.error("The database refused a write for %s: %s", visit.action, error)
        else:
            log.error("%s failed", visit.action, exc_info=error)
        if visit.saved:
            return "That **was saved**, but something went wrong in showing it. See /log, and do not repeat it."
        return "Something went wrong on our side, and **nothing was saved**. Please try again."

    async def _tell_of_board(self, visit: Visit) -> None:
        """A board that has stopped is reported once, with a GM's next command."""
        look = visit.seen
        board = look.campaign.board if look and look.gm else None
        if look and board and board.trouble:
            with suppress(Refusal, NotSaved):
                if await self.store.set_board(look.campaign.charter, None, replacing=board):
                    text = f"The party's board has stopped: {board.trouble}. /party pin posts a new one."
                    await visit.show(note(text, colour=REFUSED))


class Hosted(Protocol):
    road: Road


def road_of(interaction: discord.Interaction) -> Road:
    return cast(Hosted, interaction.client).road


def _beyond_reach(error: Exception) -> bool:
    """Whether Discord is failing, or will take no more answers to this interaction. Neither is our fault."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500 or error.code in (10015, 10062, 40060, 50027)
    return isinstance(error, aiohttp.ClientError | ConnectionError | TimeoutError)
