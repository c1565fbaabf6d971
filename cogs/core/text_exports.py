"""The journal and the party in words, for reading outside Discord. These jobs run in the worker process."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from msgspec.structs import replace

from cogs.core.ui.event_text import log_lines
from cogs.core.ui.i18n import N_, _
from cogs.core.ui.markdown import escape, plain_text
from cogs.core.ui.renderer import Renderer
from data.formats.cells import write_csv
from data.formats.spreadsheets import character_values
from data.records.journal import entries_of
from rules.model.campaign import Campaign
from rules.model.journal import Entry, Fact, Viewer
from rules.parsing.fields import fields_of
from rules.parsing.names import normalize

HEADING_BYTES = 1000

# `escape` has escaped these signs in whatever a person typed.
_MENTION = re.compile(r"<(@&|@|#)\d+>")
_UNNAMED = {"@&": N_("a role"), "@": N_("someone"), "#": N_("a channel")}
_BAR = re.compile(r"[▰▱]+\s*")


def write_party_csv(campaign: Campaign, renderer: Renderer) -> bytes:
    """A row for each character, in the order of their names."""
    rows = []
    for character in sorted(campaign.characters.values(), key=lambda character: normalize(character.name)):
        status = _BAR.sub("", plain_text(renderer.status(character.sheet, campaign.rule_context(character))))
        rows.append({"name": character.name, **character_values(campaign, character), "status": status})
    titles = list(rows[0]) if rows else ["name", *(field.name for field in fields_of(campaign.ruleset.stats))]
    return write_csv([titles, *(row.values() for row in rows)])


def write_markdown_log(path: Path, campaign: Campaign, renderer: Renderer, size: int) -> list[bytes]:
    """The whole log as a GM sees it, in Markdown files of at most `size` bytes."""
    parts = list(in_parts((block.encode() for block in _blocks(path, campaign, renderer)), size))
    files = []
    for number, blocks in enumerate(parts, 1):
        which = f" Part {number} of {len(parts)}." if len(parts) > 1 else ""
        about = f"A campaign of {campaign.ruleset.title}. Times are UTC.{which}"
        files.append(b"".join([f"# {escape(campaign.info.name)}\n\n{about}\n".encode(), *blocks]))
    return files


def in_parts(blocks: Iterable[bytes], size: int) -> Iterator[list[bytes]]:
    """Whole blocks, as many at a time as fit in `size` bytes under a heading."""
    part: list[bytes] = []
    room = size - HEADING_BYTES
    for block in blocks:
        if part and len(block) > room:
            yield part
            part, room = [], size - HEADING_BYTES
        part.append(block)
        room -= len(block)
    yield part


def told(campaign: Campaign, renderer: Renderer, entry: Entry, facts: list[Fact], viewer: Viewer) -> list[str]:
    """An entry's lines in the log, with nobody's id in them."""
    text = "\n".join(log_lines(campaign, renderer, replace(entry, actor=None, subject=None), facts, viewer))
    return [line for line in _MENTION.sub(lambda mention: _(_UNNAMED[mention[1]]), text).split("\n") if line]


def _blocks(path: Path, campaign: Campaign, renderer: Renderer) -> Iterator[str]:
    gm, day = Viewer(None, gm=True), None
    for entry in entries_of(path, campaign):
        if facts := gm.sees(campaign, entry):
            time = datetime.fromtimestamp(entry.at, UTC)
            heading = "" if time.date() == day else f"\n## {time.date()}\n"
            day = time.date()
            title = f"**#{entry.number}** `{entry.action}` · {time:%H:%M}"
            lines = [title, *told(campaign, renderer, entry, facts, gm)]
            yield heading + "\n" + "  \n".join(lines) + "\n"
