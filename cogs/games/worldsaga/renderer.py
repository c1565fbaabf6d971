"""How World Saga reads on a card."""

from collections.abc import Iterator, Sequence
from typing import get_args

from cogs.core.ui.card import Button, Control, control_id
from cogs.core.ui.markdown import number
from cogs.core.ui.renderer import Heading, Line, Renderer
from cogs.games.worldsaga.event_text import arithmetic, tell_edit, tell_fear, tell_recovery, tell_roll
from cogs.games.worldsaga.terms import STATE_NAMES, burdens, courage, state_effect, trauma_effect
from rules.games.worldsaga import events, rolls, valiant
from rules.games.worldsaga.courage import reserve
from rules.games.worldsaga.sheet import AnyCheck, ConfrontFear, LosingControl, RuleContext, Sheet, SuppressTrauma
from rules.games.worldsaga.tables import MOST_TRAUMAS, Attribute
from rules.model.campaign import Campaign, Character
from rules.model.events import Audience
from rules.model.journal import Fact

BUTTONS = 10
"""Two rows. The commands reach anyone whose buttons do not fit."""


class WorldSagaRenderer(Renderer):
    colour = 0x2F6690

    def render_event(self, event: events.AnyEvent) -> Line:
        if isinstance(event, events.FearEvent):
            return tell_fear(event)
        if isinstance(event, events.EditEvent):
            return tell_edit(event)
        return tell_roll(event) if isinstance(event, events.RollEvent) else tell_recovery(event)

    def heading(self, tests: Sequence[AnyCheck]) -> Heading:
        match test := tests[0]:
            case ConfrontFear():
                text = "Roll a d20 at or under Resolve, with a Bane for each earlier Fear. A failure brings a Trauma."
                return Heading("Confront Fear", text)
            case LosingControl():
                text = (
                    "Test Resolve. A success holds for one more turn, and the exact target ends it. "
                    "A failure is Uncontrolled, and a 20 Unconscious."
                )
                return Heading("Losing Control", text)
            case SuppressTrauma():
                text = "The danger has passed. Test Resolve for each suppressed Trauma: on a failure it resurfaces."
                return Heading("Suppress Trauma", text)
        return Heading("Resolve test" if test.target is None else "Test", "Roll a d20, at or under the target.")

    def needs(self, sheet: Sheet, context: RuleContext, test: AnyCheck) -> str:
        target = rolls.target(sheet, context.settings, test)
        text = f"needs {target.needed}" + (f" against {test.trauma}" if isinstance(test, SuppressTrauma) else "")
        if (sums := arithmetic(target, test)) != f"Resolve {target.needed}":
            text += f", from {sums}"
        last = isinstance(test, ConfrontFear) and len(sheet.traumas) == MOST_TRAUMAS
        return text + ", **or is lost to a fourth Trauma**" * last

    def status(self, sheet: Sheet, context: RuleContext) -> str:
        if sheet.lost:
            return "is lost to a fourth Trauma"
        state = [f"**{STATE_NAMES[sheet.state]}**"] * (sheet.state != "steady")
        left = f"Courage {courage(reserve(sheet, context.settings))}"
        return " · ".join([left, *state, *burdens(sheet.fear, sheet.traumas)])

    def sheet(self, sheet: Sheet, context: RuleContext, reader: Audience) -> list[str]:
        stats, left, taken = sheet.stats, reserve(sheet, context.settings), sheet.resolve_lost(context.settings)
        lines = ["**Lost to a fourth Trauma.** A GM can reverse that with /worldsaga edit."] * sheet.lost
        lines += [
            f"**Courage** {courage(left)}{_after_trauma(stats.courage, stats.courage - left.maximum)}",
            f"**Resolve** {number(stats.resolve - taken)}{_after_trauma(stats.resolve, taken)}",
        ]
        if attributes := list(_attributes(sheet)):
            lines.append(" · ".join(attributes))
        if sheet.fear:
            lines.append(f"**Frightened**, with {sheet.fear} Fear: a Bane on all rolls, until Comfort Fears or /rest")
        if sheet.state != "steady":
            lines.append(state_effect(sheet.state))
        if sheet.traumas:
            lines.append(f"**Traumas**: {len(sheet.traumas)}. A fourth ends the character, and suppressed ones count.")
        for held in sheet.traumas:
            lines.append(f"↳ {held.trauma}: suppressed" if held.suppressed else f"↳ {trauma_effect(held.trauma)}")
        if sheet.faltered and any(held.suppressed for held in sheet.traumas):
            lines.append("When the scene ends, each suppressed Trauma takes a Suppress Trauma test.")
        return lines

    def controls(self, campaign: Campaign, channel: int | None, card: int, facts: Sequence[Fact]) -> list[Control]:
        about = dict.fromkeys(fact.character for fact in facts if fact.character in campaign.characters)
        buttons: list[Control] = []
        for character in campaign.living(campaign.characters[who] for who in about if who):
            if campaign.is_paused(character, channel):
                continue
            own = [fact.event for fact in facts if fact.character == character.id]
            for label, name, numbers in _choices(campaign, card, character, own):
                control = control_id(name, campaign.id, card, character.id, *numbers)
                buttons.append(Button(f"{label}: {character.name}" if len(about) > 1 else label, control))
        return buttons[:BUTTONS]


def _choices(
    campaign: Campaign, card: int, character: Character, told: list[object]
) -> Iterator[tuple[str, str, list[int]]]:
    """Only what the card itself tells can bring a button, so none gives a secret roll away."""
    sheet: Sheet = character.sheet
    is_latest = sheet.latest is not None and any(
        isinstance(event, events.D20Rolled) and event.serial == sheet.tests for event in told
    )
    if sheet.state == "losing-control" and (is_latest or any(owed.call == card for owed in character.owed)):
        yield "Calm Ally", "saga-calm", []
    if is_latest and (costs := valiant.affordable(sheet, campaign.settings)):
        if cost := costs.get("lower"):
            yield f"Valiant pass ({cost} Courage)", "saga-lower", [character.version]
        if cost := costs.get("reroll"):
            yield f"Valiant reroll ({cost} Courage)", "saga-reroll", [character.version]


def _after_trauma(base: int, taken: int) -> str:
    return f" ({base}, −{taken} Trauma by house rule)" if taken else ""


def _attributes(sheet: Sheet) -> Iterator[str]:
    for name in get_args(Attribute):
        if (score := getattr(sheet.stats, name)) is not None:
            taken = sheet.lowered(name)
            yield f"{name.upper()} {number(score - taken)}" + f" (was {number(score)})" * bool(taken)
