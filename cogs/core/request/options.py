"""Slash command options as data, and the types and descriptions that many commands share."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands
from msgspec import Struct, inspect
from msgspec.structs import replace

from cogs.core.request import autocomplete
from cogs.core.ui.i18n import N_
from rules import limits
from rules.parsing.fields import Field

Name = app_commands.Range[str, 1, limits.NAME]
Reason = app_commands.Range[str, 1, limits.REASON]
Note = app_commands.Range[str, 1, limits.NOTE]
Modifier = app_commands.Range[int, -limits.NUMBER, limits.NUMBER]
Amount = app_commands.Range[int, 1, limits.NUMBER]
Count = app_commands.Range[int, 0, limits.NUMBER]
User = discord.Member | discord.User


class CommandOption(Struct, frozen=True):
    """One option of a slash command, and its field on a form."""

    name: str
    """The handler's keyword. Discord shows it with hyphens for underscores, and without one at its end."""
    annotation: Any
    description: str = ""
    required: bool = False
    default: Any = None
    choices: Mapping[Any, str] = {}
    """The label of each fixed value."""
    autocomplete: "autocomplete.Suggest | None" = None
    label: str = ""
    """What a form calls it, marked with `N_`. Without one, it is the game's term for the option's name."""
    on_form: str = ""
    """Its help on a form, marked with `N_`, where the description is about typing it."""

    def described_by(self, other: "CommandOption") -> "CommandOption":
        """Fill in the words, choices and autocomplete that this lacks."""
        parts = ("description", "choices", "autocomplete", "label", "on_form")
        return replace(self, **{part: getattr(self, part) or getattr(other, part) for part in parts})


def option(
    description: str = "",
    *,
    default: object = None,
    choices: Mapping[Any, str] = {},
    autocomplete: "autocomplete.Suggest | None" = None,
    label: str = "",
    on_form: str = "",
) -> Any:
    """Describe a command's parameter, in place of its default: `amount: int = option("How much.")`.

    It is required, unless it has a `default` or its type allows None.
    """
    return CommandOption("", None, description, False, default, choices, autocomplete, label, on_form)


def by_field(**options: CommandOption) -> Any:
    """Describe some fields of a parameter that is a struct."""
    return options


COMMON = {
    "character": option(
        "Which character. Leave empty for your active character.",
        autocomplete=autocomplete.characters,
        label=N_("Character"),
        on_form=N_("Which character this is for."),
    ),
    "who": option(
        "Names, with commas between. Leave empty for everyone in the scene (players: your own characters).",
        autocomplete=autocomplete.character_lists,
        label=N_("Who"),
        on_form=N_("Leave empty for everyone."),
    ),
    "reason": option("What happened, in a few words for the card and the log.", label=N_("Reason")),
    "rolled": option("Using real dice? Type what each die showed, in order, such as: 14 3", label=N_("Real dice")),
    "secret": option("Show the dice and the outcome only to you, and to GMs in the log.", label=N_("Secret")),
    "blind": option("Players press Roll, but only GMs learn the result, until you reveal it.", label=N_("Blind")),
    "player": option("GM only: the player who gets this character. Leave empty for yourself."),
    "notes": option("Your own notes, which only GMs see.", label=N_("Notes")),
    "read_aloud": option("Text for the players, shown when it appears.", label=N_("Read aloud")),
    "hidden": option("Hide its name from the players.", label=N_("Hidden")),
    "image": option("An https link to its picture, shown when it appears. `none` removes it.", label=N_("Picture")),
    "modifier": option("A bonus such as 2, or a penalty such as -2.", label=N_("Modifier")),
    "amount": option(label=N_("Amount")),
    "name": option(label=N_("Name")),
    "lost": option(label=N_("Lost")),
    "text": option(label=N_("Text")),
}
"""The options that many commands share. An option of such a name has whatever it does not give itself."""
DESCRIPTIONS = {name: common.description for name, common in COMMON.items() if common.description}


def with_common(own: CommandOption) -> CommandOption:
    return own.described_by(COMMON[own.name]) if own.name in COMMON else own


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
