"""A system's subcommands and their options, as data."""

from collections.abc import Iterable, Mapping
from typing import Any

from discord import app_commands
from msgspec import Struct
from msgspec.structs import replace

from cogs.core.request import autocomplete
from cogs.core.request.context import CampaignContext
from cogs.core.request.options import DESCRIPTIONS, CommandOption, Name, Note, Reason, User, option_for
from cogs.core.ui.i18n import N_
from rules.games.system import edits, veterans
from rules.games.system.definition import Parameter
from rules.games.system.ruleset import System
from rules.limits import NUMBER
from rules.parsing.fields import fields_of

ENTRIES = 25
"""How many subcommands a command can have, and how many options each of them."""

_Range: Any = app_commands.Range
_CHARACTER, _WHO = CommandOption("character", str), CommandOption("who", str)
_REASON, _ROLLED = CommandOption("reason", Reason), CommandOption("rolled", str)
_CREATURE = CommandOption(
    "creature", Name, N_("The creature's name, so that the bot can keep count for each creature.")
)
_SECRET = CommandOption("secret", bool, default=False)


class Subcommand(Struct, frozen=True):
    description: str
    options: list[CommandOption]

    @property
    def size(self) -> int:
        """How many characters Discord counts for it."""
        texts = [text for o in self.options for text in (o.name, o.description or DESCRIPTIONS[o.name])]
        texts += [f"{value}{label}" for option in self.options for value, label in option.choices.items()]
        return len(self.description) + sum(map(len, texts))


def subcommands(system: System, *, lean: bool = False) -> dict[str, Subcommand]:
    """Return each subcommand by name. An action's name is its key, with hyphens.

    `lean` is for a file that fills its command. It has no blind calls, and leaves a veteran's values and a
    threat's picture to spreadsheets.
    """
    rules = system.shown
    stats = [
        replace(option_for(field), description=stat.help or stat.name, choices=stat.choices)
        for field, stat in zip(fields_of(system.stats), rules.stats.values(), strict=True)
    ]
    lists = _list_options(system)
    creature = [_CREATURE] if rules.remembers_threats else []
    checks, asked = rules.callable_checks, _options(rules.call_parameters)
    kind = CommandOption("kind", str, N_("Which check."), choices={key: check.name for key, check in checks.items()})
    kinds = [kind] * (len(checks) > 1)
    always = {key for key, p in rules.call_parameters.items() if all(key in c.parameters for c in checks.values())}
    needed = {key for key in always if rules.parameters[key].required}
    adjusting = {key: rules.parameters[key] for c in rules.checks.values() for key in c.parameters}
    rolling = _options(rules.call_parameters | {key: p for key, p in adjusting.items() if p.adjusts})
    tracks = [CommandOption(key, _Range[int, -NUMBER, NUMBER], track.name) for key, track in rules.tracks.items()]
    changes = [
        CommandOption("add", str, N_("GM: a condition or a table result to give them."), autocomplete=_addable),
        CommandOption(
            "remove", str, N_("GM: a condition, table result or waiting choice to remove."), autocomplete=_removable
        ),
    ]
    check_kinds = kinds if needed else kinds or [kind]
    blind = [] if lean or "blind" in rules.parameters else [CommandOption("blind", bool, default=False)]
    found = {
        "create": Subcommand(
            N_("Make a character."),
            [
                CommandOption("name", Name, N_("The character's name."), required=True),
                *stats,
                *([] if lean else _current_options(system)[: ENTRIES - 2 - len(stats)]),
                CommandOption("player", User),
            ],
        ),
        "edit": Subcommand(
            N_("Correct a character's sheet. This sets off no consequences."),
            [
                _CHARACTER,
                *(replace(option, required=False, default=None) for option in stats),
                *tracks,
                *lists,
                *(changes if rules.conditions or rules.tables or lists else ()),
                CommandOption("lost", bool, N_("GM: whether the character is out of play for good.")),
            ],
        ),
        "check": Subcommand(
            N_("Make your waiting roll, or start a new one."),
            [*check_kinds, *rolling, *creature, _CHARACTER, _REASON, _ROLLED, _SECRET],
        ),
        "call": Subcommand(
            N_("GM: call for a check."),
            [
                *kinds,
                *(replace(o, required=o.name in needed) for o in asked),
                *creature,
                _WHO,
                _REASON,
                _SECRET,
                *blind,
            ],
        ),
        "prepare": Subcommand(
            N_("GM: save a threat in the bestiary, to use later with /frighten."),
            [
                CommandOption("name", Name, N_("A creature, place or event."), required=True),
                *kinds,
                *asked,
                *(CommandOption("read_aloud", Note), CommandOption("notes", Note), CommandOption("hidden", bool)),
                *([] if lean or "image" in rules.parameters else [CommandOption("image", Note)]),
            ],
        ),
    }
    for key, action in rules.actions.items():
        own = _options({name: rules.parameters[name] for name in action.parameters})
        own = [replace(option, required=rules.parameters[option.name].required) for option in own]
        description = f"GM: {action.help or action.name}"[:100] if action.gm else action.help or action.name
        found[key.replace("_", "-")] = Subcommand(description, [*own, _WHO, _REASON, _ROLLED])
    for key, reaction in rules.reactions.items():
        own = []
        if pick := reaction.pick:
            own.append(CommandOption(pick, str, rules.lists[pick].name, autocomplete=_suggest_entries(pick)))
        found[key.replace("_", "-")] = Subcommand(reaction.help or reaction.name, [*own, _CHARACTER, _ROLLED])
    return {name: replace(sub, options=required_first(sub.options)) for name, sub in found.items()}


