"""What the sections find, as Markdown."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Findings:
    """A section's paragraphs and tables."""

    title: str
    blocks: list

    def __str__(self):
        return "\n\n".join([f"### {self.title}", *self.blocks])


def table(headings, rows):
    """The first column is words, and the others are figures. It lines up in a terminal too."""
    cells = [[str(cell) for cell in row] for row in (headings, *rows)]
    first, *widths = (max(3, *map(len, column)) for column in zip(*cells, strict=True))
    cells.insert(1, ["-" * first, *(":".rjust(width, "-") for width in widths)])
    return "\n".join(f"| {' | '.join([name.ljust(first), *map(str.rjust, rest, widths)])} |" for name, *rest in cells)
