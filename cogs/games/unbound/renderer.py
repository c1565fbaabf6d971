"""How Unbound reads on a card."""

from collections.abc import Sequence
from typing import assert_never

from cogs.core.ui.card import Button, Control, Menu, Option, control_id
from cogs.core.ui.markdown import bold, escape, signed
from cogs.core.ui.renderer import Decision, Heading, Line, Renderer
from cogs.games.unbound import event_text, terms
from cogs.games.unbound.sheet_text import sheet_lines, status
from rules.games.unbound import checks, events
from rules.games.unbound.checks import AnyCheck
from rules.games.unbound.sheet import RuleContext, Sheet
from rules.model.campaign import Campaign, Character
from rules.model.events import Audience
from rules.model.journal import Fact
from rules.parsing.names import listed

OPTIONS = 25


class UnboundRenderer(Renderer):
    colour = 0x3E7C97

    def render_event(self, event: events.UnboundEvent) -> Line:
        return event_text.tell(event)

    def heading(self, tests: Sequence[AnyCheck]) -> Heading:
        """A Mind Save that follows a check on the same card is what is left to explain."""
        headings = dict.fromkeys(map(_heading, tests))
        saves = [_heading(check) for check in tests if isinstance(check, checks.MindSave)]
        texts = [heading.text for heading in saves[:1] or headings if heading.text]
        return Heading(listed(dict.fromkeys(heading.title for heading in headings)), "\n".join(texts))

    def needs(self, sheet: Sheet, context: RuleContext, check: AnyCheck) -> str:
        if checks.is_suppressed(sheet, check):
            return "needs no die, as that source is suppressed"
        roll = checks.roll_for(sheet, context.settings, check)
        face = "cannot fail" if roll.needed <= 1 else "cannot pass" if roll.needed > 20 else f"needs {roll.needed}+"
        bonuses, dc = event_text.arithmetic(roll)
        return f"{face} against {dc}, with {bonuses}"

    def status(self, sheet: Sheet, context: RuleContext) -> str:
        return status(sheet, context.settings)

    def sheet(self, sheet: Sheet, context: RuleContext, reader: Audience) -> list[str]:
        return sheet_lines(sheet, context.settings, reader)

    def controls(self, campaign: Campaign, channel: int | None, card: int, facts: Sequence[Fact]) -> list[Control]:
        """A player answers a proposal, and a GM takes up what a failed Mind Save or an extreme Trigger offers."""
        controls: list[Control] = []
        struck: dict[int, str] = {}
        for fact in facts:
            character, event = campaign.characters.get(fact.character or 0), fact.event
            if character is None:
                continue
            if isinstance(event, events.TraumaProposed) and any(p.id == event.id for p in character.sheet.proposals):
                controls += _answers(campaign, character, event.id)
            elif isinstance(event, events.MindSaveFailed) or (isinstance(event, events.TriggerFired) and event.extreme):
                struck[character.id] = character.name
        if len(struck) == 1:
            controls.append(Button("Trauma or Insanity", control_id("unbound-offer", campaign.id, *struck)))
        elif struck:
            options = [Option(name, character) for character, name in struck.items()][:OPTIONS]
            controls.append(Menu("Trauma or Insanity for whom?", control_id("unbound-offer", campaign.id), options))
        return controls

    def decisions(self, campaign: Campaign, character: Character) -> list[Decision]:
        return [
            Decision("Trauma", p.id, _answers(campaign, character, p.id, p.trauma.name))
            for p in character.sheet.proposals
        ]


def _answers(campaign: Campaign, character: Character, proposal: int, name: str = "") -> list[Button]:
    numbers = (campaign.id, character.id, proposal)
    return [
        Button(f"Accept {name}".strip(), control_id("unbound-accept", *numbers), primary=True),
        Button("Decline", control_id("unbound-decline", *numbers)),
    ]


def _heading(check: AnyCheck) -> Heading:
    match check:
        case checks.ComposureCheck():
            return _composure_heading(check)
        case checks.UrgeCheck(emotion=emotion):
            return Heading(f"The urge of {emotion.title()}", f"A Composure check {terms.urge_in_general(emotion)}.")
        case checks.SuppressCheck():
            return Heading("Suppressing a Fear source")
        case checks.TriggerCheck(trauma=trauma):
            return Heading(f"Trigger: {escape(trauma)}", "A Composure check keeps it from firing.")
        case checks.MindSave():
            return Heading("Mind Save", "At 0 Emotional Health, a Mind Save holds off Trauma and Insanity.")
        case checks.ManiaCheck(waking=waking):
            return Heading(
                "Waking check" if waking else "Mania check",
                "A Composure check keeps a mania off, or begins to end one.",
            )
        case checks.PersonalityCheck():
            return Heading("Personality check", "A Composure check keeps the other self from taking over.")
        case checks.ReturnCheck():
            return Heading("Personality check", "A Composure check takes control back from the other self.")
    assert_never(check)


def _composure_heading(check: checks.ComposureCheck) -> Heading:
    text = f"Roll Composure{f' at {signed(check.modifier)}' if check.modifier else ''} against DC {check.dc}."
    if check.against and (check.against, check.emotion) != (("fear",), "fear"):
        text += f" Kind of effect: {listed(check.against)}."
    if check.emotion:
        text += f" A failure moves {check.steps} towards {check.emotion.title()}."
    if check.trauma:
        text += f" It touches on {bold(check.trauma)}."
    return Heading(f"{escape(check.source)}: Composure check" if check.source else "Composure check", text)
