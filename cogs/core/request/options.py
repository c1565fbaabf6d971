"""Slash command options as data, and the types and descriptions that many commands share."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands
from msgspec import Struct, inspect

from cogs.core.request import autocomplete
from rules import limits
from rules.parsing.fields import Field

Name = app_commands.Range[str, 1, limits.NAME]
Reason = app_commands.Range[str, 1, limits.REASON]
Note = app_commands.Range[str, 1, limits.NOTE]
Modifier = app_commands.Range[int, -limits.NUMBER, limits.NUMBER]
Amount = app_commands.Range[int, 1, limits.NUMBER]
Count = app_commands.Range[int, 0, limits.NUMBER]
User = discord.Member | discord.User

# An option with one of these names needs no description or autocomplete of its own.
DESCRIPTIONS = {
    "character": "Whom this is for. Your active character, if left out.",
    "who": "Names, with commas between. Everyone in the scene (or a player's own), if left out.",
    "reason": "What happened, in a few words for the card and the log.",
    "rolled": "Faces you threw at the table, in the order they are needed, such as: 14 3",
    "secret": "Show the dice and the outcome only to you, and to GMs in the log.",
    "player": "For a GM: whose character it is. Yours, if left out.",
    "notes": "Your own notes, which only GMs see.",
    "read_aloud": "Text for the players, shown when it appears.",
    "hidden": "Keep its name from the players.",
    "modifier": "A bonus or, if negative, a penalty.",
}
AUTOCOMPLETES: dict[str, autocomplete.Suggest] = {
    "character": autocomplete.characters,
    "who": autocomplete.character_lists,
}


class CommandOption(Struct, frozen=True):
    """One option of a slash command."""

    name: str
    """The handler's keyword. Discord shows it with hyphens for underscores, and without one at its end."""
    annotation: Any
    description: str = ""
    required: bool = False
    default: Any = None
    choices: Mapping[Any, str] = {}
    """The label of each fixed value."""
    autocomplete: "autocomplete.Suggest | None" = None


def option_for(field: Field, *, optional: bool = False) -> CommandOption:
    """Make the option for a struct's field. An `optional` one is None when it is left out."""
    ranged: Any = app_commands.Range
    match field.kind:
        case inspect.BoolType():
            annotation: Any = bool
        case inspect.IntType(ge=low, le=high):
            annotation = ranged[int, low, high]
        case inspect.StrType(max_length=longest):
            annotation = ranged[str, 1, longest]
        case inspect.LiteralType(values=values):
            annotation = type(values[0])
        case _:
            raise TypeError(f"{field.name} has a type that no option can take")
    default = None if optional or field.required else field.default
    return CommandOption(field.attribute, annotation, field.meaning, field.required and not optional, default)
