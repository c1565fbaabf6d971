"""Reading a table from a workbook or a CSV file: one header, a `name` column, and a column for each of some fields."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from data.formats.cells import SEPARATORS, Cells, Worksheet, is_workbook, read_csv, read_workbook, unescape_cell
from data.formats.uploads import Text, decode_text, excerpt, is_json
from rules.parsing.fields import Field
from rules.parsing.names import normalize, parse_name
from rules.refusal import Refusal

HEADER_WITHIN = 50
MAX_LISTED = 20

# A spreadsheet saves TRUE and FALSE in its user's language. All of these words are normalized.
_TRUE = "true wahr vrai verdadero verdadeiro vero waar sant sann sand tosi prawda pravda igaz истина ja oui si да ✓ ✔"
_FALSE = "false falsch faux falso onwaar falskt usann falsk epatosi falsz nepravda hamis ложь nein nej non нет"
_BOOLEANS = dict.fromkeys(_TRUE.split(), "yes") | dict.fromkeys(_FALSE.split(), "no")
_SUMS = "total totals sum summe gesamt summa totalt somme totale totaal suma razem итого всего"
_AVERAGES = "average mean medel media moyenne"
_NUMBER = re.compile(r"-?[0-9]{1,12}(?:[.,][0-9]+)?")
_DASHES = ("-", "–", "—")
"""What people put in a cell that has no value."""
_FORMULA_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|ERROR)!)")


class TableRow(Struct, frozen=True):
    number: int
    name: str
    values: dict[str, Any]
    """The value of each cell that is filled in, by its field's attribute."""


class Spreadsheet(Struct, frozen=True):
    rows: list[TableRow]
    unread_columns: tuple[str, ...] = ()
    """By title, or else by letter, so that a misspelt one is noticed."""
    unread_rows: tuple[tuple[int, str], ...] = ()
    """The number and name of each row that was taken for a total or a title."""
    unread_sheets: tuple[str, ...] = ()
    """The later sheets that have such a table too."""
    encoding_guessed: bool = False


class _Header(Struct, frozen=True):
    row: int
    titles: Cells
    columns: dict[int, str]
    """The name of the field that each column holds."""

    @property
    def has_name(self) -> bool:
        return "name" in self.columns.values()

    def distance(self) -> tuple[bool, int]:
        """Return a key that sorts the row most like a header first."""
        return not self.has_name, -len(set(self.columns.values()))

    def texts(self, cells: Cells) -> dict[str, str]:
        """Return the text of a row's cells that are filled in, by their field's name."""
        texts = {field: unescape_cell(cells.get(at, "")) for at, field in self.columns.items()}
        return {field: text for field, text in texts.items() if text and (field == "name" or text not in _DASHES)}

    def unread(self, cells: Cells) -> Iterator[str]:
        """Yield the title of each other column in which a row has something."""
        for at in islice((at for at in cells if at not in self.columns), MAX_LISTED):
            yield excerpt(self.titles.get(at, ""), 30) or _column_letter(at)


def read_table(
    file: bytes | Text, fields: Sequence[Field], *, limit: int, name_titles: Iterable[str] = ()
) -> Spreadsheet:
    """Read at most `limit` rows with distinct names. `name_titles` are titles that can stand in for `name`.

    This can take seconds, so run it in the worker.
    """
    reader = _Reader(fields, limit, name_titles)
    if isinstance(file, bytes) and is_workbook(file):
        return reader.read_workbook(read_workbook(file))
    return reader.read_csv(decode_text(file) if isinstance(file, bytes) else file)


@contextmanager
def in_row(number: int) -> Iterator[None]:
    """Add a row's number to any refusal. The number 0 is for a file that has no rows."""
    try:
        yield
    except Refusal as refusal:
        if not number:
            raise
        raise Refusal("Row {row}: {cause}", row=number, cause=refusal) from None


