"""What the subcommands of one system do."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from discord import app_commands
from msgspec.structs import asdict

from cogs.core.game_cog import GameCog, edit_character, prepare_threat, roll_check
from cogs.core.request.context import ActionContext, Context
from cogs.core.request.decorators import Command, build_command
from cogs.core.request.dispatcher import Dispatcher
from cogs.core.request.options import User
from cogs.core.ui.renderer import Game
from cogs.games.system.choices import react
from cogs.games.system.subcommands import subcommands
from rules.actions import calls
from rules.games.system import actions
from rules.games.system.arguments import typed_check
from rules.games.system.ruleset import System
from rules.games.system.validation import SUBCOMMANDS
from rules.model.campaign import Character, Threat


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
            key = name.replace("-", "_")
            own = self._reaction if key in self.rules.reactions else self._action
            handler = getattr(self, name) if name in SUBCOMMANDS else partial(own, key)
            self._group.add_command(build_command(name, sub.description, sub.options, handler, sub.menus))

    def walk_game_commands(self) -> Iterator[Command | app_commands.Group]:
        return self._group.walk_commands()

    async def create(self, ctx: Context, name: str, player: User | None, **values: object) -> None:
        stats = self.system.stats(**{key: values.pop(key) for key in self.rules.stats})
        await self.create_character(ctx, name, stats, player, values)

    async def edit(self, ctx: Context, character: str | None, **changes: object) -> None:
        stats = {key: changes.pop(key) for key in (*self.rules.stats, *self.rules.named_lists)}
        async with ctx.transaction() as action:
            edit_character(action, character, stats, changes)

    async def check(
        self, ctx: Context, character: str | None, reason: str | None, rolled: str | None, secret: bool, **options: Any
    ) -> None:
        typed = _given(options)
        is_new = any(key not in self.rules.parameters or not self.rules.parameters[key].adjusts for key in typed)

        async with ctx.transaction(reason=reason, secret=secret) as action:

            def roll(tested: Character) -> None:
                with self._facing(action, typed, tested) as given:
                    actions.roll(action.tx, self.rules, tested, given)

            adjust = partial(actions.adjusted, action.tx, self.rules, typed=typed)
            await roll_check(action, character, rolled, roll if is_new else None, adjust)

    async def call(self, ctx: Context, who: str | None, reason: str | None, secret: bool, **options: Any) -> None:
        blind = "blind" not in self.rules.parameters and options.pop("blind", False)
        async with ctx.transaction(gm=True, reason=reason, secret=secret, blind=blind) as action:
            with self._facing(action, _given(options)) as given:
                calls.call(action.tx, action.who(who), typed_check(self.rules, given))

    async def prepare(self, ctx: Context, name: str, **options: Any) -> None:
        async with ctx.transaction(gm=True) as action:
            prepare_threat(action, name, options)

    async def _action(
        self, key: str, ctx: Context, /, who: str | None, reason: str | None, rolled: str | None, **options: Any
    ) -> None:
        """Run one of the file's `actions`."""
        async with ctx.transaction(gm=self.rules.actions[key].gm, reason=reason) as action:
            check, characters = typed_check(self.rules, {"kind": key, **options}), action.who(who)
            with action.manual_dice(rolled, characters[0]):
                for character in characters:
                    calls.roll_new(action.tx, character, check)

    async def _reaction(
        self, key: str, ctx: Context, /, character: str | None, rolled: str | None, **pick: Any
    ) -> None:
        async with ctx.transaction() as action:
            await react(action, action.character(character), key, next(iter(pick.values()), None), rolled)

    def unleash(self, action: ActionContext, threat: Threat, who: str | None) -> None:
        check = typed_check(self.rules, {**asdict(self.system.unpack(threat.options)), "creature": threat.name})
        calls.call(action.tx, action.who(who), check)

    @contextmanager
    def _facing(
        self, action: ActionContext, typed: Mapping[str, object], roller: Character | None = None
    ) -> Iterator[Mapping[str, object]]:
        """Bring in any `creature` that some options name. A prepared one fills in the options that were left out."""
        if "creature" not in typed:
            yield typed
            return
        name = action.choose_source(str(typed["creature"]), roller)
        with action.bringing_in(name) as threat:
            prepared = dict(threat.options.arguments) if threat else {}
            if typed.get("kind", prepared.get("kind")) != prepared.get("kind"):
                prepared = {}
            yield {**prepared, **typed, "creature": threat.name if threat else name}


def _given(options: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in options.items() if value is not None}
