"""The Symbaroum actions that may have to ask the user what they mean before they run."""

from collections.abc import Sequence

from cogs.core.request.context import ActionContext, Context
from cogs.core.ui.i18n import _, and_list
from cogs.core.ui.markdown import bold, signed
from cogs.games.symbaroum.options import parse_range
from rules.games.symbaroum import actions
from rules.games.symbaroum.sheet import DismayTest
from rules.games.symbaroum.tables import Attribute, Kind, Level
from rules.model.campaign import Character


def roll_test(
    action: ActionContext, character: Character, attribute: Attribute, modifier: int, kind: Kind, rolled: str | None
) -> None:
    """Roll an ordinary test. Ask first if it could be an owed test, or if an owed Dismay test has to come before it."""
    tx, ctx, name = action.tx, action.ctx, bold(character.name)
    actions.require_able_to_test(tx, character)
    dismay_first = actions.owed_dismay(character)
    if owed := actions.owed_on(action.campaign, character, attribute):
        question = (
            _("{name} still has to roll a Dismay test. Is that the roll you mean?", name=name)
            if isinstance(owed.check, DismayTest)
            else _("{name} still has to roll a Despair test. Is that the roll you mean?", name=name)
        )
        other = _("No: roll Dismay, then this") if dismay_first else _("No, another test")
        answers = {"owed": _("Yes, that test")}
        repeated = modifier != 0 and modifier == actions.asked_modifier(action.campaign, character, owed.check)
        if repeated:
            question += " " + _("That test already includes {modifier}.", modifier=signed(modifier))
            answers["add"] = _("Yes, with {modifier} more", modifier=signed(modifier))
        answer = ctx.choose(question, answers | {"other": other})
        if answer != "other":
            with action.manual_dice(rolled, character):
                actions.roll_owed_instead(tx, character, owed, 0 if repeated and answer == "owed" else modifier)
            return
    elif dismay_first:
        question = _(
            "{name} has to roll a Dismay test first, because failing it can change this roll. To use real dice for "
            "the Dismay test, press Cancel and then **My dice** on its card.",
            name=name,
        )
        ctx.confirm(question, _("Roll both"))
    if actions.roll_dismay_first(tx, character):
        with action.manual_dice(rolled, character):
            actions.roll_test(tx, character, attribute, modifier, kind)


def apply_aura(
    action: ActionContext, level: Level, creature: str | None, who: str | None, hidden: bool | None = None
) -> None:
    """Apply an aura in this channel's scene."""
    scene, in_range = action.scene(), parse_range(action, who) if who else None
    name = actions.aura_name(level, creature)
    second = _is_second(action.ctx, name, actions.left_out(action.campaign, scene, name, in_range))
    actions.apply_aura(action.tx, scene, level, creature, who=in_range, hidden=hidden, second=second)


def _is_second(ctx: Context, name: str, left_out: Sequence[Character]) -> bool:
    """Ask whether a name means a second creature, if changing the first would take someone out of its range."""
    if not left_out:
        return False
    question = _(
        "{creature} is already here, with {names} in range. Is this a second creature, or a change to the first? "
        "If you change the first, they will no longer be in its range.",
        creature=bold(name),
        names=and_list(bold(character.name) for character in left_out),
    )
    return ctx.choose(question, {"second": _("A second one"), "change": _("Change the first")}) == "second"
