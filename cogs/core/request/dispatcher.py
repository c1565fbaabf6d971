"""Routing each interaction to its handler, and answering whatever the handler raises."""

import asyncio
import inspect
import logging
import math
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import Any, Protocol, cast

import aiohttp
import discord
from cachetools import TTLCache
from discord import app_commands
from msgspec import Struct

from cogs.core.delivery.failures import UNDELIVERED, board_trouble_text
from cogs.core.request.context import ActionContext, ConfirmationRequired, Context, NothingDone
from cogs.core.request.services import Services
from cogs.core.ui.card import REFUSED, Button, control_id, text_card
from cogs.core.ui.i18n import _
from cogs.core.ui.markdown import escape
from cogs.core.ui.modal import Form, FormNotOpened
from cogs.core.ui.refusals import explain
from cogs.core.worker import current_queue
from data.db.database import DiskFull, NotSaved, WriteConflict
from rules.model.campaign import Campaign
from rules.model.ruleset import Ruleset
from rules.refusal import Refusal

log = logging.getLogger(__name__)
Handler = Callable[[Context], Awaitable[None]]

QUESTION_SECONDS = 15 * 60


class PendingConfirmation(Struct, frozen=True):
    """A handler that waits for the answer to its question."""

    person: int
    handler: Handler
    action: str
    data: dict[str, Any]
    """What was picked or filled in, which the yes does not carry."""
    answered: Mapping[str, str]
    question: str
    answers: Mapping[str, str]
    """The label of each answer, by its key."""
    turn: tuple[int, int] | None
    """The turn in which an action asked. The answer does not count in another."""


class ControlHandler(Struct, frozen=True):
    action: str
    """What the journal calls it."""
    run: Callable[..., Awaitable[None]]
    arities: range
    """How many numbers it can take from an id."""


