"""Declaring commands and controls. A handler takes a Context where discord.py would pass an Interaction."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from functools import reduce
from operator import or_
from types import NoneType
from typing import Any, Generic, TypeVar, cast, get_args, get_origin

import discord
from discord import app_commands
from discord.ext import commands
from msgspec import Struct
from msgspec.structs import replace

from cogs.core.request.autocomplete import as_callback, remove_hint
from cogs.core.request.context import ActionContext, Context
from cogs.core.request.dispatcher import Dispatcher, dispatcher_of
from cogs.core.request.menus import MenuEntry
from cogs.core.request.options import CommandOption, option_for, with_common
from rules.parsing.fields import fields_of

Method = Callable[..., Awaitable[None]]
Command = app_commands.Command[Any, ..., None]
M = TypeVar("M", bound=Method)
S = TypeVar("S", bound=Struct)


class Changes(dict[str, object], Generic[S]):
    """New values for some fields of a struct, by attribute. Those left out are None."""


class Declaration(Struct, frozen=True):
    """All that is known of a command. Its slash command, its forms and its menu entries are made from this."""

    handler: Method
    """It takes the cog if there is one, the Context, and each option as a keyword."""
    options: Sequence[CommandOption]
    menus: Sequence[MenuEntry]
    rate_limited: bool = True
    """False for a command that must work however busy its user or their server has kept the bot."""


def command(
    description: str,
    *,
    group: app_commands.Group | None = None,
    name: str | None = None,
    gm: bool = False,
    menus: Sequence[MenuEntry] = (),
    rate_limited: bool = True,
) -> Callable[[Method], Command]:
    """Make a slash command of a method, with an option for each parameter after the first two.

    A method that takes an `ActionContext` runs inside a transaction, which gets its `reason`, `secret` and `blind`
    options, and which `gm` keeps for GMs. One that takes a `Context` checks rights and opens any
    transaction itself.

    A parameter annotated with a struct, such as `stats: Stats`, stands for an option for each of its fields.
    So does `Changes[Stats]`, in which every option is optional.
    """

    def decorate(method: Method) -> Command:
        _self, context, *parameters = inspect.signature(method).parameters.values()
        is_action = context.annotation is ActionContext
        assert is_action or not gm, f"{method.__name__} takes a Context, so it must check for a GM itself"
        structs = {p.name: (p.annotation, struct) for p in parameters if (struct := _struct_of(p.annotation))}

        async def handler(self: object, ctx: Context, **values: Any) -> None:
            for key, (annotation, struct) in structs.items():
                values[key] = annotation(**{field: values.pop(field) for field in struct.__struct_fields__})
            if not is_action:
                await method(self, ctx, **values)
                return
            reason, secret, blind = values.get("reason"), values.get("secret", False), values.get("blind", False)
            async with ctx.transaction(gm=gm, reason=reason, secret=secret, blind=blind) as action:
                await method(self, action, **values)

        options = [each for parameter in parameters for each in _options_for(parameter)]
        callback = _callback(handler, options, "self")
        callback.__qualname__ = method.__qualname__  # from this, discord.py knows to bind it to its cog
        extras = {Declaration: Declaration(handler, list(map(with_common, options)), menus, rate_limited)}
        declare: Any = group.command if group else app_commands.command
        return cast(Command, declare(name=name or method.__name__, description=description, extras=extras)(callback))

    return decorate


def build_command(
    name: str, description: str, options: Sequence[CommandOption], handler: Method, menus: Sequence[MenuEntry] = ()
) -> Command:
    """Make a slash command from data. `handler` takes the Context, and each option as a keyword."""
    extras = {Declaration: Declaration(handler, list(map(with_common, options)), menus)}
    return app_commands.Command(name=name, description=description, callback=_callback(handler, options), extras=extras)


def declaration_of(command: Command) -> Declaration:
    return cast(Declaration, command.extras[Declaration])


def control(name: str, action: str) -> Callable[[M], M]:
    """Handle the buttons, menus and forms whose id starts with `name`. The id's numbers are the arguments.

    `action` is what the journal calls it.
    """

    def mark(method: M) -> M:
        method.__dict__["control"] = (name, action)
        return method

    return mark


class Cog(commands.Cog):
    """Base of every cog. It registers the methods marked with `control`."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher
        self.services = dispatcher.services
        dispatcher.add_controls(self)


def _struct_of(annotation: Any) -> type[Struct] | None:
    struct = get_args(annotation)[0] if get_origin(annotation) is Changes else annotation
    return struct if isinstance(struct, type) and issubclass(struct, Struct) else None


def _options_for(parameter: inspect.Parameter) -> list[CommandOption]:
    kind, given = parameter.annotation, parameter.default
    if struct := _struct_of(kind):
        options = [option_for(field, optional=struct is not kind) for field in fields_of(struct)]
        described = {} if given is parameter.empty else given
        return [each.described_by(described.get(each.name, each)) for each in options]
    takes_none = NoneType in get_args(kind)
    if takes_none:
        kind = reduce(or_, (member for member in get_args(kind) if member is not NoneType))
    if not isinstance(given, CommandOption):
        return [CommandOption(parameter.name, kind, required=given is parameter.empty, default=given)]
    if given.choices:  # the parameter's own type may be a Literal, which Discord knows only as text or a number
        kind = type(next(iter(given.choices)))
    return [replace(given, name=parameter.name, annotation=kind, required=given.default is None and not takes_none)]


def _callback(handler: Method, options: Sequence[CommandOption], *leading: str) -> Any:
    """Wrap a handler in a function from whose signature discord.py reads these options."""
    hinted = [option.name for option in options if option.autocomplete]

    async def callback(*arguments: Any, **values: object) -> None:
        *bound, interaction = arguments
        values |= {name: remove_hint(values[name]) for name in hinted}
        action = f"/{interaction.command.qualified_name}"
        rate_limited = declaration_of(interaction.command).rate_limited
        await dispatcher_of(interaction).handle(
            interaction, action, lambda ctx: handler(*bound, ctx, **values), rate_limited=rate_limited
        )

    kind = inspect.Parameter
    signature = [
        kind(name, kind.POSITIONAL_ONLY, annotation=discord.Interaction) for name in (*leading, "interaction_")
    ]
    for option in map(with_common, options):
        name, default = option.name, kind.empty if option.required else option.default
        signature.append(kind(name, kind.KEYWORD_ONLY, default=default, annotation=option.annotation))
        app_commands.describe(**{name: option.description})(callback)
        if "_" in name:
            app_commands.rename(**{name: name.strip("_").replace("_", "-")})(callback)
        if option.choices:
            labelled = [app_commands.Choice(name=label, value=value) for value, label in option.choices.items()]
            app_commands.choices(**{name: labelled})(callback)
        elif option.autocomplete:
            app_commands.autocomplete(**{name: as_callback(option.autocomplete)})(callback)
    callback.__dict__["__signature__"] = inspect.Signature(signature)
    return callback
