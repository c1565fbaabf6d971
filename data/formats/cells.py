"""Reading the cells of a workbook or a CSV file as text, and writing a CSV file."""

import csv
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from io import BytesIO, StringIO
from zipfile import BadZipFile, ZipFile

import msgspec
from msgspec import Struct

from data.formats import workbook_process
from data.formats.workbook_process import EXIT_PASSWORD, EXIT_UNREADABLE, MAX_CELLS
from rules.parsing.names import clean_text
from rules.refusal import N_, Refusal

_HAS_PASSWORD = N_("That workbook has a password. Save a copy without one.")
_TOO_LARGE = N_("That workbook is too large to read, or has cells very far apart. Copy the table into a new workbook.")
_UNREADABLE = N_(
    "That file is damaged, has a password, or is not a workbook. Save it again as .xlsx, .ods or CSV UTF-8."
)

SEPARATORS = ",;\t"
MAX_LINE_LENGTH = 100_000
MAX_LINES = 20_000
MAX_UNPACKED = 50 * 2**20
MAX_SECONDS = 10

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
"""The name of the stream in which Excel keeps a workbook that has a password."""
# A spreadsheet runs a cell that starts with one of these signs, and shows it as text after an apostrophe.
_FORMULA = re.compile("'*[-=+@\t\r＝＋－＠]")

Cells = dict[int, str]
"""A row's cells that are not empty, by column from 0."""


class Worksheet(Struct, frozen=True):
    name: str
    rows: list[tuple[int, Cells]]
    """The rows that are not empty, numbered from 1 as a spreadsheet numbers them."""


def is_workbook(body: bytes) -> bool:
    return body.startswith((_ZIP, _OLE))


def read_workbook(body: bytes) -> list[Worksheet]:
    """Return the sheets of an .xlsx, .xls or .ods file, with the hidden ones last."""
    if body.startswith(_ZIP):
        _check_archive(body)
    elif _ENCRYPTED in body:
        raise Refusal(_HAS_PASSWORD)
    command = [sys.executable, "-P", workbook_process.__file__]
    try:
        done = subprocess.run(command, input=body, capture_output=True, timeout=MAX_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise Refusal(_TOO_LARGE) from None
    if done.returncode == EXIT_PASSWORD:
        raise Refusal(_HAS_PASSWORD)
    if done.returncode in (EXIT_UNREADABLE, 1):  # calamine panics on some damaged files
        raise Refusal(_UNREADABLE)
    if done.returncode:
        raise Refusal(_TOO_LARGE)
    if sheets := msgspec.json.decode(done.stdout, type=list[Worksheet]):
        return sheets
    raise Refusal(_UNREADABLE)


def read_csv(text: str, separator: str, *, strict: bool) -> Iterator[tuple[int, Cells]]:
    """Yield the rows that are not empty, with their numbers. Only a `strict` reading refuses a stray quote."""
    text = text.rstrip(f"{SEPARATORS}\r\n ")  # Excel saves every formatted row, and there can be a million
    number = filled = 0
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for number, row in enumerate(reader, 1):
            if cells := {at: cell for at, cell in enumerate(row) if cell.strip()}:
                filled += len(cells)
                if filled > MAX_CELLS:
                    raise Refusal(
                        "That file has over {limit} filled cells. Save the table on a sheet of its own.",
                        limit=MAX_CELLS,
                    )
                yield number, cells
    except csv.Error:
        if strict:
            raise Refusal(
                "Row {row} has a quotation mark out of place, or one that never closes.", row=number + 1
            ) from None


def write_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """Write rows so that no text runs as a formula. The byte order mark tells Excel that the file is UTF-8."""
    out = StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_escape_cell, row) for row in rows)
    return out.getvalue().encode("utf-8-sig")


def unescape_cell(cell: str) -> str:
    """Clean a cell's text, and remove the apostrophe that `write_csv` puts before what looks like a formula."""
    text = clean_text(cell)
    return text.removeprefix("'") if _FORMULA.match(text) else text


def _escape_cell(value: object) -> int | str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return value
    if value is None:
        return ""
    text = " ".join(map(str, value)) if isinstance(value, tuple) else str(value)
    return f"'{text}" if _FORMULA.match(text) else text


def _check_archive(body: bytes) -> None:
    """Refuse a zip by what it declares. One that lies about its size meets the limits on memory and time."""
    try:
        with ZipFile(BytesIO(body)) as archive:
            sizes = {part.filename: part.file_size for part in archive.infolist()}
    except (BadZipFile, NotImplementedError, ValueError):
        raise Refusal(_UNREADABLE) from None
    if "xl/workbook.bin" in sizes:
        raise Refusal("That is a binary workbook (.xlsb), which I cannot read. Save it as .xlsx or CSV UTF-8.")
    if sum(size for name, size in sizes.items() if not name.startswith(("xl/media/", "Pictures/"))) > MAX_UNPACKED:
        raise Refusal(_TOO_LARGE)


def _lines(text: str) -> Iterator[str]:
    for number, line in enumerate(re.finditer(r"[^\r\n]*(?:\r\n?|\n|\Z)", text)):
        if number > MAX_LINES:
            raise Refusal("That file has over {limit} lines. Save the table on a sheet of its own.", limit=MAX_LINES)
        if line.end() - line.start() > MAX_LINE_LENGTH:
            raise Refusal(
                "That file has a line of over {limit} letters, which is too long for a table.", limit=MAX_LINE_LENGTH
            )
        yield line[0]
