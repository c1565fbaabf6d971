"""How Unbound reads on a card: the headings of its checks, and its own buttons."""

from collections.abc import Sequence
from typing import assert_never

from cogs.core.ui.card import Button, control_id
from cogs.core.ui.i18n import N_, _, and_list
from cogs.core.ui.markdown import bold, escape, signed
from cogs.core.ui.renderer import Decision, DieLabel, Heading, Renderer
from cogs.games.unbound.event_text import render_events
from cogs.games.unbound.help import topics
from cogs.games.unbound.recap import UnboundRecap
from cogs.games.unbound.sheet_text import sheet_lines, status
from cogs.games.unbound.terms import NAMES, least_face, name_of
from rules.games.unbound import checks
from rules.games.unbound.afflictions.trauma import can_accept
from rules.games.unbound.checks import AnyCheck
from rules.games.unbound.events import MindSaveFailed, TraumaProposed, TriggerFired
from rules.games.unbound.sheet import RuleContext, Sheet
from rules.model.campaign import Campaign, Character
from rules.model.events import Audience
from rules.model.journal import Fact
from rules.model.secrets import HiddenText


class UnboundRenderer(Renderer):
    colour = 0x3E7C97
    more_label = N_("Trauma or Insanity")
    terms = NAMES
    topics = staticmethod(topics)
    render_events = staticmethod(render_events)

    def recap_text(self) -> UnboundRecap:
        return UnboundRecap()

    def heading(self, asked: Sequence[AnyCheck]) -> Heading:
        """Name the last check of each kind. A Mind Save that follows another check does not rename the card."""
        latest = {type(check): check for check in asked if not isinstance(check, checks.MindSave)}
        headings = [_heading(check) for check in latest.values() or asked[-1:]]
        text = [_("You need your number or more on a d20.")]
        why = [_("To pass, the d20 plus your bonuses must reach the DC. A natural 1 or 20 is nothing special.")]
        for heading in headings:
            text.append(heading.text)
            why += [heading.text, heading.why]
        title = and_list(heading.title for heading in headings)
        return Heading(title, " ".join(filter(None, text)), why=" ".join(filter(None, why)))

    def needs(self, sheet: Sheet, context: RuleContext, check: AnyCheck) -> str:
        face = least_face(checks.roll_for(sheet, context.settings, check))
        if isinstance(check, checks.MindSave):
            return _("at 0 Health, needs {face} or more on a Mind Save", face=face)
        if isinstance(check, checks.ReturnCheck):
            return _("needs {face} or more to regain control", face=face)
        return _("needs {face} or more", face=face)

    def status(self, sheet: Sheet, context: RuleContext) -> str:
        return status(sheet, context.settings)

    def conditions(self, sheet: Sheet, context: RuleContext) -> list[str]:
        return [*map(name_of, sheet.felt), *(escape(trauma.name) for trauma in sheet.traumas)]

    def sheet(self, sheet: Sheet, context: RuleContext, reader: Audience) -> list[str]:
        return sheet_lines(sheet, context.settings, reader)

    def term(self, key: str) -> str:
        match key.split(":"):
            case ["dc", dc]:
                return _("DC {dc}", dc=dc)
            case ["urge", emotion]:
                return _("Urge of {emotion}", emotion=name_of(emotion))
            case ["manic", emotion]:
                return _("manic with {emotion}", emotion=name_of(emotion))
        return super().term(key)

    def die_label(self, role: str, sides: int) -> DieLabel:
        if role == "coin":
            return DieLabel(_("coin"), _("Only if the d20 fails: 1 for the first emotion, 2 for the second"))
        if role == "second":
            return DieLabel(_("second d20"), _("Only if the first d20 passes"))
        return super().die_label(role, sides)

    def controls(self, campaign: Campaign, channel: int | None, card: int, facts: Sequence[Fact]) -> list[Button]:
        """A player answers a proposal, and a GM takes up what a failed Mind Save or an extreme Trigger offers."""
        buttons: list[Button] = []
        offered: dict[int, str] = {}
        for fact in facts:
            character, event = campaign.characters.get(fact.character or 0), fact.event
            if character is None:
                continue
            if isinstance(event, TraumaProposed) and any(p.id == event.id for p in character.sheet.proposals):
                buttons += _answers(campaign, character, channel, event.id, _("Accept"), _("Decline"))
            elif _is_open_offer(event, character.sheet) and not campaign.is_paused(character, channel):
                offered[character.id] = character.name
        for character_id, name in offered.items():
            label = _("Trauma or Insanity") if len(offered) == 1 else _("Choose for {name}", name=name)
            buttons.append(Button(label, control_id("unbound-offer", campaign.id, character_id)))
        return buttons

    def decisions(self, campaign: Campaign, character: Character) -> list[Decision]:
        decisions = []
        for proposal in character.sheet.proposals:
            name = proposal.trauma.name
            labels = (_("Accept {trauma}", trauma=name), _("Decline {trauma}", trauma=name))
            buttons = _answers(campaign, character, None, proposal.id, *labels)
            decisions.append(Decision(_("has a Trauma to accept or decline"), proposal.id, buttons))
        if character.sheet.offer_open:
            label = _("Choose for {name}", name=character.name)
            choose = Button(label, control_id("unbound-offer", campaign.id, character.id))
            buttons = [] if campaign.is_paused(character, None) else [choose]
            decisions.append(Decision(_("waiting for the GM to choose Trauma or Insanity"), 0, buttons, for_gm=True))
        return decisions


