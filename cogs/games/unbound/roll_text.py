"""A roll of the d20 in words."""

from cogs.core.ui.i18n import N_, _
from cogs.core.ui.markdown import FAIL, PASS, number, signed
from cogs.core.ui.renderer import Line
from cogs.games.unbound.terms import name_of
from rules.games.unbound.events import Roll

HOUSE_TERMS = N_("House rule: the DC, and how many checks cure or worsen it.")


def least_face(roll: Roll) -> int:
    return max(1, roll.needed)


def roll_line(outcome: str, roll: Roll) -> Line:
    """Follow an outcome, such as "Maren fails", with the die and what it had to show."""
    text = _("{outcome} · {face}, needed {needed} or more", outcome=outcome, face=roll.face, needed=least_face(roll))
    note = ""
    if roll.house == "dc":
        note = _(HOUSE_TERMS)
    elif roll.house == "bonus":
        note = _("House rule: no Mind Save bonus was entered, so the `mind-save` setting gives one.")
    return Line(text, mark=PASS if roll.passed else FAIL, arithmetic=_arithmetic(roll), note=note)


def _arithmetic(roll: Roll) -> str:
    bonuses = ", ".join(_("{bonus} {name}", bonus=signed(bonus), name=name_of(key)) for key, bonus in roll.bonuses)
    values = {"face": roll.face, "bonuses": bonuses, "total": number(roll.total), "dc": roll.dc}
    if roll.basis is None:
        return _("{face} on the d20, {bonuses} = {total}, against DC {dc}", **values)
    base, key = roll.basis
    return _(
        "{face} on the d20, {bonuses} = {total}, against DC {dc} ({base} + {level} for {term})",
        base=base,
        level=roll.dc - base,
        term=name_of(key),
        **values,
    )
