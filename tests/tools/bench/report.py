"""What the sections find, as Markdown."""

import operator
from dataclasses import dataclass

_RELATIONS = {"at least": operator.ge, "at most": operator.le, "under": operator.lt}


@dataclass(frozen=True)
class Goal:
    measure: str
    value: float
    relation: str
    bound: float
    unit: str = "×"

    @property
    def met(self):
        return _RELATIONS[self.relation](self.value, self.bound)


@dataclass(frozen=True)
class Findings:
    """A section's goals, and the paragraphs and tables behind them."""

    title: str
    goals: list
    blocks: list

    def __str__(self):
        return "\n\n".join([f"### {self.title}", *self.blocks])


def table(headings, rows):
    """The first column is words, and the others are figures. It lines up in a terminal too."""
    cells = [[str(cell) for cell in row] for row in (headings, *rows)]
    first, *widths = (max(3, *map(len, column)) for column in zip(*cells, strict=True))
    cells.insert(1, ["-" * first, *(":".rjust(width, "-") for width in widths)])
    return "\n".join(f"| {' | '.join([name.ljust(first), *map(str.rjust, rest, widths)])} |" for name, *rest in cells)


def goal_table(goals):
    def row(goal):
        figure = f"{goal.value:,}" if isinstance(goal.value, int) else f"{goal.value:,.2f}"
        verdict = "yes" if goal.met else "**no**"
        return goal.measure, figure + goal.unit, f"{goal.relation} {goal.bound:g}{goal.unit}", verdict

    return table(["Measure", "Result", "Goal", "Met"], map(row, goals))
