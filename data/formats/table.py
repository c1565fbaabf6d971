"""Reading a table from a workbook or a CSV file: a `name` column, and a column for each field of a struct."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from data.formats.cells import SEPARATORS, Cells, Worksheet, is_workbook, read_csv, read_workbook, unescape_cell
from data.formats.uploads import Text, decode_text, excerpt
from rules.model.edits import refusing_invalid
from rules.parsing.fields import Field, fields_of
from rules.parsing.names import normalize, parse_name
from rules.refusal import N_, Refusal

_NO_HEADER = N_(
    "That file has no header. It needs a row of column titles, with at least {required}, above the other rows."
)

V = TypeVar("V", bound=Struct)

HEADER_WITHIN = 50
MAX_LISTED = 20

# A spreadsheet saves TRUE and FALSE in its user's language. All of these words are normalized.
_TRUE = "true wahr vrai verdadero verdadeiro vero waar sant sann sand tosi prawda pravda igaz истина ja oui si да ✓ ✔"
_FALSE = "false falsch faux falso onwaar falskt usann falsk epatosi falsz nepravda hamis ложь nein nej non нет"
_BOOLEANS = dict.fromkeys(_TRUE.split(), "yes") | dict.fromkeys(_FALSE.split(), "no")
_TOTALS = "total totals sum average summe gesamt summa totalt somme moyenne totale totaal suma razem итого всего"
_FORMULA_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|ERROR)!)")


class Row(Struct, Generic[V], frozen=True):
    number: int
    name: str
    values: V
    filled: tuple[str, ...]
    """The attributes of `values` whose cells were filled in. The others hold their defaults."""


class Table(Struct, Generic[V], frozen=True):
    rows: list[Row[V]]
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
    """The field that each column holds."""
    missing: list[str]

    def distance(self) -> tuple[int, bool, int, int]:
        """Return a key that sorts the row most like a header first."""
        return len(self.missing), not self.columns, self.row, -len(self.columns)

    def unread(self, cells: Cells) -> Iterator[str]:
        """Yield the title of each other column in which a row has something."""
        for at in islice((at for at in cells if at not in self.columns), MAX_LISTED):
            yield excerpt(self.titles.get(at, ""), 30) or _column_letter(at)


def read_table(file: bytes | Text, struct: type[V], *, limit: int, name_titles: Iterable[str] = ()) -> Table[V]:
    """Read at most `limit` rows with distinct names. `name_titles` are other titles for the `name` column.

    This can take seconds, so run it in the worker.
    """
    reader = _Reader(struct, limit, name_titles)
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


class _Reader(Generic[V]):
    def __init__(self, struct: type[V], limit: int, name_titles: Iterable[str]) -> None:
        self.struct, self.limit, self.fields = struct, limit, fields_of(struct)
        self.required = ["name", *(field.name for field in self.fields if field.required)]
        self.titles = {_title_key(title): "name" for title in ("name", *name_titles)}
        self.titles |= {_title_key(field.name): field.name for field in self.fields}

    def read_csv(self, text: Text) -> Table[V]:
        headers = {mark: self._find_header(read_csv(text.content, mark, strict=False)) for mark in SEPARATORS}
        separator = min(headers, key=lambda mark: headers[mark].distance())
        table = self._read(headers[separator], read_csv(text.content, separator, strict=True))
        return replace(table, encoding_guessed=text.guessed)

    def read_workbook(self, sheets: list[Worksheet]) -> Table[V]:
        """Read the first sheet with rows under a whole header. Failing that, the refusal is about the nearest."""
        found = [(sheet, self._find_header(sheet.rows)) for sheet in sheets]
        usable = [(sheet, header) for sheet, header in found if self._has_rows(sheet, header)]
        if not any(header.columns for _, header in found):
            raise Refusal(_NO_HEADER, required=self.required)
        sheet, header = usable[0] if usable else min(found, key=lambda pair: pair[1].distance())
        try:
            table = self._read(header, sheet.rows)
        except Refusal as refusal:
            if len(sheets) == 1:
                raise
            raise Refusal("In the sheet “{sheet}”: {cause}", sheet=excerpt(sheet.name, 30), cause=refusal) from None
        return replace(table, unread_sheets=tuple(excerpt(other.name, 30) for other, _ in usable[1:MAX_LISTED]))

    def _has_rows(self, sheet: Worksheet, header: _Header) -> bool:
        below = (cells for number, cells in sheet.rows if number > header.row)
        return not header.missing and not all(_is_blank(_by_field(header, cells)) for cells in below)

    def _read(self, header: _Header, lines: Iterable[tuple[int, Cells]]) -> Table[V]:
        self._check(header)
        rows: dict[str, Row[V]] = {}
        unread_columns, unread_rows = dict.fromkeys(header.unread(header.titles)), list[tuple[int, str]]()
        below = [(number, cells) for number, cells in lines if number > header.row]
        for index, (number, cells) in enumerate(below):
            texts = _by_field(header, cells)
            if not (later := self._header(number, cells)).missing:  # another table, perhaps in another order
                header = self._check(later)
            elif _is_blank(texts):
                pass
            elif _is_total(texts, len(rows)) or self._is_title(cells, below[index + 1 : index + 2]):
                unread_rows.append((number, excerpt(texts.get("name") or next(iter(texts.values())), 30)))
            elif len(rows) == self.limit:
                raise Refusal("At most {limit} rows can be imported, and that file has more.", limit=self.limit)
            else:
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
        return Table(list(rows.values()), tuple(islice(unread_columns, MAX_LISTED)), tuple(unread_rows[:MAX_LISTED]))

    def _is_title(self, cells: Cells, following: list[tuple[int, Cells]]) -> bool:
        """Return whether a row is one cell above a header, and could not be a whole row of the table."""
        alone = len(cells) == 1 and len(self.required) > 1
        return alone and any(not self._header(*line).missing for line in following)

    def _find_header(self, lines: Iterable[tuple[int, Cells]]) -> _Header:
        """Return the first row with all the required columns, or else the one with the most of them."""
        headers = (self._header(number, cells) for number, cells in islice(lines, HEADER_WITHIN))
        return min(headers, key=_Header.distance, default=self._header(1, {}))

    def _header(self, number: int, cells: Cells) -> _Header:
        columns = {at: field for at, title in cells.items() if (field := self.titles.get(_title_key(title)))}
        return _Header(number, cells, columns, [field for field in self.required if field not in columns.values()])

    def _check(self, header: _Header) -> _Header:
        if not header.columns:
            raise Refusal(_NO_HEADER, required=self.required)
        if header.missing:
            raise Refusal(
                "The header in row {row} lacks {missing}. It needs at least {required}.",
                row=header.row,
                missing=header.missing,
                required=self.required,
            )
        seen: dict[str, int] = {}
        for at, field in header.columns.items():
            if (first := seen.setdefault(field, at)) != at:
                titles = [excerpt(header.titles[column], 30) for column in (first, at)]
                raise Refusal(
                    "Row {row} has more than one column for {field}: “{first}” and “{second}”. Remove or rename all "
                    "but one.",
                    row=header.row,
                    field=field,
                    first=titles[0],
                    second=titles[1],
                )
        return header

    def _row(self, number: int, texts: dict[str, str]) -> Row[V]:
        for field in self.required:
            if field not in texts:
                raise Refusal("The cell for {field} is empty. Fill it in, or remove the row.", field=field)
        for field, text in texts.items():
            if _FORMULA_ERROR.fullmatch(text):
                raise Refusal(
                    "The cell for {field} shows the error {text}. Mend its formula, or type a value.",
                    field=field,
                    text=text,
                )
        values = {f.attribute: _parse(f, texts[f.name]) for f in self.fields if f.name in texts}
        struct = self.struct(**values)
        with refusing_invalid():
            msgspec.convert(msgspec.to_builtins(struct), self.struct)
        return Row(number, parse_name(texts["name"]), struct, tuple(values))


def _title_key(title: str) -> str:
    """Return a key by which `Mind Save:`, `mind_save` and `MindSave` are the same title."""
    return re.sub(r"[\s_:*-]+", "", normalize(title[:100]))


def _by_field(header: _Header, cells: Cells) -> dict[str, str]:
    return {field: text for at, field in header.columns.items() if (text := unescape_cell(cells.get(at, "")))}


def _is_blank(texts: dict[str, str]) -> bool:
    """Whether a row has no name, and only the FALSE and 0 of tick boxes and formulas that were filled down."""
    return "name" not in texts and all(t == "0" or _BOOLEANS.get(normalize(t[:20])) == "no" for t in texts.values())


def _is_total(texts: dict[str, str], rows_above: int) -> bool:
    return rows_above > 1 and normalize(texts.get("name", "")[:20]).rstrip(":") in _TOTALS.split()


def _parse(field: Field, text: str) -> object:
    is_boolean = isinstance(field.kind, msgspec.inspect.BoolType)
    return field.parse(_BOOLEANS.get(normalize(text[:20]), text) if is_boolean else text)


def _column_letter(at: int) -> str:
    return (_column_letter(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)
