"""Reading a system's file into a Definition, and naming the line or key of anything of the wrong shape."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

import msgspec
from msgspec import inspect

from rules.games.system.definition import FILE_BYTES, LINE, Definition, Formula, Hint, Label, Row, Text
from rules.parsing.names import clean_text, clean_value
from rules.refusal import N_, AnyOf, Refusal

AT = N_("At **{place}**: {cause}")


@contextmanager
def at(place: str) -> Iterator[None]:
    """Add a key of the file, such as `checks.save.roll`, to any refusal that has none yet."""
    try:
        yield
    except Refusal as refusal:
        if "place" in refusal.values or not place:
            raise
        raise Refusal(AT, place=place[:100], cause=refusal) from None


NOT_ONE_OF = N_("This takes {choices}.")
TOO_LARGE = N_("A system's file can be {kilobytes} kB at most. Shorten its texts, or drop a table.")
NOT_A_NUMBER = N_("This takes a whole number from {low} to {high}, without quotes.")
NOT_A_FLAG = N_("This takes `true` or `false`, without quotes.")
MISSING_KEY = N_("The key **{key}** is missing. Add it.")
KEY_TAKEN = N_("The key “{key}” is already used for something else in this file. Rename one of the two.")
WRONG_COUNT = N_("This takes from {low} to {high} entries, and has {count}.")

_DEFINITION = inspect.type_info(Definition)
_FORMULA = inspect.type_info(Formula)
_PROSE = inspect.multi_type_info([Label, Hint, Text])
"""What players read. In all else, as in formulas, letter case and width do not matter."""


def read_definition(text: str) -> Definition:
    """Read a file's shape. `validation.validate` checks what it means."""
    if len(text.encode(errors="replace")) > FILE_BYTES:
        raise Refusal(TOO_LARGE, kilobytes=FILE_BYTES // 1000)
    lines = text.split("\n")
    if number := next((number for number, line in enumerate(lines, 1) if len(line) > LINE), None):
        raise Refusal(
            "Line {line} has over {limit} characters. Put each item of a list on its own line.", line=number, limit=LINE
        )
    try:
        written = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _not_toml(error, text.rstrip().split("\n")) from None
    except RecursionError:
        raise Refusal("The file has too many brackets inside each other. Remove some.") from None
    return msgspec.convert(_shaped(written, _DEFINITION, ""), Definition)


def _not_toml(error: tomllib.TOMLDecodeError, lines: list[str]) -> Refusal:
    """Name the line at which the parser stopped and, if it is one of the usual slips, the cure."""
    detail, _, where = str(error).rpartition(" (at ")
    found = re.match(r"line (\d+), column (\d+)", where)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1]
    rest = line[int(found[2]) - 1 :] if found else ""
    values = {"line": number, "text": clean_text(line)[:80]}
    if re.match(r"[“”„‘’«»\xa0\u202f]|\{\\rtf", rest) or (line.count('"') % 2 and re.search("[“”]", line)):
        return Refusal(
            "Line {line} has a word processor's curly quotes, no-break spaces or formatting: “{text}”. Retype those "
            "in a plain text editor, such as Notepad, and save it from there.",
            **values,
        )
    unquoted = re.search(r"""(\w+) *= *([^\s"'{\[=][^=]*)$""", line[: len(line) - len(rest) + 1]) if found else None
    if unquoted and line[: unquoted.start()].count('"') % 2 == 0 and not re.match(r"true\b|false\b", unquoted[2]):
        written = re.match(r"(\([^)]*\)|[^,}#])*|$", line[unquoted.start(2) :])
        value = written[0].strip() if written else ""
        if value.lower() in ("true", "false", "yes", "no", "on", "off"):
            return Refusal("Line {line}: “{text}”. Write `true` or `false`, in small letters.", **values)
        if value and '"' not in value and "=" not in value[:1] and not re.fullmatch(r"-?\d+", value):
            return Refusal(
                "Line {line}: “{text}”. Dice, formulas and words go in straight quotes: {cure}",
                cure=clean_text(f'{unquoted[1]} = "{value}"')[:80],
                **values,
            )
    if "{" in line and line.count('"') % 2 == 0 and rest.strip()[:1] in ("", "}", "#") and detail != "Invalid value":
        return Refusal(
            "Line {line}: “{text}”. Close a curly bracket on the line that opens it, with no comma just before its "
            "end.",
            **values,
        )
    return Refusal(
        'Line {line} cannot be read ({detail}): “{text}”. Write each line as `key = "text"`, with straight quotes, and '
        "each key once. /system download gives a file to start from.",
        detail=clean_text(detail)[:80],
        **values,
    )


