"""Dice results as text."""

from cogs.core.ui.markdown import escape, number
from rules.dice.formula import RollResult


def format_roll(throw: RollResult) -> str:
    """`2d6+1: [3] + [5] + 1 = 9`, or just the number if no die was thrown."""
    if not throw.faces:
        return f"**{number(throw.total)}**"
    terms = [f"{'−' if face < 0 else '+'} [{abs(face)}]" for face in throw.faces]
    terms += [f"{'−' if throw.bonus < 0 else '+'} {abs(throw.bonus)}"] if throw.bonus else []
    return f"{escape(throw.formula)}: {' '.join(terms).removeprefix('+ ')} = **{number(throw.total)}**"
