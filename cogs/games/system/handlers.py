"""What the subcommands of one system do."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from discord import app_commands

from cogs.core.game_cog import GameCog
from cogs.core.request.context import Context
from cogs.core.request.decorators import Command, build_command
from cogs.core.request.dispatcher import Dispatcher
from cogs.core.request.options import User
from cogs.core.ui.renderer import Game
from cogs.games.system.options import subcommands
from rules.actions import calls
from rules.games.system import actions
from rules.games.system.arguments import typed_check
from rules.games.system.ruleset import System
from rules.games.system.validation import SUBCOMMANDS
from rules.model.campaign import Threat
from rules.model.events import HiddenName


class SystemCommands(GameCog):
    """The handlers of one system's subcommands.

    This cog is never added to the client. Discord gets the group that `registration` builds, which calls these.
    """

    def __init__(self, dispatcher: Dispatcher, game: Game) -> None:
        super().__init__(dispatcher)
        assert isinstance(game.ruleset, System)
        self.game, self.system, self.rules = game, game.ruleset, game.ruleset.definition  # type: ignore[misc]
        self._group = app_commands.Group(name=self.system.key, description=self.system.title)
        for name, sub in subcommands(self.system).items():
            handler = getattr(self, name) if name in SUBCOMMANDS else partial(self._action, name.replace("-", "_"))
            self._group.add_command(build_command(name, sub.description, sub.options, handler))

    def walk_game_commands(self) -> Iterator[Command | app_commands.Group]:
        return self._group.walk_commands()

    async def create(self, ctx: Context, name: str, player: User | None, **stats: int) -> None:
        await self.create_character(ctx, name, self.system.stats(**stats), player)

    async def edit(self, ctx: Context, character: str | None, **changes: object) -> None:
        stats = {key: changes.pop(key) for key in self.rules.stats}
        await self.edit_character(
            ctx,
            character,
            lambda sheet, context, dice, stats, others: self.system.edit_stats(sheet, context, dice, stats | others),
            stats,
            changes,
        )

    async def check(
        self, ctx: Context, character: str | None, reason: str | None, rolled: str | None, secret: bool, **options: Any
    ) -> None:
        typed = _given(options)
        is_new = any(key == "kind" or not self.rules.parameters[key].adjusts for key in typed)
        await self.check_character(
            ctx,
            character,
            new=(lambda action, tested: actions.roll(action.tx, self.rules, tested, typed)) if is_new else None,
            adjust=lambda owed: actions.adjusted(self.rules, owed, typed),
            reason=reason,
            rolled=rolled,
            secret=secret,
        )

    async def call(self, ctx: Context, who: str | None, reason: str | None, secret: bool, **options: Any) -> None:
        await ctx.campaign(gm=True)
        await self.call_for(ctx, typed_check(self.rules, options), who, reason, secret)

    async def prepare(self, ctx: Context, name: str, **options: Any) -> None:
        await self.prepare_threat(ctx, name, **options)

    async def _action(
        self, key: str, ctx: Context, /, who: str | None, reason: str | None, rolled: str | None, **options: Any
    ) -> None:
        """Run one of the file's `actions`."""
        async with ctx.transaction(gm=self.rules.actions[key].gm, reason=reason) as action:
            check, characters = typed_check(self.rules, {"kind": key, **options}), action.who(who)
            with action.manual_dice(rolled, characters[0]):
                for character in characters:
                    calls.roll_new(action.tx, character, check)

    async def frighten(self, ctx: Context, threat: Threat, who: str | None) -> None:
        async with ctx.transaction(gm=True, reason=None if threat.keep_hidden else threat.name) as action:
            if threat.keep_hidden:
                action.tx.record(HiddenName(threat.name))
            options = self.system.unpack(threat.options)
            check = typed_check(self.rules, {name: getattr(options, name) for name in options.__struct_fields__})
            calls.call(action.tx, action.who(who), check)


def _given(options: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in options.items() if value is not None}