def _shaped(value: Any, kind: inspect.Type, place: str) -> Any:
    """Return a value as msgspec will take it. msgspec's own errors name neither a dict's key nor a cure."""
    with at(place):
        match kind:
            case inspect.UnionType(types=types):
                options = [option for option in types if not isinstance(option, inspect.NoneType)]
                fitting = {bool: inspect.BoolType, int: inspect.IntType}.get(type(value), inspect.StrType)
                return _shaped(value, next((o for o in options if isinstance(o, fitting)), options[0]), place)
            case inspect.StructType(fields=fields) if isinstance(value, dict):
                return _section(_in_small_letters(value), {field.encode_name: field for field in fields}, place)
            case inspect.DictType(value_type=item) if isinstance(value, dict):
                _require_count(len(value), kind.min_length, kind.max_length)
                entries = value if place in ("examples", "threats") else _in_small_letters(value)
                return {key: _shaped(entry, item, _below(place, key)) for key, entry in entries.items()}
            case inspect.StructType(cls=cls) if cls is Row and isinstance(value, str):
                return _shaped({"name": value}, kind, place)
            case inspect.StructType() | inspect.DictType():
                raise Refusal(
                    "This needs keys of its own, each written as `key = value`. Put them under a heading, or between "
                    "curly brackets."
                )
            case inspect.VarTupleType(item_type=item):
                if not isinstance(value, list):
                    raise Refusal(
                        "This takes a list, even of one thing, so put it in square brackets: `[…]`. If it is a "
                        "heading, write it as `[[…]]`."
                    )
                _require_count(len(value), kind.min_length, kind.max_length)
                return [_shaped(entry, item, f"{place}[{number}]") for number, entry in enumerate(value, 1)]
            case inspect.StrType() if kind == _FORMULA and isinstance(value, bool):
                return str(int(value))
            case inspect.StrType(min_length=shortest, max_length=longest, pattern=pattern):
                keeps_case = kind in _PROSE or place.startswith("examples.")  # an example names its list's entries
                value = (clean_text if keeps_case else _small)(str(value)) if type(value) in (str, int) else None
                if value is None or not (shortest or 0) <= len(value) <= (longest or 0):
                    raise Refusal(
                        "This takes a text of {low} to {high} characters, in quotes.", low=shortest or 0, high=longest
                    )
                if pattern and not re.search(pattern, value):
                    raise Refusal(
                        "This is shown in Discord's menus, so it can hold no link and none of {marks}, nor start with"
                        " -, + or #. Reword it.",
                        marks="\\ * _ ~ ` | [ ] < > @ { }",
                    )
            case inspect.IntType() if place == "colour" and re.fullmatch("#[0-9a-f]{6}", _small(str(value))):
                return int(_small(value)[1:], 16)
            case inspect.IntType() if place == "colour" and type(value) is not int:
                raise Refusal('This takes a colour\'s code, such as `"#3366CC"` for blue. Any colour picker shows it.')
            case inspect.IntType(ge=int(low), le=int(high)) if type(value) is not int or not low <= value <= high:
                raise Refusal(NOT_A_NUMBER, low=low, high=high)
            case inspect.BoolType() if not isinstance(value, bool):
                raise Refusal(NOT_A_FLAG)
            case inspect.LiteralType(values=values) if (value := _small(str(value))) not in values:
                raise Refusal(NOT_ONE_OF, choices=AnyOf(values))
        return value


def _section(written: dict[str, Any], fields: dict[str, inspect.Field], place: str) -> dict[str, Any]:
    for key in written:
        if key not in fields:
            nearest = get_close_matches(key[:40], fields, 1)
            raise Refusal(
                "There is no key “{key}” here. Did you mean {keys}?",
                key=clean_text(key)[:40],
                keys=AnyOf(nearest or fields),
            )
    for key, field in fields.items():
        if field.required and key not in written:
            raise Refusal(MISSING_KEY, key=key)
    return {key: _shaped(value, fields[key].type, _below(place, key)) for key, value in written.items()}


def _small(text: str) -> str:
    return clean_value(text).lower()


def _in_small_letters(written: dict[str, Any]) -> dict[str, Any]:
    entries = {}
    for key, value in written.items():
        if (small := _small(key)) in entries:
            raise Refusal(KEY_TAKEN, key=small[:40])
        entries[small] = value
    return entries


def _below(place: str, key: str) -> str:
    return f"{place}.{clean_text(key)[:40]}".removeprefix(".")


def _require_count(count: int, low: int | None, high: int | None) -> None:
    if count < (low or 0) or (high is not None and count > high):
        raise Refusal(WRONG_COUNT, count=count, low=low or 0, high=high)
