"""Running a slash command from a button or a form, so that the screens need no logic of their own."""

from collections.abc import Mapping, Sequence
from typing import Any

from discord import AppCommandOptionType, app_commands
from msgspec import inspect

from cogs.core.request.campaign_context import CampaignContext
from cogs.core.request.context import Context
from cogs.core.request.decorators import Command
from cogs.core.request.options import AUTOCOMPLETES, CommandOption
from cogs.core.ui.i18n import N_, _, translate
from cogs.core.ui.markdown import plain_text
from cogs.core.ui.modal import MOST_CHOICES, SelectField, TextField
from rules.parsing.fields import Field
from rules.refusal import Refusal

LABELS = {
    "amount": N_("Amount"),
    "character": N_("Character"),
    "entry": N_("What to take back"),
    "gms-only": N_("For GMs only"),
    "hidden": N_("Hidden"),
    "lost": N_("Lost"),
    "modifier": N_("Modifier"),
    "name": N_("Name"),
    "nights": N_("Nights"),
    "notes": N_("Notes"),
    "number": N_("Call"),
    "read-aloud": N_("Read aloud"),
    "reason": N_("Reason"),
    "rolled": N_("Real dice"),
    "secret": N_("Secret"),
    "text": N_("Text"),
    "until-scene-ends": N_("Until the scene ends"),
    "who": N_("Who"),
    "within": N_("Time to roll"),
}


async def invoke(ctx: Context, command: Command, values: Mapping[str, object]) -> None:
    """Run a command's handler as if it had been typed with these options."""
    ctx.action = f"/{command.qualified_name}"
    defaults = {option.name: option.default for option in _options(command).values() if not option.required}
    bound = [command.binding] if command.binding else []
    await command.extras["handler"](*bound, ctx, **defaults | dict(values))


async def form_fields(
    ctx: Context,
    campaign_ctx: CampaignContext,
    command: Command,
    names: Sequence[str],
    *,
    menus: Sequence[str] = (),
    required: Sequence[str] = (),
    values: Mapping[str, object] = {},
) -> list[TextField | SelectField]:
    """Make a form's field for each of these options, filled in with any `values`."""
    fields: list[TextField | SelectField] = []
    for parameter in _parameters(command, names):
        name, shown = parameter.name, parameter.display_name
        label = _(LABELS[shown]) if shown in LABELS else plain_text(campaign_ctx.renderer.term(shown))
        value = "" if values.get(name) is None else str(values[name])
        common: dict[str, Any] = {
            "value": value,
            "required": parameter.required or name in required,
            "description": translate(parameter.description),
        }
        choices = await _choices(ctx, _options(command)[name], parameter, closed=name in menus)
        if choices is None:
            longest = parameter.max_value if parameter.type is AppCommandOptionType.string else None
            fields.append(TextField(name, label, longest=int(longest or 200), **common))
        elif choices:
            if name == "character":  # only a GM's forms ask, and a GM seldom has an active one
                common |= {"required": True, "description": ""}
            elif name == "who":  # how to type names is no help in a menu
                common["description"] = "" if name in required else _when_left_out(parameter)
            if len(choices) >= MOST_CHOICES and not parameter.choices:
                common["description"] = _(
                    "A menu holds only {limit}. Type /{command} for any other.",
                    limit=MOST_CHOICES,
                    command=command.qualified_name,
                )
            fields.append(SelectField(name, label, choices, many=name == "who", **common))
        elif common["required"]:
            raise Refusal("There is nothing to choose for “{field}” just now.", field=label)
    return fields


def form_values(command: Command, form: Mapping[str, str]) -> dict[str, object]:
    """Read a submitted form as the command's options, and hold each to the bounds that Discord would."""
    values: dict[str, object] = {}
    for parameter in _parameters(command, list(form)):
        text = form[parameter.name].strip()
        if text:
            values[parameter.name] = _parse(parameter, text)
        elif parameter.required:
            raise Refusal("Fill in `{option}`, which cannot be left out.", option=parameter.display_name)
    return values


def _when_left_out(parameter: app_commands.Parameter) -> str:
    """Return the last sentence of an option's description, if it tells what leaving the option out means."""
    tells = "left out" in parameter.description.rpartition(". ")[2]
    return translate(parameter.description).rpartition(". ")[2] if tells else ""


def _options(command: Command) -> dict[str, CommandOption]:
    return {option.name: option for option in command.extras["options"]}


def _parameters(command: Command, names: Sequence[str]) -> list[app_commands.Parameter]:
    parameters = {parameter.name: parameter for parameter in command.parameters}
    return [parameters[name] for name in names if name in parameters]


async def _choices(
    ctx: Context, option: CommandOption, parameter: app_commands.Parameter, *, closed: bool
) -> dict[str, str] | None:
    """Return the label of each value that an option can take, or None if it takes any text."""
    if parameter.choices:
        return {str(choice.value): translate(choice.name) for choice in parameter.choices}
    if parameter.type is AppCommandOptionType.boolean:
        return {"True": _("Yes"), "False": _("No")}
    suggest = option.autocomplete or AUTOCOMPLETES.get(option.name)
    if suggest and (closed or option.annotation in (str, str | None)):
        pairs = ((found, found) if isinstance(found, str) else found for found in await suggest(ctx, ""))
        return {value: label for label, value in pairs if len(value) <= 100}
    return None


def _parse(parameter: app_commands.Parameter, text: str) -> object:
    kind: inspect.Type = inspect.StrType()
    if chosen := [choice.value for choice in parameter.choices if str(choice.value) == text]:
        return chosen[0]
    if parameter.choices:
        raise Refusal("That form is outdated. Open it again.")
    if parameter.type is AppCommandOptionType.boolean:
        kind = inspect.BoolType()
    elif parameter.type is AppCommandOptionType.integer:
        kind = inspect.IntType(ge=int(parameter.min_value or 0), le=int(parameter.max_value or 0))
    return Field(parameter.display_name, parameter.name, kind, parameter.required, None, "").parse(text)
