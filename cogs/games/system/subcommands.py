"""A system's subcommands as data, each with its options and its entries on /gm and /sheet."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from discord import app_commands
from msgspec import Struct
from msgspec.structs import replace

from cogs.core.request import autocomplete
from cogs.core.request.context import CampaignContext
from cogs.core.request.menus import MenuEntry, Place, in_play
from cogs.core.request.options import DESCRIPTIONS, CommandOption, Modifier, Name, Note, Reason, User, option_for
from cogs.core.ui.i18n import N_
from cogs.core.ui.modal import MOST_FIELDS
from rules.actions.bestiary import CommonOptions
from rules.games.system import edits, veterans
from rules.games.system.definition import CheckRules, Definition, Parameter
from rules.games.system.ruleset import System
from rules.model.campaign import Campaign, Character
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
    menus: Sequence[MenuEntry] = ()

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
    found = {
        "create": _create(system, lean=lean),
        "edit": _edit(system),
        "check": _check(rules),
        "call": _call(rules, lean=lean),
        "prepare": _prepare(rules, lean=lean),
        **{key: _action(rules, action) for key, action in rules.actions.items()},
        **{key: _reaction(rules, key) for key in rules.reactions},
    }
    return {key.replace("_", "-"): replace(sub, options=required_first(sub.options)) for key, sub in found.items()}


def _create(system: System, *, lean: bool) -> Subcommand:
    options = [CommandOption("name", Name, N_("The character's name."), required=True), *_stat_options(system)]
    if not lean:
        options += _current_options(system.shown)[: ENTRIES - 1 - len(options)]
    return Subcommand(N_("Make a character."), [*options, CommandOption("player", User)])


def _edit(system: System) -> Subcommand:
    rules = system.shown
    stats = [replace(option, required=False, default=None) for option in _stat_options(system)]
    options = [_CHARACTER, *stats, *_track_options(rules).values(), *_list_options(rules)]
    if rules.conditions or rules.tables or rules.named_lists:
        options += [
            CommandOption("add", str, N_("GM: a condition or a table result to give them."), autocomplete=_addable),
            CommandOption(
                "remove", str, N_("GM: a condition, table result or waiting choice to remove."), autocomplete=_removable
            ),
        ]
    options.append(CommandOption("lost", bool, N_("GM: whether the character is out of play for good.")))

    menus = [MenuEntry(Place.SHEET, each.name, key) for key, each in rules.named_lists.items()]
    if rules.stats:
        menus.append(MenuEntry(Place.SHEET, "Change a stat", " ".join(list(rules.stats)[:MOST_FIELDS])))
    if rules.tracks:
        menus.append(MenuEntry(Place.CHARACTERS, "Set a number", " ".join(["character", *rules.tracks][:MOST_FIELDS])))
    if rules.conditions or rules.tables:
        menus.append(MenuEntry(Place.CHARACTERS, "Give a condition", "character add", required="add"))
        menus.append(MenuEntry(Place.CHARACTERS, "Remove a condition", "character remove", offered=_has_conditions))
    return Subcommand(N_("Correct a character's sheet. This sets off no consequences."), options, menus)


def _check(rules: Definition) -> Subcommand:
    used = {key: rules.parameters[key] for check in rules.checks.values() for key in check.parameters}
    options = _options(rules.call_parameters | {key: each for key, each in used.items() if each.adjusts})
    if len(rules.callable_checks) > 1 or not _always_required(rules):  # it then tells a new roll from a waiting one
        options.insert(0, _kind_option(rules))
    if rules.remembers_threats:
        options.append(_CREATURE)
    menus = [
        MenuEntry(Place.SHEET, check.name, _fields(rules, check, [], "rolled"), {"kind": key}, in_play)
        for key, check in rules.callable_checks.items()
    ]
    options += [_CHARACTER, _REASON, _ROLLED, _SECRET]
    return Subcommand(N_("Make your waiting roll, or start a new one."), options, menus)


def _call(rules: Definition, *, lean: bool) -> Subcommand:
    required = _always_required(rules)
    options = [replace(option, required=option.name in required) for option in _asked_options(rules)]
    extra_fields = ["reason"]
    if rules.remembers_threats:
        options.append(_CREATURE)
        extra_fields.insert(0, "creature")
    options += [_WHO, _REASON, _SECRET]
    menus = [
        MenuEntry(Place.FRIGHTEN, check.name, _fields(rules, check, ["who"], *extra_fields), {"kind": key})
        for key, check in rules.callable_checks.items()
    ]
    if not lean and "blind" not in rules.parameters:
        first = menus[0]
        options.append(CommandOption("blind", bool, default=False))
        menus.append(MenuEntry(Place.FRIGHTEN, "Call a blind roll", first.fields, {**first.values, "blind": True}))
    return Subcommand(N_("GM: call for a check."), options, menus)


def _prepare(rules: Definition, *, lean: bool) -> Subcommand:
    options = [CommandOption("name", Name, N_("A creature, place or event."), required=True), *_asked_options(rules)]
    has_picture = not lean and "image" not in rules.parameters
    options += [option_for(f, optional=True) for f in fields_of(CommonOptions) if has_picture or f.name != "image"]
    return Subcommand(N_("GM: save a threat in the bestiary, to use later with /frighten."), options)


def _action(rules: Definition, action: CheckRules) -> Subcommand:
    own = _options({name: rules.parameters[name] for name in action.parameters})
    own = [replace(option, required=rules.parameters[option.name].required) for option in own]
    description = action.help or action.name
    menus = [MenuEntry(Place.CHARACTERS, action.name, _fields(rules, action, ["who"], "reason"))]
    if action.gm:
        description = f"GM: {description}"[:100]
    else:
        menus.append(MenuEntry(Place.SHEET, action.name, _fields(rules, action, [], "reason"), offered=in_play))
    return Subcommand(description, [*own, _WHO, _REASON, _ROLLED], menus)


def _reaction(rules: Definition, key: str) -> Subcommand:
    reaction, options = rules.reactions[key], [_CHARACTER, _ROLLED]
    if pick := reaction.pick:
        options.insert(0, CommandOption(pick, str, rules.lists[pick].name, autocomplete=_suggest_entries(pick)))
    entry = MenuEntry(
        Place.SHEET,
        reaction.name,
        f"{reaction.pick or ''} rolled",
        offered=lambda campaign, character: key in character.sheet.reactions,
    )
    return Subcommand(reaction.help or reaction.name, options, [entry])


def required_first(options: Iterable[CommandOption]) -> list[CommandOption]:
    return sorted(options, key=lambda option: not option.required)


def _always_required(rules: Definition) -> set[str]:
    """Return the parameters that no check can be called for without."""
    required = {key for key, parameter in rules.call_parameters.items() if parameter.required}
    return required.intersection(*(check.parameters for check in rules.callable_checks.values()))


def _kind_option(rules: Definition) -> CommandOption:
    choices = {key: check.name for key, check in rules.callable_checks.items()}
    return CommandOption("kind", str, N_("Which check."), choices=choices)


def _asked_options(rules: Definition) -> list[CommandOption]:
    """Return the options that say which check a GM asks for, and how hard it is."""
    options = _options(rules.call_parameters)
    return [_kind_option(rules), *options] if len(rules.callable_checks) > 1 else options


def _stat_options(system: System) -> list[CommandOption]:
    return [
        replace(option_for(field), description=stat.help or stat.name, choices=stat.choices)
        for field, stat in zip(fields_of(system.stats), system.shown.stats.values(), strict=True)
    ]


def _track_options(rules: Definition) -> dict[str, CommandOption]:
    return {key: CommandOption(key, Modifier, track.name) for key, track in rules.tracks.items()}


def _list_options(rules: Definition) -> list[CommandOption]:
    return [CommandOption(key, Note, each.help or each.name) for key, each in rules.named_lists.items()]


def _current_options(rules: Definition) -> list[CommandOption]:
    """Return the options for a veteran's values, those that are most often needed first."""
    tracks = _track_options(rules)
    options = [tracks.pop(key) for key, track in rules.tracks.items() if not track.quiet]
    options += _list_options(rules)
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


def _fields(rules: Definition, check: CheckRules, needed: list[str], *extra: str) -> str:
    """Choose a form's fields: the required parameters first, and `extra` only if there is room."""
    own = sorted(check.parameters, key=lambda key: not rules.parameters[key].required)
    fields = [*own[: MOST_FIELDS - len(needed)], *needed, *extra]
    return " ".join(fields[:MOST_FIELDS])


def _has_conditions(campaign: Campaign, character: Character) -> bool:
    return bool(character.sheet.held or character.sheet.choices or character.sheet.entries)