def _is_open_offer(event: object, sheet: Sheet) -> bool:
    """Whether an event offered the GM a choice that still waits."""
    if isinstance(event, MindSaveFailed) or (isinstance(event, TriggerFired) and event.extreme):
        return event.offer == sheet.offers and sheet.offer_open
    return False


def _answers(
    campaign: Campaign, character: Character, channel: int | None, proposal: int, accept: str, decline: str
) -> list[Button]:
    numbers = (campaign.id, character.id, proposal)
    buttons = [Button(decline, control_id("unbound-decline", *numbers), character=character.id)]
    if can_accept(character.sheet) and not campaign.is_paused(character, channel):
        buttons.insert(0, Button(accept, control_id("unbound-accept", *numbers), primary=True, character=character.id))
    return buttons


def _heading(check: AnyCheck) -> Heading:
    match check:
        case checks.ComposureCheck():
            return _composure_heading(check)
        case checks.UrgeCheck(emotion=emotion):
            why = _("Resisting an urge is a Composure check at DC 10 + the emotion's level.")
            title = _("Urge of {emotion}", emotion=name_of(emotion))
            return Heading(title, _("If you fail, you give in to the urge."), why=why)
        case checks.SuppressCheck():
            return Heading(_("Suppressing Fear · DC {dc}", dc=check.dc))
        case checks.TriggerCheck(trauma=trauma):
            return Heading(_("Trigger: {trauma}", trauma=escape(trauma)), _("If you fail, the Trigger goes off."))
        case checks.MindSave():
            return Heading(
                _("Mind Save"),
                _(
                    "You roll because you are at 0 Emotional Health. If you fail, the GM may give you a Trauma or "
                    "Insanity."
                ),
            )
        case checks.ManiaCheck(waking=waking):
            why = _(
                "A manic character who passes rolls again. A second pass ends the mania, and a failure swings it to "
                "the other emotion."
            )
            return Heading(_("Waking check") if waking else _("Mania check"), _("If you fail, you are manic."), why=why)
        case checks.PersonalityCheck():
            return Heading(_("Personality check"), _("If you fail, your other self takes over."))
        case checks.ReturnCheck():
            return Heading(_("Regaining control"))
    assert_never(check)


def _composure_heading(check: checks.ComposureCheck) -> Heading:
    title = _("Composure DC {dc}", dc=check.dc)
    if check.modifier:
        title += " · " + _("modifier {modifier}", modifier=signed(check.modifier))
    if isinstance(check.source, HiddenText):
        return Heading(title)
    if check.source:
        title = f"{escape(check.source)} · {title}"
    text, why = "", []
    if check.emotion:
        text = _("If you fail, your {emotion} rises by {steps}.", steps=check.steps, emotion=name_of(check.emotion))
    if check.against:
        why.append(_("Kinds of effect: {kinds}.", kinds=and_list(map(name_of, check.against))))
    if check.trauma:
        why.append(_("A failure restarts the count of quiet days that would heal {trauma}.", trauma=bold(check.trauma)))
    return Heading(title, text, why=" ".join(why))