class _Reader:
    def __init__(self, fields: Sequence[Field], limit: int, name_titles: Iterable[str]) -> None:
        self.fields, self.limit = fields, limit
        self.required = ["name", *(field.name for field in fields if field.required)]
        self.own_titles = {_title_key(name): name for name in ("name", *(field.name for field in fields))}
        self.other_titles = {_title_key(title): field.name for field in fields for title in field.titles}
        self.other_titles |= {_title_key(title): "name" for title in name_titles}

    def read_csv(self, text: Text) -> Spreadsheet:
        if is_json(text.content):
            raise Refusal("That file is JSON, and this takes a spreadsheet: a workbook or a CSV file.")
        if re.search(r"(?m)^ *\| *:?-{3,}:? *\|", text.content):
            raise Refusal("That file is a Markdown table. Paste it into a spreadsheet, and send that.")
        headers = {mark: self._find_header(read_csv(text.content, mark, strict=False)) for mark in SEPARATORS}
        separator = min(headers, key=lambda mark: headers[mark].distance())
        table = self._read(headers[separator], read_csv(text.content, separator, strict=True))
        return replace(table, encoding_guessed=text.guessed)

    def read_workbook(self, sheets: list[Worksheet]) -> Spreadsheet:
        """Read the first sheet that has rows under all the required columns, or else the one most like that."""
        found = [(sheet, self._find_header(sheet.rows)) for sheet in sheets]
        found.sort(key=lambda pair: self._shortcomings(*pair))
        (sheet, header), *others = found
        try:
            table = self._read(header, sheet.rows)
        except Refusal as refusal:
            if not others or not header.columns:
                raise
            raise Refusal("In the sheet “{sheet}”: {cause}", sheet=excerpt(sheet.name, 30), cause=refusal) from None
        alike = [other for other in others if self._shortcomings(*other) == self._shortcomings(sheet, header)]
        return replace(table, unread_sheets=tuple(excerpt(other.name, 30) for other, _ in alike[:MAX_LISTED]))

    def _shortcomings(self, sheet: Worksheet, header: _Header) -> tuple[bool, ...]:
        """Return what speaks against a sheet's being the table, the weightiest first."""
        below = (header.texts(cells) for number, cells in sheet.rows if number > header.row)
        lacks_columns = not set(self.required) <= set(header.columns.values())
        return not header.has_name, len(header.columns) < 2, all(map(_is_blank, below)), lacks_columns

    def _read(self, header: _Header, lines: Iterable[tuple[int, Cells]]) -> Spreadsheet:
        self._check(header)
        rows: dict[str, TableRow] = {}
        unread_columns = dict.fromkeys(header.unread(header.titles))
        unread_rows: list[tuple[int, str]] = []
        below = [(number, cells) for number, cells in lines if number > header.row]
        headers = {index for index, line in enumerate(below) if self._repeats_header(header, *line)}
        for index, (number, cells) in enumerate(below):
            texts = header.texts(cells)
            if index in headers or _is_blank(texts):
                continue
            is_title = len(cells) == 1 and index + 1 in headers
            if is_title or self._is_total(texts, cells, list(rows.values())):
                unread_rows.append((number, excerpt(texts.get("name") or next(iter(texts.values())), 30)))
                continue
            if len(rows) == self.limit:
                raise Refusal("At most {limit} rows can be imported, and that file has more.", limit=self.limit)
            with in_row(number):
                row = self._row(number, texts)
            if (first := rows.setdefault(normalize(row.name), row)) is not row:
                raise Refusal(
                    "{name} is in the file twice, in rows {first} and {second}. Remove or rename one.",
                    name=row.name,
                    first=first.number,
                    second=number,
                )
            if len(unread_columns) < MAX_LISTED:
                unread_columns |= dict.fromkeys(header.unread(cells))
        if not rows:
            raise Refusal("There is nothing to import below the header in row {row}.", row=header.row)
        return Spreadsheet(
            list(rows.values()), tuple(islice(unread_columns, MAX_LISTED)), tuple(unread_rows[:MAX_LISTED])
        )

    def _find_header(self, lines: Iterable[tuple[int, Cells]]) -> _Header:
        """Return the first of the rows that have the most known titles."""
        headers = (self._header(number, cells) for number, cells in islice(lines, HEADER_WITHIN))
        return min(headers, key=_Header.distance, default=self._header(1, {}))

    def _header(self, number: int, cells: Cells) -> _Header:
        """Read a row as titles. A field's other titles count only if no column has its own."""
        keys = {at: _title_key(title) for at, title in cells.items()}
        columns = {at: self.own_titles[key] for at, key in keys.items() if key in self.own_titles}
        for title, field in self.other_titles.items():
            if field not in columns.values():
                columns |= {at: field for at, key in keys.items() if key == title and at not in columns}
        return _Header(number, cells, columns)

    def _repeats_header(self, header: _Header, number: int, cells: Cells) -> bool:
        """Return whether a row is the header again. Refuse one that is the header of another table."""
        again = self._header(number, cells)
        if again.columns == header.columns and (len(header.columns) > 1 or cells == header.titles):
            return True
        titles = {_title_key(title) for title in cells.values()} & self.own_titles.keys()
        if len(titles) > 1 and again.has_name and 2 * len(again.columns) > len(cells):
            raise Refusal(
                "Rows {first} and {second} both look like column titles. A file takes one table, so put all the rows "
                "under one header, or send each table by itself.",
                first=header.row,
                second=number,
            )
        return False

    def _check(self, header: _Header) -> None:
        if not header.columns:
            raise Refusal(
                "That file has no header. It needs a row of column titles, with at least {required}, above the other "
                "rows.",
                required=self.required,
            )
        if not header.has_name:
            raise Refusal("The header in row {row} needs a column called name.", row=header.row)
        seen: dict[str, int] = {}
        for at, field in header.columns.items():
            if (first := seen.setdefault(field, at)) != at:
                raise Refusal(
                    "Row {row} has more than one column for {field}: “{first}” and “{second}”. Remove or rename all "
                    "but one.",
                    row=header.row,
                    field=field,
                    first=excerpt(header.titles[first], 30),
                    second=excerpt(header.titles[at], 30),
                )

    def _is_total(self, texts: dict[str, str], cells: Cells, above: list[TableRow]) -> bool:
        """Return whether a row is named like "Total", and holds nothing but the sums or averages of the rows above."""
        title = normalize(texts.get("name", "")[:20]).rstrip(":")
        if len(above) < 2 or title not in (*_SUMS.split(), *_AVERAGES.split()):
            return False
        if sum(not _NUMBER.fullmatch(cell.strip()) for cell in cells.values()) > 1:
            return False
        for field in self.fields:
            column = (row.values.get(field.attribute) for row in above)
            numbers = [value for value in column if isinstance(value, int)]
            if numbers and field.name in texts:
                expected = sum(numbers) / (len(numbers) if title in _AVERAGES.split() else 1)
                if abs(float(texts[field.name].replace(",", ".")) - expected) > 0.5:
                    return False
        return True

    def _row(self, number: int, texts: dict[str, str]) -> TableRow:
        if "name" not in texts:
            raise Refusal("The cell for {field} is empty. Fill it in, or remove the row.", field="name")
        for field, text in texts.items():
            if _FORMULA_ERROR.fullmatch(text):
                raise Refusal(
                    "The cell for {field} shows the error {text}. Fix its formula, or type a value.",
                    field=field,
                    text=text,
                )
        values = {field.attribute: _parse(field, texts[field.name]) for field in self.fields if field.name in texts}
        return TableRow(number, parse_name(texts["name"]), values)


def _title_key(title: str) -> str:
    """Return a key by which `Mind Save:`, `mind_save` and `MindSave` are the same title."""
    return re.sub(r"[\s_:*-]+", "", normalize(title[:100]))


def _is_blank(texts: dict[str, str]) -> bool:
    """Whether a row has no name, and only the FALSE and 0 of tick boxes and formulas that were filled down."""
    return "name" not in texts and all(t == "0" or _BOOLEANS.get(normalize(t[:20])) == "no" for t in texts.values())


def _parse(field: Field, text: str) -> object:
    is_boolean = isinstance(field.kind, msgspec.inspect.BoolType)
    return field.parse(_BOOLEANS.get(normalize(text[:20]), text) if is_boolean else text)


def _column_letter(at: int) -> str:
    return (_column_letter(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)
