"""Decoding an uploaded file's text, and refusing JSON that is wrong or too large."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from msgspec import Struct

from rules.parsing.names import clean_text, truncate
from rules.refusal import Refusal

MAX_JSON_VALUES = 500_000
"""More than the fullest campaign has. Ten megabytes of empty objects would take twenty times that in memory."""
_FENCE = re.compile(r"\A```\w*(?=\n)|(?<=\n)```\n*\Z")
"""The marks around text that was copied from a chat."""


class Text(Struct, frozen=True):
    content: str
    guessed: bool
    """Whether the file was in a legacy code page. A few names are too little to be sure which."""


def decode_text(body: bytes) -> Text:
    """Return a file's text, with plain line ends."""
    import chardet  # only the worker reads files, so only the worker pays for it

    if not body.strip():
        raise Refusal("That file is empty. Save or export it again.")
    encoding = chardet.detect(body, prefer_superset=True, max_bytes=len(body) + 1)["encoding"]
    if encoding is None:
        raise Refusal("That is not a kind of file that this command reads. Check that you attached the right one.")
    try:
        content = body.decode(encoding)
    except UnicodeError:
        raise Refusal("Some of that file's letters cannot be read. Save it again as UTF-8.") from None
    content = _FENCE.sub("", re.sub("\r\n?", "\n", content))
    return Text(content, not body.isascii() and not encoding.lower().startswith("utf"))


def is_json(text: str) -> bool:
    return bool(re.match(r"\s*(\[\s*)?\{", text))


@contextmanager
def reading_json(text: str) -> Iterator[None]:
    """Turn the errors of decoding this JSON text into refusals."""
    if sum(map(text.count, ",[{")) > MAX_JSON_VALUES:
        raise Refusal("That file has more than {limit} values or is nested too deeply.", limit=MAX_JSON_VALUES)
    try:
        yield
    except RecursionError:
        raise Refusal("That file is nested too deeply to be an export.") from None
    except msgspec.ValidationError as error:
        detail, _, place = str(error).replace("`", "").partition(" - at $")
        cause = error.__cause__
        if not isinstance(cause, Refusal):
            cause = Refusal("The JSON reader says: “{detail}”.", detail=excerpt(detail))
        if place:
            raise wrong_at(place.removeprefix("."), cause) from None
        raise Refusal("That file is wrong. {cause} Correct the file, or export it again.", cause=cause) from None
    except msgspec.DecodeError as error:
        byte = re.search(r"\(byte (\d+)\)", str(error))
        line = text.encode().count(b"\n", 0, int(byte[1]) if byte else None) + 1
        raise Refusal(
            "That file's JSON is damaged or cut short in line {line}. Correct it, or export it again.", line=line
        ) from None


def wrong_at(place: str, cause: Refusal) -> Refusal:
    """Return a refusal that names a place in a JSON file, such as `characters[1].name`."""
    return Refusal(
        "That file is wrong at {place}. {cause} Correct the file, or export it again.",
        place=excerpt(place),
        cause=cause,
    )


def excerpt(text: str, length: int = 200) -> str:
    """Shorten text from a file so that a message can quote it."""
    return truncate(clean_text(text[:1000]), length)
