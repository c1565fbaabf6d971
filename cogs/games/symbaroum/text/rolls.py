"""Symbaroum's d20 tests in words: the result, and the sum behind it."""

from cogs.core.ui.i18n import _
from cogs.core.ui.markdown import FAIL, PASS, number
from cogs.core.ui.renderer import Line
from cogs.games.symbaroum.text.rows import RowText
from cogs.games.symbaroum.text.terms import dread_phrase, level_name, term
from rules.games.symbaroum.events import AttributeTested, FearTestRolled, Target
from rules.games.symbaroum.tables import CONDITION_PENALTY, DEGREES, Reaction

_DEGREE_OF = {modifier: degree for degree, modifier in DEGREES.items()}


def fear_test_line(event: FearTestRolled, name: str, rows: RowText) -> Line:
    first, last, target = event.faces[0], event.faces[-1], event.target
    roll = _("{first}, then {second}", first=first, second=last) if event.faces[1:] else str(last)
    if event.naturals and target.needed < 1 and not event.passed:
        result = _("{roll}, needed a natural 1", roll=roll)
    else:
        result = _result(roll, last, target, event.passed)
    rules = []
    if target.attribute == "persuasive":
        rules.append(_("A Leader uses Persuasive when it is better than Resolute."))
    if event.faces[1:]:
        rules.append(_("Steadfast gives a second try."))
    return Line(
        _("{name} holds · {result}", name=name, result=result)
        if event.passed
        else _("{name} fails · {result}", name=name, result=result),
        mark=PASS if event.passed else FAIL,
        arithmetic=_target_sum(
            target, rows, level_name(event.level) if event.level else term(_DEGREE_OF[target.difficulty])
        ),
        why=" ".join(rules),
    )


def ordinary_test_lines(event: AttributeTested, name: str, rows: RowText) -> list[Line]:
    kept, total = max(event.faces), max(event.faces) + event.dread_face
    values = {"name": name, "attribute": term(event.target.attribute)}
    if event.screaming:
        values["result"] = _("because of {reaction}, whatever the die shows", reaction=rows.name(Reaction.SCREAM))
    else:
        values["result"] = _result(str(total), total, event.target, event.passed)
    if event.disfavor:
        first, second = event.faces
        roll = _(
            "d20: {kept}, the worse of {first} and {second} ({reaction})",
            kept=kept,
            first=first,
            second=second,
            reaction=rows.name(event.disfavor),
        )
    else:
        roll = _("d20: {face}", face=kept)
    if event.dread:
        roll += f"{_addend(event.dread_face, dread_phrase(event.dread))} = {total}"
    why = {
        "active": _(
            "Any dread die is added to an active test, and {reaction} applies to it once.",
            reaction=rows.name(Reaction.SHAKE),
        ),
        "defense": _(
            "The dread die isn't added to a Defense test, but {reaction} applies to it once.",
            reaction=rows.name(Reaction.RABBIT),
        ),
        "resist": _("The dread die and Disfavor don't apply to a resistance test."),
    }
    return [
        Line(
            _("{name} passes {attribute} · {result}", **values)
            if event.passed
            else _("{name} fails {attribute} · {result}", **values),
            mark=PASS if event.passed else FAIL,
            arithmetic=roll,
        ),
        Line(arithmetic=_target_sum(event.target, rows), why=why[event.kind]),
        Line(_("That was their final action.") if event.final else ""),
    ]


def _result(roll: str, total: int, target: Target, passed: bool) -> str:
    """Give the roll against its target. Only a natural 1 or 20 goes against the arithmetic."""
    if passed == (total <= target.needed):
        return _("{roll}, needed {needed} or less", roll=roll, needed=number(target.needed))
    return _("a natural 1 always passes") if passed else _("a natural 20 always fails")


def _target_sum(target: Target, rows: RowText, difficulty: str = "") -> str:
    """Write `Resolute 15 − 3 (Hard) = 12`."""
    changes = _addend(target.difficulty, difficulty) + _addend(target.modifier, _("modifier"))
    changes += _addend(CONDITION_PENALTY, rows.name(target.condition)) if target.condition else ""
    return f"{term(target.attribute)} {target.score}{changes}" + (f" = {number(target.needed)}" if changes else "")


def _addend(value: int, label: str) -> str:
    return f" {'−' if value < 0 else '+'} {abs(value)} ({label})" if value else ""
