"""Running a slash command from a button or a form, so that the screens need no logic of their own."""

from collections.abc import Mapping, Sequence

from discord import AppCommandOptionType, app_commands
from msgspec import inspect

from cogs.core.request.autocomplete import labelled
from cogs.core.request.context import CampaignContext, Context
from cogs.core.request.decorators import Command, declaration_of
from cogs.core.request.options import CommandOption
from cogs.core.ui.i18n import _, translate
from cogs.core.ui.markdown import plain_text
from cogs.core.ui.modal import MOST_CHOICES, SelectField, TextField
from rules.parsing.fields import Field
from rules.refusal import Refusal


async def invoke(ctx: Context, command: Command, values: Mapping[str, object]) -> None:
    """Run a command's handler as if it had been typed with these options."""
    ctx.action = f"/{command.qualified_name}"
    declared = declaration_of(command)
    defaults = {option.name: option.default for option in declared.options if not option.required}
    bound = [command.binding] if command.binding else []
    await declared.handler(*bound, ctx, **defaults | dict(values))


async def form_fields(
    ctx: Context,
    campaign_ctx: CampaignContext,
    command: Command,
    names: Sequence[str],
    *,
    required: Sequence[str] = (),
    values: Mapping[str, object] = {},
) -> list[TextField | SelectField]:
    """Make a form's field for each of these options, filled in with any `values`. An empty menu is left out."""
    options = {option.name: option for option in declaration_of(command).options}
    fields: list[TextField | SelectField] = []
    for parameter in _parameters(command, names):
        name, option = parameter.name, options[parameter.name]
        label = translate(option.label) or plain_text(campaign_ctx.renderer.term(parameter.display_name))
        value = "" if values.get(name) is None else str(values[name])
        # Only a GM's forms ask for a character, and a GM seldom has an active one.
        needed = option.required or name in required or name == "character"
        description = "" if needed and name == "who" else translate(option.on_form or option.description)
        choices = await _choices(ctx, option)
        if choices is None:
            longest = parameter.max_value if parameter.type is AppCommandOptionType.string else None
            fields.append(TextField(name, label, "", value, needed, int(longest or 200), description))
        elif choices:
            if len(choices) >= MOST_CHOICES and not option.choices:
                description = _(
                    "This menu can only list {limit}. For the others, type /{command}.",
                    limit=MOST_CHOICES,
                    command=command.qualified_name,
                )
            if needed and len(choices) == 1:
                value = next(iter(choices))
            fields.append(SelectField(name, label, choices, value, needed, name == "who", description))
        elif needed:
            raise Refusal("There is nothing to choose for “{field}” just now.", field=label)
    return fields


def only_answer(fields: Sequence[TextField | SelectField]) -> dict[str, str] | None:
    """Return a form filled in, if there is just one way to do that. Such a form is not worth opening."""
    answer = {}
    for field in fields:
        # An optional menu could also be left empty, but for `who` that means the same one character.
        if not isinstance(field, SelectField) or len(field.choices) > 1 or not (field.required or field.many):
            return None
        (answer[field.key],) = field.choices
    return answer


def form_values(command: Command, form: Mapping[str, str]) -> dict[str, object]:
    """Read a submitted form as the command's options, and hold each to the bounds that Discord would."""
    values: dict[str, object] = {}
    for parameter in _parameters(command, list(form)):
        text = form[parameter.name].strip()
        if text:
            values[parameter.name] = _parse(parameter, text)
        elif parameter.required:
            raise Refusal("Please fill in `{option}`. It is required.", option=parameter.display_name)
    return values


def _parameters(command: Command, names: Sequence[str]) -> list[app_commands.Parameter]:
    parameters = {parameter.name: parameter for parameter in command.parameters}
    return [parameters[name] for name in names if name in parameters]


async def _choices(ctx: Context, option: CommandOption) -> dict[str, str] | None:
    """Return the label of each value that an option can take, or None if it takes any text.

    Plain `str` with an autocomplete names something that exists. A `Name` may be a new one, so it is typed.
    """
    if option.choices:
        return {str(value): translate(label) for value, label in option.choices.items()}
    if option.annotation is bool:
        return {"True": _("Yes"), "False": _("No")}
    if option.autocomplete and option.annotation is str:
        return {value: label for label, value in labelled(await option.autocomplete(ctx, ""))}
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