class Dispatcher:
    """Runs the handler of each command, button, menu and form, and answers whatever it raises."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self.controls: dict[str, ControlHandler] = {}
        """By the name in a control's id."""
        self.commands = lru_cache(128)(self._find_commands)
        """Returns a game's commands, if one is given, and then the common ones, by their full names."""
        self.confirmations: TTLCache[int, PendingConfirmation] = TTLCache(2000, QUESTION_SECONDS)
        self.forms: TTLCache[int, Form] = TTLCache(200, QUESTION_SECONDS)
        """Forms that wait behind a button."""
        self._submitted: TTLCache[str, bool] = TTLCache(2000, QUESTION_SECONDS)
        """The ids of forms that have acted. A client that missed the answer lets the user send one again."""
        self.pause_value = ""
        """The value of the entry in a screen's menu that pauses. Like /pause, it is never limited."""
        self.running: dict[int, asyncio.Task[Any] | None] = {}
        self._closing = False

    def add_controls(self, owner: object) -> None:
        """Register the methods of a cog or group that are marked with `control`."""
        for attribute, method in inspect.getmembers(type(owner), inspect.isfunction):
            if hasattr(method, "control"):
                name, action = method.control
                assert name not in self.controls, f"two controls are called {name}"
                numbers = list(inspect.signature(method).parameters.values())[2:]
                required = sum(number.default is number.empty for number in numbers)
                arities = range(required, len(numbers) + 1)
                self.controls[name] = ControlHandler(action, getattr(owner, attribute), arities)

    def game_cog(self, ruleset: Ruleset) -> Any:
        if ruleset.is_from_file:
            return self.services.games.from_files.commands_of(ruleset)
        return next(cog for cog in self.services.client.cogs.values() if getattr(cog, "ruleset", None) is ruleset)

    def _find_commands(self, ruleset: Ruleset | None) -> Mapping[str, app_commands.Command[Any, ..., None]]:
        common = (cog.walk_app_commands() for cog in self.services.client.cogs.values() if not hasattr(cog, "game"))
        own = self.game_cog(ruleset).walk_game_commands() if ruleset else ()
        return {each.qualified_name: each for each in chain(own, *common) if isinstance(each, app_commands.Command)}

    async def handle(
        self, interaction: discord.Interaction, action: str, handler: Handler, *, rate_limited: bool
    ) -> None:
        if interaction.id in self.running:
            return  # delivered twice. A later repeat is stopped by the journal.
        self.running[interaction.id] = asyncio.current_task()
        ctx = Context(self.services, interaction, action)
        current_queue.set(interaction.guild_id or ctx.person)
        ctx.responder.start_timer()
        try:
            await self.services.accounts[current_queue.get()].run(self._answer(ctx, handler, rate_limited))
            await self._restore_screen(ctx)
        except UNDELIVERED as error:
            code = getattr(error, "code", type(error).__name__)
            log.warning("The answer to %s was not delivered (%s). Saved: %s", ctx.action, code, ctx.saved)
        finally:
            del self.running[interaction.id]
            ctx.seen = None  # they refer to each other, and would wait for the garbage collector
            await ctx.responder.ready()

    async def handle_component(self, interaction: discord.Interaction) -> None:
        """Route a button, a menu or a form by its id."""
        data = cast(dict[str, Any], interaction.data)
        custom_id = data["custom_id"]

        async def press(ctx: Context) -> None:
            await self.run_control(ctx, custom_id.partition("#")[0])

        async def submit(ctx: Context) -> None:
            if custom_id in self._submitted:
                raise Refusal("You have already sent that form, so nothing more was done.")
            self._submitted[custom_id] = True
            try:
                await press(ctx)
            finally:
                if not ctx.saved:
                    self._submitted.pop(custom_id, None)

        is_form = interaction.type is discord.InteractionType.modal_submit
        is_pause = data.get("values") == [self.pause_value]
        await self.handle(interaction, "a button", submit if is_form else press, rate_limited=not is_pause)

    async def run_control(self, ctx: Context, control_id: str) -> None:
        """Run the handler of the control with this id."""
        name, *numbers = control_id.split(":")
        control = self.controls.get(name)
        if control is None or len(numbers) - 1 not in control.arities or not all(map(str.isdecimal, numbers)):
            await ctx.campaign()  # so that the refusal has the card drawn again
            raise Refusal("That is out of date, so nothing was done. Open /gm or /sheet to see what you can do now.")
        ctx.card_campaign_id, *arguments = map(int, numbers)
        ctx.action = control.action
        await control.run(ctx, *arguments)

    async def drain(self, seconds: float) -> None:
        """Take nothing new, and let what is under way finish."""
        self._closing = True
        self.services.deadlines.close()
        if tasks := [task for task in (*self.running.values(), *self.services.redraws.tasks) if task]:
            _done, late = await asyncio.wait(tasks, timeout=seconds)
            for task in late:
                task.cancel()
        self.services.redraws.close()
        self.services.worker.close()

    async def attempt(self, ctx: Context, handler: Handler) -> None:
        """Run a handler. If it has a question, keep it for the answer."""
        try:
            await handler(ctx)
        except NothingDone as nothing:
            await ctx.send_private(nothing.card)
        except FormNotOpened as late:
            self.forms[ctx.interaction.id] = late.form
            button = Button(_("Open the form"), control_id("form", 0, ctx.interaction.id), primary=True)
            await ctx.send_private(text_card(escape(late.form.title), controls=[button]))
        except ConfirmationRequired as question:
            asked = ctx.interaction.id
            turn = ctx.seen.tx.before.turn_in(ctx.channel) if isinstance(ctx.seen, ActionContext) else None
            self.confirmations[asked] = PendingConfirmation(
                ctx.person, handler, ctx.action, ctx.data, ctx.answers_used, question.text, question.answers, turn
            )
            labels = list(question.answers.values())
            buttons = [
                Button(label, control_id("yes", 0, asked, index), primary=len(labels) > 1, danger=len(labels) == 1)
                for index, label in enumerate(labels)
            ]
            cancel = Button(_("Cancel"), control_id("no", 0, asked))
            await ctx.send_private(text_card(question.text, controls=[*buttons, cancel]))

    async def _answer(self, ctx: Context, handler: Handler, rate_limited: bool) -> None:
        try:
            if self._closing:
                raise Refusal("The bot is restarting, and nothing was done. Try again in a moment.")
            if rate_limited:
                self._check_rate_limit(ctx)
            await self.attempt(ctx, handler)
        except Refusal as refusal:
            await ctx.send_private(text_card(explain(refusal), colour=REFUSED))
            if ctx.seen and (message := ctx.interaction.message) and not message.flags.ephemeral:
                await ctx.responder.finish()  # first, as clearing a pick puts back the controls that were pressed
                await self.services.redraws.check_message(ctx.seen.campaign, message.id)
        except Exception as error:
            if _is_discords_failure(error):
                raise
            await ctx.send_private(text_card(await self._describe_failure(ctx, error), colour=REFUSED))
        else:
            is_asking = ctx.interaction.id in self.confirmations  # so what the handler saw may never be saved
            if ctx.seen and ctx.seen.gm and not is_asking:
                await self._pass_on_notices(ctx, ctx.seen.campaign)

    async def _restore_screen(self, ctx: Context) -> None:
        """Draw the screen that was pressed again, and leave no pick standing in a menu."""
        if ctx.origin:
            name, numbers = ctx.origin
            with suppress(Refusal):  # it is no longer theirs to see
                await self.controls[name].run(ctx, *numbers)
        await ctx.responder.finish()

    def _check_rate_limit(self, ctx: Context) -> None:
        limit = self.services.action_limit
        if not limit.per_minute:
            return
        if wait := self.services.accounts[current_queue.get()].seconds_to_wait():
            raise Refusal(
                "This server has kept the bot very busy, and other servers need their turn, so nothing was done. "
                "Try again in {seconds} s. /pause always works.",
                seconds=math.ceil(wait),
            )
        if seconds := limit.retry_after(ctx.person):
            raise Refusal(
                "You have used your {limit} commands and clicks for this minute, so nothing was done. "
                "Try again in {seconds} s. /pause always works.",
                limit=limit.per_minute,
                seconds=math.ceil(seconds),
            )

    async def _describe_failure(self, ctx: Context, error: Exception) -> str:
        if isinstance(error, WriteConflict):
            if ctx.saved:
                return _("That was saved, but its campaign has just been deleted.")
            if await self.services.store.journal.made_by(ctx.interaction.id):
                return _("That has already been done, so I did not do it again. You can see it in /log.")
            return _("Someone else changed that at the same moment, so nothing was saved. Try again.")
        if isinstance(error, NotSaved):
            log.error("The database refused a write for %s: %s", ctx.action, error)
        else:
            log.error("%s failed", ctx.action, exc_info=error)
        if ctx.saved:
            return _("That **was saved**, but something went wrong in showing it. See /log, and do not repeat it.")
        if isinstance(error, DiskFull):
            return _(
                "The bot's disk is full, so **nothing was saved**. Tell whoever hosts the bot. "
                "Deleting a campaign that you no longer need, with /campaign delete, still works and makes room."
            )
        return _("Something went wrong on our side, and **nothing was saved**. Please try again.")

    async def _pass_on_notices(self, ctx: Context, campaign: Campaign) -> None:
        """Tell a GM, once each, of a board that has stopped, of missing commands, and of a newer system file."""
        if (board := campaign.board) and board.trouble:
            with suppress(Refusal, NotSaved):
                if await self.services.cards.remove_board(campaign.info, board):
                    await ctx.send_private(text_card(board_trouble_text(board), colour=REFUSED))
        if warning := self.services.commands.take_warning(ctx.guild):
            await ctx.send_private(text_card(warning, colour=REFUSED))
        if campaign.ruleset.is_from_file:
            await self.services.games.from_files.offer_update(ctx, campaign)


class _Client(Protocol):
    dispatcher: Dispatcher


def dispatcher_of(interaction: discord.Interaction) -> Dispatcher:
    return cast(_Client, interaction.client).dispatcher


def _is_discords_failure(error: Exception) -> bool:
    """Whether Discord is failing, or will take no more answers to this interaction. Neither is our fault."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500 or error.code in (10015, 10062, 40060, 50027)
    return isinstance(error, aiohttp.ClientError | ConnectionError | TimeoutError)
