"""Declaring commands and controls. A handler takes a Context where discord.py would pass an Interaction."""

import inspect
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar, cast, get_args, get_origin

import discord
from discord import app_commands
from discord.ext import commands
from msgspec import Struct
from msgspec.structs import replace

from cogs.core.request.autocomplete import Suggest, as_callback, remove_hint
from cogs.core.request.context import Context
from cogs.core.request.dispatcher import Dispatcher, dispatcher_of
from cogs.core.request.options import AUTOCOMPLETES, DESCRIPTIONS, CommandOption, option_for
from rules.parsing.fields import fields_of

Method = Callable[..., Awaitable[None]]
Command = app_commands.Command[Any, ..., None]
M = TypeVar("M", bound=Method)
S = TypeVar("S", bound=Struct)


class Changes(dict[str, object], Generic[S]):
    """New values for some fields of a struct, by attribute. Those left out are None."""


def command(
    description: str,
    *,
    group: app_commands.Group | None = None,
    name: str | None = None,
    describe: Mapping[str, str] = {},
    choices: Mapping[str, Mapping[Any, str]] = {},
    autocomplete: Mapping[str, Suggest] = {},
) -> Callable[[Method], Command]:
    """Make a slash command of a method, with an option for each parameter after `ctx`.

    A parameter annotated with a struct, such as `stats: Stats`, stands for an option for each of its fields.
    So does `Changes[Stats]`, in which every option is optional.
    """

    def decorate(method: Method) -> Command:
        parameters = list(inspect.signature(method).parameters.values())[2:]
        structs = {p.name: (p.annotation, struct) for p in parameters if (struct := _struct_of(p.annotation))}

        def handler(self: object, ctx: Context, **values: Any) -> Awaitable[None]:
            for key, (annotation, struct) in structs.items():
                values[key] = annotation(**{field: values.pop(field) for field in struct.__struct_fields__})
            return method(self, ctx, **values)

        options = [
            replace(
                option,
                description=describe.get(option.name, option.description),
                choices=choices.get(option.name, {}),
                autocomplete=autocomplete.get(option.name),
            )
            for parameter in parameters
            for option in _options_for(parameter)
        ]
        callback = _callback(handler, options, "self")
        callback.__qualname__ = method.__qualname__  # from this, discord.py knows to bind it to its cog
        extras = {"handler": handler, "options": options}
        declare: Any = group.command if group else app_commands.command
        return cast(Command, declare(name=name or method.__name__, description=description, extras=extras)(callback))

    return decorate


def build_command(name: str, description: str, options: Sequence[CommandOption], handler: Method) -> Command:
    """Make a slash command from data. `handler` takes the Context, and each option as a keyword."""
    extras = {"handler": handler, "options": options}
    return app_commands.Command(name=name, description=description, callback=_callback(handler, options), extras=extras)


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
    if struct := _struct_of(parameter.annotation):
        return [option_for(field, optional=struct is not parameter.annotation) for field in fields_of(struct)]
    required = parameter.default is parameter.empty
    return [CommandOption(parameter.name, parameter.annotation, required=required, default=parameter.default)]


def _callback(handler: Method, options: Sequence[CommandOption], *leading: str) -> Any:
    """Wrap a handler in a function from whose signature discord.py reads these options."""
    hinted = [option.name for option in options if option.autocomplete]

    async def callback(*arguments: Any, **values: object) -> None:
        *bound, interaction = arguments
        values |= {name: remove_hint(values[name]) for name in hinted}
        action = f"/{interaction.command.qualified_name}"
        await dispatcher_of(interaction).handle(interaction, action, lambda ctx: handler(*bound, ctx, **values))

    kind = inspect.Parameter
    signature = [
        kind(name, kind.POSITIONAL_ONLY, annotation=discord.Interaction) for name in (*leading, "interaction_")
    ]
    for option in options:
        name, default = option.name, kind.empty if option.required else option.default
        signature.append(kind(name, kind.KEYWORD_ONLY, default=default, annotation=option.annotation))
        app_commands.describe(**{name: option.description or DESCRIPTIONS[name]})(callback)
        if "_" in name:
            app_commands.rename(**{name: name.strip("_").replace("_", "-")})(callback)
        if option.choices:
            labelled = [app_commands.Choice(name=label, value=value) for value, label in option.choices.items()]
            app_commands.choices(**{name: labelled})(callback)
        elif suggest := option.autocomplete or AUTOCOMPLETES.get(name):
            app_commands.autocomplete(**{name: as_callback(suggest)})(callback)
    callback.__dict__["__signature__"] = inspect.Signature(signature)
    return callback
