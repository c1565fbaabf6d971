"""Laying rendered lines out as text: briefly for a card, or in full for **Why?** and the log."""

from collections.abc import Iterable, Sequence

from cogs.core.ui.card import width_of
from cogs.core.ui.i18n import _, ngettext
from cogs.core.ui.markdown import bold, escape
from cogs.core.ui.renderer import Line
from rules.model.campaign import Campaign, SheetNote

LinesByCharacter = dict[int | None, list[Line]]
"""The lines about each character, in order. Those under None are about nobody in particular."""

INDENT = "\N{EM SPACE}"
"""Discord drops ordinary spaces at the start of a line."""


def character_name(campaign: Campaign, character: int) -> str:
    return bold(campaign.name_of(character) or _("A deleted character"))


def note_text(note: SheetNote, *, brief: bool = False) -> str:
    """Write a GM's note for a sheet or a card. The board's is `brief`: only the name."""
    name = escape(note.name) if brief else bold(note.name)
    if note.gms_only:
        name = _("{note} (GMs only)", note=name)
    if brief:
        return name
    if note.until_scene_ends:
        name = _("{note}, until the scene ends", note=name)
    return _("{note}: {text}", note=name, text=escape(note.text)) if note.text else name


def paragraph(
    name: str, lines: Iterable[Line], *, sums: bool = False, details: bool = False, rules: bool = False
) -> list[str]:
    """Lay out one character's lines: each sentence on its own, and the phrases that follow it on one line below."""
    texts: list[str] = []
    joining = False
    for line in lines:
        if not line.text:
            pass
        elif line.mark or line.highlight or line.sentence or not name:
            texts.append(f"{line.mark} {line.text}" if line.mark else line.text)
            joining = False
        elif joining:
            texts[-1] += f" · {line.text}"
        else:
            texts.append(f"{INDENT}{line.text}" if texts else f"{name} · {line.text}")
            joining = True
        for extra in filter(None, (sums and line.arithmetic, details and line.details, rules and line.why)):
            texts.append(f"↳ {extra}" if texts or not name else f"{name} · {extra}")
            joining = False
    return texts


def in_full(campaign: Campaign, lines: LinesByCharacter, *, rules: bool = False) -> list[str]:
    """Lay out everyone's lines as running text with their sums, and with `rules` their reasons too."""
    texts = paragraph("", lines.get(None, []), sums=True, details=True, rules=rules)
    for character, own in lines.items():
        if character:
            if rules and texts:
                texts.append("")
            texts += paragraph(character_name(campaign, character), own, sums=True, details=True, rules=rules)
    return texts


def struck_through(texts: Iterable[str]) -> list[str]:
    """Strike out each line by itself, as Discord's marks do not reach over a quote or a blank line."""
    lines = (line.strip().removeprefix("> ") for text in texts for line in text.splitlines())
    return [f"~~{line}~~" for line in lines if line]


def notes(lines: LinesByCharacter) -> list[str]:
    """Return each different note once."""
    return list(dict.fromkeys(line.note for own in lines.values() for line in own if line.note))


def truncate_lines(lines: Sequence[str], size: int, hint: str = "") -> list[str]:
    """Keep as many lines as fit in `size`. Then say how many are left out, and the `hint` of where to find them."""
    for index, line in enumerate(lines):
        size -= width_of(line) + 1
        if size < 0:
            more = ngettext("… and {count} more line.", "… and {count} more lines.", len(lines) - index)
            return [*lines[:index], f"{more} {hint}".rstrip()]
    return list(lines)


def join_sections(*sections: Sequence[str]) -> list[str]:
    """Join blocks of lines with a blank line, leaving out the empty ones."""
    lines: list[str] = []
    for section in filter(any, sections):
        if lines:
            lines.append("")
        lines += [*section[:-1], section[-1].rstrip()]
    return lines
