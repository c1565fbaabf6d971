"""World Saga's tests in words: what a call asks for, and how a roll came out."""

from cogs.core.ui.i18n import N_, _, and_list, ngettext
from cogs.core.ui.markdown import FAIL, PASS, number, signed
from cogs.core.ui.renderer import Heading, Line
from cogs.games.worldsaga.terms import OUTCOMES, banes_and_boons, trauma_name
from rules.games.worldsaga.events import D20Rolled, Target, ValiantActionUsed
from rules.games.worldsaga.sheet import AnyCheck, ConfrontFear, LosingControl, OrdinaryCheck, SuppressTrauma
from rules.games.worldsaga.tables import PASSES, Outcome

LOSING_CONTROL_VERDICTS: dict[Outcome, str] = {
    "success": N_("{name} holds on"),
    "critical success": N_("{name} regains control"),
    "failure": N_("{name} loses control"),
    "critical failure": N_("{name} faints"),
}


def heading(check: AnyCheck) -> Heading:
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
                "You pass if the d20 shows your number or less. Your exact number is a critical success, and a 20 is "
                "a critical failure. If you fail, you can spend Courage on a Valiant Action to lower the die or "
                "reroll it."
            )
    return Heading(" · ".join([title, *banes_and_boons(check.banes, check.boons)]), text, why=why)


def rolled_line(event: D20Rolled, name: str) -> Line:
    verdict, mark = _verdict(event.check, event.outcome, name), PASS if event.outcome in PASSES else FAIL
    if event.face is None:
        text = _("{verdict} · by the book: {outcome}", verdict=verdict, outcome=_(OUTCOMES[event.outcome]))
        return Line(text, mark=mark)
    target = event.target
    return Line(
        _("{verdict} · {face}, needed {needed} or less", verdict=verdict, face=event.face, needed=target.needed),
        mark=mark,
        arithmetic=arithmetic(target, event.check),
        note=_("Modifiers are house rules.") if target.shift or target.trauma else "",
    )


def lowered_line(event: ValiantActionUsed, name: str) -> Line:
    verdict = _verdict(event.check, "success", name)
    return Line(
        _("{verdict} · {face}, lowered to {needed}", verdict=verdict, face=event.face, needed=event.lowered), mark=PASS
    )


def arithmetic(target: Target, check: AnyCheck) -> str:
    """Write how a target came about, such as `Resolve 12, −2 for 1 Bane from Fear = 10`."""
    given = isinstance(check, OrdinaryCheck) and check.target is not None
    score = number(target.score)
    parts = [_("Target {score}", score=score) if given else _("Resolve {score}", score=score)]
    if target.trauma:
        parts.append(_("{change} for Trauma", change=signed(-target.trauma)))
    causes = banes_and_boons(check.banes, check.boons)
    if target.fear_banes:
        causes.insert(0, ngettext("{count} Bane from Fear", "{count} Banes from Fear", target.fear_banes))
    if causes:
        parts.append(_("{change} for {causes}", change=signed(target.shift), causes=and_list(causes)))
    if target.total != target.needed:
        parts.append(_("kept within 1 to 19"))
    return f"{', '.join(parts)} = {target.needed}" if len(parts) > 1 else parts[0]


def _verdict(check: AnyCheck, outcome: Outcome, name: str) -> str:
    if isinstance(check, SuppressTrauma):
        verdict = N_("{name} suppresses {trauma}") if outcome in PASSES else N_("{name} cannot suppress {trauma}")
        return _(verdict, name=name, trauma=trauma_name(check.trauma))
    if isinstance(check, LosingControl):
        return _(LOSING_CONTROL_VERDICTS[outcome], name=name)
    return _("{name} passes", name=name) if outcome in PASSES else _("{name} fails", name=name)