def required_first(options: Iterable[CommandOption]) -> list[CommandOption]:
    return sorted(options, key=lambda option: not option.required)


def _list_options(system: System) -> list[CommandOption]:
    return [CommandOption(key, Note, each.help or each.name) for key, each in system.shown.named_lists.items()]


def _current_options(system: System) -> list[CommandOption]:
    """Return the options for a veteran's values, those that are most often needed first."""
    rules = system.shown
    tracks = {key: CommandOption(key, _Range[int, -NUMBER, NUMBER], track.name) for key, track in rules.tracks.items()}
    options = [tracks.pop(key) for key, track in rules.tracks.items() if not track.quiet]
    options += _list_options(system)
    if veterans.has_conditions_column(rules):
        description = N_("Conditions that they already have, such as a disorder, with commas between.")
        options.append(CommandOption(veterans.CONDITIONS, Note, description))
    return [*options, *tracks.values()]


def _options(parameters: Mapping[str, Parameter]) -> list[CommandOption]:
    options = []
    for key, parameter in parameters.items():
        option = CommandOption(key, Reason, parameter.help or parameter.name)
        if parameter.type == "number":
            option = replace(option, annotation=_Range[int, parameter.min, parameter.max])
        elif parameter.type == "flag":
            option = replace(option, annotation=bool)
        elif parameter.type == "choice":
            option = replace(option, annotation=str, choices=parameter.choices)
        elif parameter.usual:
            option = replace(option, autocomplete=_suggest_usual(key))
        options.append(option)
    return options


def _suggest_usual(key: str) -> autocomplete.Suggest:
    def usual(campaign_ctx: CampaignContext) -> list[str]:
        system = campaign_ctx.campaign.ruleset
        parameter = system.definition.parameters.get(key) if isinstance(system, System) else None
        return list(map(str, parameter.usual)) if parameter else []

    return autocomplete.from_campaign(usual)


def _suggest_entries(key: str) -> autocomplete.Suggest:
    def entries(campaign_ctx: CampaignContext) -> list[str]:
        sheets = (character.sheet for character in campaign_ctx.playable_characters)
        found = (entry for sheet in sheets if getattr(sheet, "reactions", ()) for entry in sheet.entries)
        return list(dict.fromkeys(entry.name for entry in found if entry.key == key))

    return autocomplete.from_campaign(entries)


@autocomplete.from_campaign
def _addable(campaign_ctx: CampaignContext) -> list[str]:
    system = campaign_ctx.campaign.ruleset
    return [found.name for found in edits.afflictions(system.definition)] if isinstance(system, System) else []


@autocomplete.from_campaign
def _removable(campaign_ctx: CampaignContext) -> list[str]:
    system, settings = campaign_ctx.campaign.ruleset, campaign_ctx.campaign.settings
    if not isinstance(system, System):
        return []
    sheets = (system.values(character.sheet, settings) for character in campaign_ctx.playable_characters)
    return list(dict.fromkeys(found.name for values in sheets for found in edits.removable(values)))
