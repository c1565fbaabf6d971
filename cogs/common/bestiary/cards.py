"""Drawing the bestiary, and one threat in it."""

from collections.abc import Sequence

from cogs.core.request.context import CampaignContext
from cogs.core.ui.card import Button, Card, Control, Menu, Option, Panel, control_id, text_card
from cogs.core.ui.i18n import _
from cogs.core.ui.markdown import bold, escape
from cogs.core.ui.modal import MOST_CHOICES, MOST_FIELDS
from rules import limits
from rules.actions.bestiary import CommonOptions, options_in_use
from rules.model.campaign import Campaign, Threat
from rules.parsing.names import normalize, truncate


def editable(campaign: Campaign) -> list[tuple[str, ...]]:
    """Group the options of `prepare` into forms: the texts first, and then the game's own."""
    own = campaign.ruleset.threat_fields.__struct_fields__
    return [
        CommonOptions.__struct_fields__,
        *(own[start : start + MOST_FIELDS] for start in range(0, len(own), MOST_FIELDS)),
    ]


def describe(campaign_ctx: CampaignContext, threat: Threat) -> str:
    """List a threat's options that are in use."""
    return campaign_ctx.renderer.threat_options(options_in_use(campaign_ctx.campaign.ruleset, threat))


def list_card(campaign_ctx: CampaignContext, page: int) -> Card:
    campaign, renderer = campaign_ctx.campaign, campaign_ctx.renderer
    threats = sorted(campaign.threats.values(), key=lambda threat: normalize(threat.name))
    page = min(page, max(0, len(threats) - 1) // MOST_CHOICES)
    shown = threats[page * MOST_CHOICES :][:MOST_CHOICES]
    lines = [
        f"{bold(threat.name)} · {truncate(describe(campaign_ctx, threat), 80)}".removesuffix(" · ") for threat in shown
    ]
    controls: list[Control] = [Button(_("Add a threat"), control_id("threat-add", campaign.id), primary=True)]
    if page:
        controls.append(Button(_("Previous"), control_id("bestiary", campaign.id, page - 1)))
    if threats[(page + 1) * MOST_CHOICES :]:
        controls.append(Button(_("Next"), control_id("bestiary", campaign.id, page + 1)))
    if shown:
        options = [Option(threat.name, threat.id) for threat in shown]
        controls.append(Menu(_("Open a threat…"), control_id("threat", campaign.id), options))
    advice = _("Only GMs can see these. To add many at once, attach a spreadsheet to /bestiary.")
    return text_card(
        *lines or [_("No threats yet. Press **Add a threat** to prepare one.")],
        "",
        advice,
        title=_("Bestiary"),
        colour=renderer.colour,
        controls=controls,
    )


def threat_card(campaign_ctx: CampaignContext, threat: Threat) -> Card:
    def button(label: str, name: str, *numbers: int, primary: bool = False, danger: bool = False) -> Button:
        return Button(label, control_id(name, campaign_ctx.campaign.id, *numbers), primary, danger)

    lines = [describe(campaign_ctx, threat)]
    if threat.read_aloud:
        lines += ["", _("**Read aloud**"), f"> *{escape(threat.read_aloud)}*"]
    if threat.notes:
        lines += ["", _("**Your notes**"), escape(threat.notes)]
    parts = len(editable(campaign_ctx.campaign))
    labels = [_("Edit text"), _("Edit options"), _("More options")]
    controls: list[Control] = [
        button(_("Unleash"), "frighten", threat.id, primary=True),
        *(button(labels[min(part, 2)], "threat-edit", threat.id, part) for part in range(parts)),
        button(_("Remove"), "threat-remove", threat.id, danger=True),
        button(_("Back"), "bestiary", 0),
    ]
    return Card([Panel(lines, escape(threat.name), campaign_ctx.renderer.colour, image=threat.image)], controls)


def notes_panel(threats: Sequence[Threat], longest: int = limits.NOTE) -> Panel:
    """Draw the GM's own notes on some threats."""
    lines = [f"{bold(threat.name)}: {escape(truncate(threat.notes, longest))}" for threat in threats]
    return Panel(lines, _("Your notes"))
