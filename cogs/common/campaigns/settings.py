"""The card and the autocomplete of /campaign settings."""

from zlib import crc32

from cogs.core.request import autocomplete
from cogs.core.request.context import CampaignContext, Context
from cogs.core.ui.card import Card, Menu, Option, Panel, control_id
from cogs.core.ui.i18n import _, languages, or_list, translate
from cogs.core.ui.markdown import bold, escape
from rules.actions.campaigns import find_setting
from rules.model.campaign import Campaign
from rules.parsing.fields import Field, fields_of, shown
from rules.parsing.names import normalize
from rules.refusal import AnyOf, Refusal


def settings_of(campaign: Campaign) -> dict[int, Field]:
    """Return a campaign's settings by their numbers in the menu, which stay the same when a setting is added."""
    return {crc32(field.name.encode()): field for field in fields_of(campaign.ruleset.setting_fields)}


def read_value(campaign: Campaign, setting: str, typed: str) -> str:
    """Return a value as the setting stores it. A language is typed as its code or its name."""
    if find_setting(campaign, setting).name != "language" or normalize(typed) == "default":
        return typed
    for code, language in languages().items():
        names = (code, language.locale.get_language_name(), language.locale.get_language_name("en"))
        if normalize(typed).replace("_", "-") in {code[:2], *(normalize(name or code) for name in names)}:
            return code
    raise Refusal("The language can be {choices}.", choices=AnyOf(languages()))


def suggest_names(campaign_ctx: CampaignContext) -> list[autocomplete.Suggestion]:
    return [
        autocomplete.with_hint(field.name, translate(field.meaning))
        for field in settings_of(campaign_ctx.campaign).values()
    ]


async def suggest_values(ctx: Context, typed: str) -> list[autocomplete.Suggestion]:
    named = str(autocomplete.remove_hint(ctx.interaction.namespace.setting or ""))
    field = find_setting((await ctx.campaign()).campaign, named)
    return autocomplete.matching([*(_choices(field) or [shown(field.default)]), "default"], typed)


def settings_card(campaign_ctx: CampaignContext, chosen: Field | None) -> Card:
    """Draw a short line for each setting, and explain the chosen one in a panel below."""
    campaign, colour = campaign_ctx.campaign, campaign_ctx.renderer.colour
    settings, values = settings_of(campaign), campaign.ruleset.unpack(campaign.settings)
    lines = [_line(field, getattr(values, field.attribute)) for field in settings.values()]
    lines += ["", _("To change one, a GM uses /campaign settings with its `setting` and `value` options.")]
    panels = [Panel(lines, _("Settings of {campaign}", campaign=escape(campaign.info.name)), colour)]
    if chosen:
        panels.append(Panel(_explanation(chosen), chosen.name, colour))
    options = [Option(field.name, number, field is chosen) for number, field in settings.items()]
    return Card(panels, [Menu(_("Explain a setting"), control_id("setting", campaign.id), options[:25])])


def _line(field: Field, value: object) -> str:
    values = {"setting": field.name, "value": bold(shown(value)), "default": escape(shown(field.default))}
    if value == field.default:
        return _("{setting}: {value}", **values)
    return _("{setting}: {value} (default: {default})", **values)


def _explanation(field: Field) -> list[str]:
    lines = [translate(field.meaning)]
    if choices := _choices(field):
        lines.append(_("It can be {choices}.", choices=or_list(map(bold, choices))))
    return [*lines, _("The default is {default}.", default=bold(shown(field.default)))]


def _choices(field: Field) -> tuple[str, ...]:
    return tuple(languages()) if field.name == "language" else field.choices
