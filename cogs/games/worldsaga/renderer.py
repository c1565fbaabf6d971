"""World Saga's renderer, and the buttons that it adds to cards."""

from collections.abc import Iterator, Sequence

from cogs.core.ui.card import Button, control_id
from cogs.core.ui.i18n import N_, _
from cogs.core.ui.renderer import DieLabel, Heading, Renderer
from cogs.games.worldsaga import event_text, sheet_text
from cogs.games.worldsaga.help import topics
from cogs.games.worldsaga.recap import WorldSagaRecap
from cogs.games.worldsaga.terms import TERMS, banes_and_boons, trauma_name
from rules.games.worldsaga import events, rolls, valiant
from rules.games.worldsaga.sheet import AnyCheck, ConfrontFear, LosingControl, RuleContext, Sheet, SuppressTrauma
from rules.games.worldsaga.tables import MOST_TRAUMAS, Trauma
from rules.model.campaign import Campaign, Character
from rules.model.events import Audience
from rules.model.journal import Fact

VALIANT_LABELS = {"lower": N_("Valiant pass ({cost} Courage)"), "reroll": N_("Valiant reroll ({cost} Courage)")}


class WorldSagaRenderer(Renderer):
    colour = 0x2F6690
    more_label = N_("Valiant or Calm…")
    terms = TERMS
    topics = staticmethod(topics)
    render_events = staticmethod(event_text.event_lines)

    def recap_text(self) -> WorldSagaRecap:
        return WorldSagaRecap()

    def heading(self, checks: Sequence[AnyCheck]) -> Heading:
        check = checks[-1]
        text = _("You need your number or less on a d20.")
        match check:
            case ConfrontFear():
                title = _("Confront Fear")
                why = _(
                    "You confront each new Fear with a d20 against Resolve, with a Bane for each Fear that you already "
                    "had. If you roll your number exactly, you also regain 1d6 Courage. If you fail, you gain a Trauma "
                    "and are Losing Control, or Uncontrolled on a 20."
                )
            case LosingControl():
                title = _("Losing Control")
                text = _("Test Resolve: you need your number or less on a d20.")
                why = _(
                    "While Losing Control, you roll a d20 against Resolve each turn. If you pass, you hold on for one "
                    "more turn, and if you roll your number exactly, you regain control. If you fail, you are "
                    "Uncontrolled, or Unconscious on a 20."
                )
            case SuppressTrauma():
                title = _("Suppress Trauma")
                text = _("Test Resolve: you need your number or less on a d20, or the Trauma comes back.")
                why = _(
                    "If you failed Confront Fear in a scene, you roll a d20 against Resolve for each suppressed Trauma "
                    "when the scene ends. If you fail, that Trauma comes back."
                )
            case _:
                title = _("Resolve test") if check.target is None else _("Test")
                why = _(
                    "You pass if the d20 shows your number or less. Your exact number is a critical success, and a 20 "
                    "is a critical failure. If you fail, you can spend Courage on a Valiant Action to lower the die "
                    "or reroll it."
                )
        return Heading(" · ".join([title, *banes_and_boons(check.banes, check.boons)]), text, why=why)

    def needs(self, sheet: Sheet, context: RuleContext, check: AnyCheck) -> str:
        needed = rolls.target(sheet, context.settings, check).needed
        if isinstance(check, SuppressTrauma):
            return _("needs {needed} or less against {trauma}", needed=needed, trauma=trauma_name(check.trauma))
        if isinstance(check, LosingControl) and needed > 1:  # a 1 is never critical
            return _("roll exactly {needed} to regain control, or {needed} or less to hold on", needed=needed)
        if isinstance(check, ConfrontFear) and len(sheet.traumas) == MOST_TRAUMAS:
            return _("needs {needed} or less, **or is lost for good**", needed=needed)
        return _("needs {needed} or less", needed=needed)

    def status(self, sheet: Sheet, context: RuleContext) -> str:
        return sheet_text.status(sheet, context.settings)

    def conditions(self, sheet: Sheet, context: RuleContext) -> list[str]:
        return sheet_text.conditions(sheet)

    def sheet(self, sheet: Sheet, context: RuleContext, reader: Audience) -> list[str]:
        return sheet_text.sheet_lines(sheet, context.settings)

    def term(self, key: str) -> str:
        if key.startswith("suppress:"):
            return _("Suppress {trauma}", trauma=trauma_name(Trauma(key.removeprefix("suppress:"))))
        return super().term(key)

    def die_label(self, role: str, sides: int) -> DieLabel:
        if role == "trauma":
            return DieLabel(_("d6 Trauma"), _("Only if the d20 fails"))
        if role == "courage":
            return DieLabel(_("d6 Courage"), _("Only if the d20 shows exactly your number"))
        return super().die_label(role, sides)

    def controls(self, campaign: Campaign, channel: int | None, card: int, facts: Sequence[Fact]) -> list[Button]:
        about = dict.fromkeys(fact.character for fact in facts if fact.character in campaign.characters)
        buttons: list[Button] = []
        for character in campaign.living(campaign.characters[who] for who in about if who):
            if not campaign.is_paused(character, channel):
                buttons += _buttons(campaign, card, character, facts, named=len(about) > 1)
        return buttons


def _buttons(
    campaign: Campaign, card: int, character: Character, facts: Sequence[Fact], *, named: bool
) -> Iterator[Button]:
    """Yield a character's buttons, only for a roll that the card shows or asks for, so none gives a secret away."""
    sheet: Sheet = character.sheet
    own = [f.event for f in facts if f.character == character.id and f.call in (None, card)]  # not those it repeats
    rolled = [event.serial for event in own if isinstance(event, events.D20Rolled)]
    shows_latest = sheet.latest is not None and sheet.tests in rolled
    costs = valiant.affordable(sheet, campaign.settings) if shows_latest else {}
    for action, cost in costs.items():
        label = _(VALIANT_LABELS[action], cost=cost)
        control = control_id(f"saga-{action}", campaign.id, card, character.id, character.version)
        yield Button(f"{character.name}: {label}" if named else label, control, character=character.id)
    if sheet.state == "losing-control" and (shows_latest or any(owed.call == card for owed in character.owed)):
        label = _("Calm {name}", name=character.name) if named else _("Calm Ally")
        yield Button(label, control_id("saga-calm", campaign.id, card, character.id))
