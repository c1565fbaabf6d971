"""Rolling an ordinary test, after asking how it relates to the tests that the character still has to roll."""

from msgspec.structs import replace

from cogs.core.request.context import ActionContext
from cogs.core.ui.i18n import _
from cogs.core.ui.markdown import bold, signed
from rules.actions import calls
from rules.games.symbaroum import actions, rolls
from rules.games.symbaroum.sheet import DismayTest, FearTest
from rules.games.symbaroum.tables import Attribute, Kind
from rules.model.campaign import Character


def roll_test(
    action: ActionContext, character: Character, attribute: Attribute, modifier: int, kind: Kind, rolled: str | None
) -> None:
    """Roll an ordinary test. Ask first if it could be an owed test, or if an owed Dismay test has to come before it."""
    tx, name = action.tx, bold(character.name)
    actions.require_able_to_test(tx, character)
    if owed := actions.owed_on(action.campaign, character, attribute):
        extra = _ask_which_test(action, character, owed.check, modifier)
        if extra is not None:
            with action.manual_dice(rolled, character):
                calls.roll_owed(tx, character, owed, lambda test: test.adjusted_like(replace(test, modifier=extra)))
            return
    elif actions.owed_dismay(character):
        question = _(
            "{name} has to roll a Dismay test first, because failing it can change this roll. To use real dice for "
            "the Dismay test, press Cancel and then **My dice** on its card.",
            name=name,
        )
        action.ctx.confirm(question, _("Roll both"))
    calls.roll_first(tx, [character], lambda owed: isinstance(owed.check, DismayTest))
    if tx.current(character).sheet.lost == character.sheet.lost:
        with action.manual_dice(rolled, character):
            tx.force_rule(character, rolls.ordinary_test, attribute, modifier, kind)
            calls.remind(tx, character)


def _ask_which_test(action: ActionContext, character: Character, owed: FearTest, modifier: int) -> int | None:
    """Ask whether a roll is this owed test. Return the modifier to add to it, or None if another test is meant."""
    name = bold(character.name)
    if isinstance(owed, DismayTest):
        question = _("{name} still has to roll a Dismay test. Is that the roll you mean?", name=name)
    else:
        question = _("{name} still has to roll a Despair test. Is that the roll you mean?", name=name)
    answers = {"owed": _("Yes, that test")}
    target = rolls.fear_target(character.sheet, action.campaign.rule_context(character), owed)
    repeated = modifier != 0 and modifier == target.difficulty + target.modifier
    if repeated:
        question += " " + _("That test already includes {modifier}.", modifier=signed(modifier))
        answers["add"] = _("Yes, with {modifier} more", modifier=signed(modifier))
    answers["other"] = _("No: roll Dismay, then this") if actions.owed_dismay(character) else _("No, another test")
    modifiers = {"owed": 0 if repeated else modifier, "add": modifier, "other": None}
    return modifiers[action.ctx.choose(question, answers)]
