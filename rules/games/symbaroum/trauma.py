"""The Trauma table: rolling a Reaction and a Condition, and a GM's choice of others."""

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.symbaroum.events import TraumaGained
from rules.games.symbaroum.sheet import ActiveReaction, RuleContext, Sheet, Step
from rules.games.symbaroum.tables import CONDITIONS, DISFAVORS, REACTIONS, Condition, Reaction
from rules.refusal import Refusal

TURNS = 2
"""How many new turns end a Reaction that does not wait for a test."""


def strike(sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
    """Add a permanent point, and roll the Reaction and the Condition."""
    reaction, condition = dice.named("reaction").pick(REACTIONS), dice.named("condition").pick(CONDITIONS)
    sheet, had_reaction = _add_reaction(sheet, reaction, TURNS)
    sheet, had_condition = _add_condition(sheet, condition)
    sheet = replace(sheet, permanent=sheet.permanent + 1, traumatised=True)
    gained = TraumaGained(
        reaction,
        condition,
        sheet.despair,
        sheet.stats.maximum,
        sheet.stats.threshold,
        had_reaction,
        had_condition,
        closing=context.closing,
    )
    return Step(sheet, (gained,))


def choose(
    sheet: Sheet,
    context: RuleContext,
    dice: Dice,
    old: TraumaGained,
    *,
    reaction: Reaction | None,
    condition: Condition | None,
) -> Step:
    """Put other rows in place of those of the last Trauma, while they last. What an earlier Trauma left stays."""
    new = old
    if reaction and reaction is not old.reaction:
        sheet, turns = _remove_reaction(sheet, old)
        sheet, had_reaction = _add_reaction(sheet, reaction, turns)
        new = replace(new, reaction=reaction, had_reaction=had_reaction, chosen=tuple({*new.chosen, "reaction"}))
    if condition and condition is not old.condition:
        if old.condition not in sheet.conditions:
            raise Refusal("The Condition of their last Trauma is over, so it can't be changed any more.")
        kept = tuple(held for held in sheet.conditions if held is not old.condition or old.had_condition)
        sheet, had_condition = _add_condition(replace(sheet, conditions=kept), condition)
        new = replace(new, condition=condition, had_condition=had_condition, chosen=tuple({*new.chosen, "condition"}))
    if new is old:
        return Step(sheet)
    return Step(sheet, (replace(new, chosen=tuple(sorted(new.chosen))),))


def _add_reaction(sheet: Sheet, reaction: Reaction, turns: int) -> tuple[Sheet, ActiveReaction | None]:
    """Return the sheet with a Reaction, and the one of the same kind that it replaces."""
    had = next((active for active in sheet.reactions if active.reaction is reaction), None)
    active = ActiveReaction(reaction, None if reaction in DISFAVORS.values() else turns)
    return replace(sheet, reactions=(*(other for other in sheet.reactions if other is not had), active)), had


def _add_condition(sheet: Sheet, condition: Condition) -> tuple[Sheet, bool]:
    """Return the sheet with a Condition, and whether it had that already."""
    had = condition in sheet.conditions
    return (sheet if had else replace(sheet, conditions=(*sheet.conditions, condition))), had


def _remove_reaction(sheet: Sheet, gained: TraumaGained) -> tuple[Sheet, int]:
    """Return the sheet as if a Trauma had given no Reaction, and the turns that one in its place has left."""
    active = next((active for active in sheet.reactions if active.reaction is gained.reaction), None)
    if active is None:
        raise Refusal("The Reaction of their last Trauma is over, so it can't be changed any more.")
    turns, earlier = active.turns or TURNS, gained.had_reaction
    kept = [other for other in sheet.reactions if other is not active]
    if earlier and earlier.turns is None:
        kept.append(earlier)
    elif earlier and earlier.turns and (left := earlier.turns - (TURNS - turns)) > 0:
        kept.append(replace(earlier, turns=left))
    return replace(sheet, reactions=tuple(kept)), turns
