"""What uploads have in common: their text, and the bounds on JSON."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from msgspec import Struct

from rules.parsing.names import clean_text, truncate
from rules.refusal import Refusal

JSON_VALUES = 500_000
"""More than the fullest campaign has. Ten megabytes of empty objects would take twenty times that in memory."""

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
WINDOWS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
}
CODE_PAGES = {**WINDOWS, "mac-roman": "Macintosh", "cp850": "MS-DOS"}


class Text(Struct, frozen=True):
    content: str
    guess: str | None
    """The code page that it was taken to be in. A few names are too little to be sure of one."""


def text_of(body: bytes, code_page: str | None = None) -> Text:
    """`code_page` is what the file is in, if it is not in Unicode."""
    import chardet  # only the worker reads files, so only the worker pays for it

    if not body.strip():
        raise Refusal("That file is empty. Save or export it again.")
    likely = [*UNICODE, *([code_page] if code_page else WINDOWS)]
    fallback = code_page or "cp1252"
    encoding = chardet.detect(
        body, include_encodings=likely, no_match_encoding=fallback, max_bytes=len(body) + 1, compat_names=False
    )["encoding"]
    if encoding is None:
        raise Refusal("That is not a text file. If it is a workbook, save it as CSV UTF-8 and send that.")
    try:
        return Text(body.decode(encoding), None if code_page else WINDOWS.get(encoding))
    except UnicodeError:
        raise Refusal("Some of that file's letters cannot be read. Save it again as UTF-8.") from None


@contextmanager
def reading_json(text: str) -> Iterator[None]:
    """Inside this, whatever is wrong with the text as JSON becomes a refusal."""
    if sum(map(text.count, ",[{")) > JSON_VALUES:
        raise Refusal("That file has more than {} values or is nested too deeply.", f"{JSON_VALUES:,}")
    try:
        yield
    except RecursionError:
        raise Refusal("That file is nested too deeply to be an export.") from None
    except msgspec.ValidationError as error:
        problem, at, place = str(error).replace("`", "").rpartition(" - at ")
        raise (wrong_at(place.removeprefix("$."), problem) if at else wrong_at("its top", place)) from None
    except msgspec.DecodeError as error:
        problem = re.sub(r"\(byte (\d+)\)", lambda byte: f"in line {_line_of(text, int(byte[1]))}", str(error))
        raise Refusal("That file is damaged or is not JSON ({}). Correct it, or export it again.", problem) from None


def _line_of(text: str, byte: int) -> int:
    return text.encode().count(b"\n", 0, byte) + 1


def wrong_at(place: str, problem: str) -> Refusal:
    return Refusal("That file is wrong at {}: {}. Correct it, or export it again.", *brief(place, problem))


def brief(*texts: str) -> list[str]:
    """Words from a file, cut down to fit a refusal."""
    return [truncate(clean_text(text[:1000]), 200) for text in texts]
