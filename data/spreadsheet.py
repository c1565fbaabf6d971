"""A party as CSV: a row for each character, and a column for each option of `create`."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice

import msgspec
from msgspec import Struct

from data.uploads import brief
from rules import limits
from rules.campaign import Character
from rules.fields import fields_of, shown
from rules.names import fold, listed, tidy
from rules.refusal import Refusal
from rules.ruleset import Ruleset

SEPARATORS = ",;\t"
HEADER_WITHIN = 50
LONGEST_LINE = 100_000
NAME_COLUMNS = ("name", "character", "character-name")

# A spreadsheet runs a cell that starts with one of these signs, and shows it as text after an apostrophe.
_FORMULA = re.compile("'*[-=+@\t\r＝＋－＠]")


class Newcomer(Struct, frozen=True):
    name: str
    stats: Struct
    row: int | None = None


class Party(Struct, frozen=True):
    newcomers: list[Newcomer]
    unused: tuple[str, ...] = ()
    """The columns that were not read, so that a misspelt one is noticed."""


class Header(Struct, frozen=True):
    separator: str
    row: int
    titles: list[str]
    columns: list[tuple[str, int]]
    """Each option that has a column, and where it is."""


def write_party(ruleset: Ruleset, party: Iterable[tuple[Character, str]]) -> bytes:
    """Each character comes with their status. The byte order mark tells Excel that this is UTF-8."""
    fields, out = fields_of(ruleset.stats), StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["name", *(field.name for field in fields), "status"])
    for character, status in party:
        stats = ruleset.stats_of(character.sheet)
        writer.writerow(map(_cell, [character.name, *(getattr(stats, f.attribute) for f in fields), status]))
    return out.getvalue().encode("utf-8-sig")


def read_party(ruleset: Ruleset, text: str) -> Party:
    header = _find_header(ruleset, text)
    newcomers: list[Newcomer] = []
    for number, row in _rows(text, header.separator, strict=True):
        cells = {option: _unguarded(row[at]) for option, at in header.columns if at < len(row) and tidy(row[at])}
        if number <= header.row or not cells or row == header.titles:
            continue
        if len(newcomers) == limits.CHARACTERS:
            raise Refusal("A campaign holds {} characters at most, and that file has more.", limits.CHARACTERS)
        try:
            newcomers.append(_newcomer(ruleset, cells, number))
        except Refusal as refusal:
            raise refusal.within("Row {}: ", number) from None
    if not newcomers:
        raise Refusal("That file has no characters below its header in row {}. Add a row for each.", header.row)
    used = {at for _, at in header.columns}
    unused = (title for at, title in enumerate(header.titles) if at not in used and tidy(title))
    return Party(newcomers, tuple(brief(*islice(unused, 20))))


def _cell(value: object) -> int | str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return value
    text = "" if value is None else shown(value)
    return f"'{text}" if _FORMULA.match(text) else text


def _unguarded(cell: str) -> str:
    text = tidy(cell)
    return text.removeprefix("'") if _FORMULA.match(text) else text


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, numbered as a spreadsheet numbers them."""
    number, reader = 0, csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for number, row in enumerate(reader, 1):
            if any(row):
                yield number, row
    except csv.Error:
        if strict:
            raise Refusal("Row {} has a quotation mark out of place, or one that never closes.", number + 1) from None


def _lines(text: str) -> Iterator[str]:
    for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n|\Z)", text):
        if line.end() - line.start() > LONGEST_LINE:
            raise Refusal("That file has a line of over {} characters, so it is no party.", f"{LONGEST_LINE:,}")
        yield line[0]


def _find_header(ruleset: Ruleset, text: str) -> Header:
    """The row, and the separator, that give the most known columns."""
    fields = fields_of(ruleset.stats)
    options = dict.fromkeys(NAME_COLUMNS, "name") | {field.name: field.name for field in fields}
    headers = (
        Header(separator, number, row, _columns(row, options))
        for separator in SEPARATORS
        for number, row in islice(_rows(text, separator, strict=False), HEADER_WITHIN)
    )
    header = max(headers, key=lambda header: len(dict(header.columns)), default=Header(",", 1, [], []))
    needed, found = ["name", *(field.name for field in fields if field.required)], [o for o, _ in header.columns]
    if missing := [option for option in needed if option not in found]:
        raise Refusal(
            f"{{}} A {ruleset.title} party is a CSV file with columns named like the options of "
            f"/{ruleset.key} create, at least {{}}.",
            f"Row {header.row} has no column for {listed(missing, 'or')}." if found else "That file has no header.",
            listed(needed),
        )
    if twice := next((option for option in found if found.count(option) > 1), None):
        raise Refusal("Row {} has more than one column for {}. Remove or rename all but one.", header.row, twice)
    return header


def _columns(row: list[str], options: dict[str, str]) -> list[tuple[str, int]]:
    titles = (re.sub(r"[\s_-]+", "-", fold(title[:100].strip())) if title else "" for title in row)
    return [(options[title], at) for at, title in enumerate(titles) if title in options]


def _newcomer(ruleset: Ruleset, cells: dict[str, str], row: int) -> Newcomer:
    fields = fields_of(ruleset.stats)
    for option in ("name", *(field.name for field in fields if field.required)):
        if option not in cells:
            raise Refusal("{} is empty. Fill it in, or remove the row.", option)
    values = {field.attribute: field.parse(cells[field.name]) for field in fields if field.name in cells}
    try:
        return Newcomer(cells["name"], msgspec.convert(values, ruleset.stats), row)
    except msgspec.ValidationError as error:
        raise Refusal("{}.", error) from None
