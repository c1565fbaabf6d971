"""Declaring commands and controls. A handler takes a Visit, and the road does the rest."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from functools import wraps
from typing import Any, TypeVar, cast

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit import caller, completion
from cogs.kit.road import Road, road_of
from cogs.kit.visit import Visit
from rules import limits

Method = Callable[..., Awaitable[None]]
Command = app_commands.Command[Any, ..., None]
M = TypeVar("M", bound=Method)

Name = app_commands.Range[str, 1, limits.NAME]
Reason = app_commands.Range[str, 1, limits.REASON]
Modifier = app_commands.Range[int, -limits.NUMBER, limits.NUMBER]
Amount = app_commands.Range[int, 1, limits.NUMBER]
Count = app_commands.Range[int, 0, limits.NUMBER]
Person = caller.Person

# Options that mean the same in every command need no description or autocomplete of their own.
DESCRIPTIONS = {
    "character": "Whom this is for. Your active character, if left out.",
    "who": "Names, with commas between. Everyone in the scene (or a player's own), if left out.",
    "reason": "What happened, in a few words for the card and the log.",
    "rolled": "Faces you threw at the table, in the order they are needed, such as: 14 3",
    "secret": "Show the dice and the outcome only to you, and to GMs in the log.",
    "player": "For a GM: whose character it is. Yours, if left out.",
    "modifier": "A bonus or, if negative, a penalty.",
}
SUGGESTIONS: dict[str, completion.Suggest] = {
    "character": completion.characters,
    "who": completion.character_lists,
}


def command(
    description: str,
    *,
    group: app_commands.Group | None = None,
    called: str | None = None,
    suggest: Mapping[str, completion.Suggest] = {},
    choices: Mapping[str, Mapping[Any, str]] = {},
    options: Mapping[str, str] = {},
) -> Callable[[Method], Command]:
    """Make a slash command of a method. `options` describes them, and `choices` labels each fixed value."""

    def decorate(method: Method) -> Command:
        @wraps(method)
        async def callback(self: object, interaction: discord.Interaction, **values: object) -> None:
            typed = {name: completion.unhinted(values[name]) for name in suggest if name in values}

            def handler(visit: Visit) -> Awaitable[None]:
                visit.ruleset = getattr(self, "ruleset", None)
                return method(self, visit, **values | typed)

            assert interaction.command
            await road_of(interaction).serve(interaction, f"/{interaction.command.qualified_name}", handler)

        names = list(inspect.signature(method).parameters)[2:]
        suggested = {name: fill for name, fill in {**SUGGESTIONS, **suggest}.items() if name in names}
        labelled = {
            name: [app_commands.Choice(name=label, value=value) for value, label in labels.items()]
            for name, labels in choices.items()
        }
        app_commands.describe(**{name: options.get(name) or DESCRIPTIONS[name] for name in names})(callback)
        app_commands.rename(**{name: name.strip("_").replace("_", "-") for name in names if "_" in name})(callback)
        app_commands.autocomplete(**{name: completion.autocomplete(s) for name, s in suggested.items()})(callback)
        app_commands.choices(**labelled)(callback)
        declare: Any = group.command if group else app_commands.command
        return cast(Command, declare(name=called or method.__name__, description=description)(callback))

    return decorate


def control(name: str, action: str) -> Callable[[M], M]:
    """Handle the buttons, menus and forms whose id starts with `name`. The id's numbers are the arguments."""

    def mark(method: M) -> M:
        method.__dict__["control"] = (name, action)
        return method

    return mark


class Cog(commands.Cog):
    def __init__(self, road: Road) -> None:
        self.road = road
        self.take_controls(self)

    def take_controls(self, owner: object) -> None:
        for attribute, method in inspect.getmembers(type(owner), inspect.isfunction):
            if hasattr(method, "control"):
                name, action = method.control
                assert name not in self.road.controls, f"two controls are called {name}"
                self.road.controls[name] = (action, getattr(owner, attribute))
