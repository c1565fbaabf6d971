"""Dice results as text, and the help on what can be rolled."""

from collections.abc import Sequence
from itertools import groupby

from cogs.core.ui.i18n import _
from cogs.core.ui.markdown import FAIL, PASS, escape, number
from rules.dice.result import Part, RollResult, ShownDie


def format_roll(result: RollResult) -> str:
    """Write `2d6+1: [3, 5] + 1 = 9`, or only the total if the formula is a plain number."""
    if not result.faces and not result.parts:
        return f"**{number(result.total)}**"
    return f"{escape(result.formula)}: {format_arithmetic(result)}"


def format_arithmetic(result: RollResult, *, with_dice: bool = True) -> str:
    """Write `[3, 5] + 1 = 9`, in which dice that do not count are struck out."""
    parts = (result.parts or _parts_of_sum(result)) if with_dice else [Part("…")]
    return f"{_format_parts(parts)} =\N{NO-BREAK SPACE}**{number(result.total)}**"


def help_text() -> str:
    """Return the body of the help topic on dice."""
    return "\n".join(
        [
            _("You can type these in /roll, and wherever a command asks for an amount."),
            _("`2d6+1`, `(1d8+4)*2`, `1d6/2`: arithmetic. Fractions are dropped from the total."),
            _("`d%`, `4dF`, `1T20`, `1W6`: percentile dice, Fate dice, and other letters for d."),
            _("`d66`: two d6, read as tens and units."),
            _("`2d20kh1`, `2d20kl1`, `4d6dl1`: keep the highest, keep the lowest, drop the lowest."),
            _("`2d6r1`, `2d6ro<3`: reroll every 1, or reroll a 1 or 2 once."),
            _("`3d6!`, `3d6e6`: each 6 adds another die."),
            _("`8d6mi2`, `8d6ma5`: no die counts as less than 2, or as more than 5."),
            _("`6d6>=5`: count the dice that show 5 or more. `(2d6)>=5` compares their sum."),
            _("`1d8 [fire] + 2`, `2d6 climbing`: labels."),
            "",
            _("Only in /roll:"),
            _("`1d100<=60`: success or failure against a target."),
            _("`3#1d20+2`: three rolls."),
            _("`1d20+2 adv`, `1d20+2 dis`: advantage and disadvantage."),
            "",
            _(
                "Where dice bots disagree on a spelling, Dismay follows Avrae, with two exceptions: "
                "`4d6k3` keeps the highest three, and `6d6>=5` counts successes."
            ),
        ]
    )


def _parts_of_sum(result: RollResult) -> list[Part]:
    """Rebuild the arithmetic of a result that was stored without it."""
    if not result.faces:
        return [Part(number(result.bonus))]
    parts = [Part("−")] if result.faces[0] < 0 else []
    for index, face in enumerate(result.faces):
        parts += [_sign(face)] if index else []
        parts.append(Part(dice=(ShownDie(abs(face)),)))
    return [*parts, _sign(result.bonus), Part(str(abs(result.bonus)))] if result.bonus else parts


def _sign(value: int) -> Part:
    return Part(" − " if value < 0 else " + ")


def _format_parts(parts: Sequence[Part]) -> str:
    """Strike out each run of dropped parts as one, because Discord cannot nest that mark."""
    runs = (("".join(map(_format_part, run)), dropped) for dropped, run in groupby(parts, lambda part: part.dropped))
    return "".join(f"~~{text}~~" if dropped else text for text, dropped in runs)


def _format_part(part: Part) -> str:
    if not part.dice:
        return escape(part.text)
    # The brackets are there because a line through a 4 hardly shows.
    dice = (f"(~~{_format_die(die)}~~)" if die.dropped and not part.dropped else _format_die(die) for die in part.dice)
    return f"[{', '.join(dice)}]"


def _format_die(die: ShownDie) -> str:
    original = "" if die.original is None else f"{number(die.original)}→"
    exploded = "!" if die.exploded else ""
    counted = {1: PASS, -1: FAIL}.get(die.successes, "")
    return original + number(die.value) + exploded + counted
