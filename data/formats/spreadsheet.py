"""A party as CSV: a row for each character, and a column for each option of `create`."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice

import msgspec
from msgspec import Struct

from data.formats.uploads import brief
from rules import limits
from rules.model.campaign import Character
from rules.model.ruleset import Ruleset
from rules.parsing.fields import Field, fields_of, shown
from rules.parsing.names import clean_text, listed, normalize
from rules.refusal import Refusal

SEPARATORS = ",;\t"
HEADER_WITHIN = 50
LONGEST_LINE = 100_000
MOST_LINES = 20_000
MOST_LISTED = 20
NAME_COLUMNS = ("name", "character", "character-name")

# A spreadsheet saves TRUE and FALSE in its user's language. All of these words are folded.
_TRUE = "true wahr vrai verdadero verdadeiro vero waar sant sann sand tosi prawda pravda igaz истина ja oui si да ✓ ✔"
_FALSE = "false falsch faux falso onwaar falskt usann falsk epatosi falsz nepravda hamis ложь nein nej non нет"
_TICKS = dict.fromkeys(_TRUE.split(), "yes") | dict.fromkeys(_FALSE.split(), "no")
_TOTALS = "total totals sum average summe gesamt summa totalt somme moyenne totale totaal suma razem итого всего"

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
    totals: tuple[str, ...] = ()
    """The rows that were taken for sums, and not for characters."""


class Header(Struct, frozen=True):
    separator: str
    row: int
    titles: list[str]
    columns: list[tuple[str, int]]
    """Each option that has a column, and where it is."""

    def unused(self, row: list[str]) -> Iterator[str]:
        """The other columns in which this row has something."""
        used = {at for _, at in self.columns}
        for at in islice((at for at, cell in enumerate(row) if at not in used and cell.strip()), MOST_LISTED):
            (title,) = brief(self.titles[at] if at < len(self.titles) else "")
            yield title or f"column {at + 1} (no title)"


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
    """A later header starts another table, whose columns can be in another order."""
    text = text.rstrip(f"{SEPARATORS}\r\n ")  # Excel saves every formatted row, and there can be a million
    header = _find_header(ruleset, text)
    newcomers: list[Newcomer] = []
    unused, totals = dict.fromkeys(header.unused(header.titles)), list[str]()
    for number, row in _rows(text, header.separator, strict=True):
        if number <= header.row or row == header.titles:
            continue
        cells = {option: _unguarded(row[at]) for option, at in header.columns if at < len(row) and clean_text(row[at])}
        if _is_blank(cells):
            pass
        elif not _missing(ruleset, later := _header(ruleset, header.separator, number, row)):
            header = _sound(ruleset, later)
        elif len(newcomers) + len(totals) == limits.CHARACTERS:
            raise Refusal("A campaign holds {} characters at most, and that file has more.", limits.CHARACTERS)
        elif len(newcomers) > 1 and normalize(cells.get("name", "")).rstrip(":") in _TOTALS.split():
            totals.append(f"{number} ({cells['name']})")
        else:
            try:
                newcomers.append(_newcomer(ruleset, cells, number))
            except Refusal as refusal:
                raise refusal.within("Row {}: ", number) from None
        if len(unused) < MOST_LISTED:
            unused |= dict.fromkeys(header.unused(row))
    if not newcomers:
        raise Refusal("That file has no characters below its header in row {}. Add a row for each.", header.row)
    return Party(newcomers, tuple(islice(unused, MOST_LISTED)), tuple(totals[:MOST_LISTED]))


def _is_blank(cells: dict[str, str]) -> bool:
    """Tick boxes and formulas that were filled down past the last character leave FALSE and 0."""
    return "name" not in cells and all(cell == "0" or _TICKS.get(normalize(cell)) == "no" for cell in cells.values())


def _cell(value: object) -> int | str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return value
    text = "" if value is None else shown(value)
    return f"'{text}" if _FORMULA.match(text) else text


def _unguarded(cell: str) -> str:
    text = clean_text(cell)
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
    for number, line in enumerate(re.finditer(r"[^\r\n]*(?:\r\n?|\n|\Z)", text)):
        if number > MOST_LINES:
            raise Refusal("That file has over {} lines. Save the party on a sheet of its own.", f"{MOST_LINES:,}")
        if line.end() - line.start() > LONGEST_LINE:
            raise Refusal("That file has a line of over {} characters, so it is no party.", f"{LONGEST_LINE:,}")
        yield line[0]


def _find_header(ruleset: Ruleset, text: str) -> Header:
    """The first row with all the columns that are needed. Failing that, the refusal is about the nearest."""
    headers = (
        _header(ruleset, separator, number, row)
        for separator in SEPARATORS
        for number, row in islice(_rows(text, separator, strict=False), HEADER_WITHIN)
    )
    nearest = min(
        headers,
        key=lambda header: (len(_missing(ruleset, header)), header.row, -len(header.columns)),
        default=Header(",", 1, [], []),
    )
    return _sound(ruleset, nearest)


def _header(ruleset: Ruleset, separator: str, number: int, row: list[str]) -> Header:
    options = dict.fromkeys(NAME_COLUMNS, "name") | {field.name: field.name for field in fields_of(ruleset.stats)}
    titles = (re.sub(r"[\s_-]+", "-", normalize(title[:100].strip()).strip(" :*")) if title else "" for title in row)
    return Header(separator, number, row, [(options[title], at) for at, title in enumerate(titles) if title in options])


def _needed(ruleset: Ruleset) -> list[str]:
    return ["name", *(field.name for field in fields_of(ruleset.stats) if field.required)]


def _missing(ruleset: Ruleset, header: Header) -> list[str]:
    found = dict(header.columns)
    return [option for option in _needed(ruleset) if option not in found]


def _sound(ruleset: Ruleset, header: Header) -> Header:
    if missing := _missing(ruleset, header):
        fault = f"Row {header.row} has no column for {listed(missing, 'or')}."
        raise Refusal(
            f"{{}} A {ruleset.title} party is a CSV file with columns named like the options of "
            f"/{ruleset.key} create, at least {{}}.",
            fault if header.columns else "That file has no header.",
            listed(_needed(ruleset)),
        )
    first: dict[str, int] = {}
    for option, at in header.columns:
        if first.setdefault(option, at) != at:
            raise Refusal(
                "Row {} has more than one column for {}: “{}” and “{}”. Remove or rename all but one.",
                header.row,
                option,
                *brief(header.titles[first[option]], header.titles[at]),
            )
    return header


def _newcomer(ruleset: Ruleset, cells: dict[str, str], row: int) -> Newcomer:
    for option in _needed(ruleset):
        if option not in cells:
            raise Refusal("{} is empty. Fill it in, or remove the row.", option)
    values = {f.attribute: _value(f, cells[f.name]) for f in fields_of(ruleset.stats) if f.name in cells}
    try:
        return Newcomer(cells["name"], msgspec.convert(values, ruleset.stats), row)
    except msgspec.ValidationError as error:
        raise Refusal("{}.", error) from None


def _value(field: Field, cell: str) -> object:
    return field.parse(_TICKS.get(normalize(cell), cell) if isinstance(field.kind, msgspec.inspect.BoolType) else cell)
