"""Drawing the bestiary, and one threat in it."""

from typing import Any

from msgspec.structs import replace

from cogs.core.request.campaign_context import CampaignContext
from cogs.core.ui.card import Button, Card, Control, Menu, Option, control_id, text_card
from cogs.core.ui.i18n import _
from cogs.core.ui.markdown import bold, escape
from cogs.core.ui.modal import MOST_CHOICES, MOST_FIELDS
from cogs.core.ui.renderer import Renderer
from rules.model.campaign import Campaign, Threat
from rules.parsing.fields import fields_of
from rules.parsing.names import normalize, truncate

TEXT_OPTIONS = ("read_aloud", "notes", "hidden")


def unpacked(campaign: Campaign, threat: Threat) -> Threat:
    """Return a threat whose options have a field each, as everything below needs."""
    return replace(threat, options=campaign.ruleset.unpack(threat.options))


def editable(threat: Threat) -> list[tuple[str, ...]]:
    """Group the options of `prepare` into forms: the texts first, and then the game's own."""
    own = threat.options.__struct_fields__
    return [TEXT_OPTIONS, *(own[start : start + MOST_FIELDS] for start in range(0, len(own), MOST_FIELDS))]


def describe(renderer: Renderer, threat: Threat) -> str:
    """List a threat's options that are set, as plain text."""
    kind: Any = type(threat.options)
    values = ((field, getattr(threat.options, field.attribute)) for field in fields_of(kind))
    parts = [_option_text(renderer, field.name, value) for field, value in values if value != field.default]
    return " · ".join([*parts, *[_("hidden")] * threat.keep_hidden])


def _option_text(renderer: Renderer, name: str, value: object) -> str:
    """Write an option and its value, unless the game has one term for the pair, under a key such as `level=2`."""
    if (pair := f"{name}={value}") in renderer.terms:
        return renderer.term(pair)
    return renderer.term(name) if value is True else f"{renderer.term(name)} {renderer.term(str(value))}"


def list_card(campaign_ctx: CampaignContext, page: int) -> Card:
    campaign, renderer = campaign_ctx.campaign, campaign_ctx.renderer
    threats = sorted(campaign.threats.values(), key=lambda threat: normalize(threat.name))
    page = min(page, max(0, len(threats) - 1) // MOST_CHOICES)
    shown = [unpacked(campaign, threat) for threat in threats[page * MOST_CHOICES :][:MOST_CHOICES]]
    lines = [
        f"{bold(threat.name)} · {truncate(describe(renderer, threat), 80)}".removesuffix(" · ") for threat in shown
    ]
    controls: list[Control] = []
    if page:
        controls.append(Button(_("Previous"), control_id("bestiary", campaign.id, page - 1)))
    if threats[(page + 1) * MOST_CHOICES :]:
        controls.append(Button(_("Next"), control_id("bestiary", campaign.id, page + 1)))
    if shown:
        options = [Option(threat.name, threat.id) for threat in shown]
        controls.append(Menu(_("Open a threat…"), control_id("threat", campaign.id), options))
    advice = _(
        "Add one with /{game} prepare, or many by giving /bestiary a spreadsheet with the same columns. Players learn "
        "nothing of them.",
        game=campaign.ruleset.key,
    )
    return text_card(
        *lines or [_("Nothing is prepared yet.")],
        "",
        advice,
        title=_("Bestiary"),
        colour=renderer.colour,
        controls=controls,
    )


def threat_card(campaign_ctx: CampaignContext, threat: Threat) -> Card:
    def button(label: str, name: str, *numbers: int, primary: bool = False, danger: bool = False) -> Button:
        return Button(label, control_id(name, campaign_ctx.campaign.id, *numbers), primary, danger)

    lines = [describe(campaign_ctx.renderer, threat)]
    if threat.read_aloud:
        lines += ["", _("**Read aloud**"), f"> *{escape(threat.read_aloud)}*"]
    if threat.notes:
        lines += ["", _("**Your notes**"), escape(threat.notes)]
    labels = [_("Edit text"), _("Edit options"), _("More options")]
    controls = [
        button(_("Unleash"), "frighten", threat.id, primary=True),
        *(button(labels[min(part, 2)], "threat-edit", threat.id, part) for part in range(len(editable(threat)))),
        button(_("Remove"), "threat-remove", threat.id, danger=True),
        button(_("Back"), "bestiary", 0),
    ]
    return text_card(*lines, title=escape(threat.name), colour=campaign_ctx.renderer.colour, controls=controls)
