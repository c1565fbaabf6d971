"""Reading a system's file into a Definition, and naming the line or key of anything of the wrong shape."""

import re
import tomllib
from difflib import get_close_matches
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from rules.games.system.definition import FILE_BYTES, LINE, Definition
from rules.games.system.errors import SystemProblem, at
from rules.parsing.names import clean_text
from rules.refusal import AnyOf, Refusal


def read_definition(text: str) -> Definition:
    """Read a file's shape. `validation.validate` checks what it means."""
    if len(text.encode(errors="replace")) > FILE_BYTES:
        raise Refusal(SystemProblem.TOO_LARGE, kilobytes=FILE_BYTES // 1000)
    lines = text.split("\n")
    if number := next((number for number, line in enumerate(lines, 1) if len(line) > LINE), None):
        raise Refusal(SystemProblem.LINE_TOO_LONG, line=number, limit=LINE)
    try:
        written = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"line (\d+), column \d+\)$", str(error))
        number = int(found[1]) if found else len(text.rstrip().split("\n"))
        detail = str(error).rpartition(" (at ")[0]
        raise Refusal(
            SystemProblem.NOT_TOML, line=number, text=clean_text(lines[number - 1])[:80], detail=clean_text(detail)[:80]
        ) from None
    except RecursionError:
        raise Refusal(SystemProblem.NESTED_TOO_DEEPLY) from None
    return msgspec.convert(_shaped(written, _definition_type(), ""), Definition)


@cache
def _definition_type() -> inspect.Type:
    return inspect.type_info(Definition)


def _shaped(value: Any, kind: inspect.Type, place: str) -> Any:
    """Return a value as msgspec will take it. msgspec's own errors name neither a dict's key nor a cure."""
    with at(place):
        match kind:
            case inspect.UnionType(types=types):
                options = [option for option in types if not isinstance(option, inspect.NoneType)]
                fitting = {bool: inspect.BoolType, int: inspect.IntType}.get(type(value), inspect.StrType)
                return _shaped(value, next((o for o in options if isinstance(o, fitting)), options[0]), place)
            case inspect.StructType(fields=fields) if isinstance(value, dict):
                return _section(value, {field.encode_name: field for field in fields}, place)
            case inspect.DictType(value_type=item) if isinstance(value, dict):
                _require_count(len(value), kind.min_length, kind.max_length)
                return {key: _shaped(entry, item, _below(place, key)) for key, entry in value.items()}
            case inspect.StructType() | inspect.DictType():
                raise Refusal(SystemProblem.NOT_A_SECTION, place=place)
            case inspect.VarTupleType(item_type=item):
                if not isinstance(value, list):
                    raise Refusal(SystemProblem.NOT_A_LIST)
                _require_count(len(value), kind.min_length, kind.max_length)
                return [_shaped(entry, item, f"{place}[{number}]") for number, entry in enumerate(value, 1)]
            case inspect.StrType(min_length=shortest, max_length=longest, pattern=pattern):
                value = clean_text(str(value)) if type(value) in (str, int) else None
                if value is None or not (shortest or 0) <= len(value) <= (longest or 0):
                    raise Refusal(SystemProblem.NOT_TEXT, low=shortest or 0, high=longest)
                if pattern and not re.search(pattern, value):
                    raise Refusal(SystemProblem.NOT_PLAIN, marks="\\ * _ ~ ` | [ ] < > @ { }")
            case inspect.IntType(ge=int(low), le=int(high)) if type(value) is not int or not low <= value <= high:
                raise Refusal(SystemProblem.NOT_A_NUMBER, low=low, high=high)
            case inspect.BoolType() if not isinstance(value, bool):
                raise Refusal(SystemProblem.NOT_A_FLAG)
            case inspect.LiteralType(values=values) if value not in values:
                raise Refusal(SystemProblem.NOT_ONE_OF, choices=AnyOf(values))
        return value


def _section(written: dict[str, Any], fields: dict[str, inspect.Field], place: str) -> dict[str, Any]:
    for key in written:
        if key not in fields:
            nearest = get_close_matches(key[:40].lower(), fields, 1)
            raise Refusal(SystemProblem.UNKNOWN_KEY, key=clean_text(key)[:40], keys=AnyOf(nearest or fields))
    for key, field in fields.items():
        if field.required and key not in written:
            raise Refusal(SystemProblem.MISSING_KEY, key=key)
    return {key: _shaped(value, fields[key].type, _below(place, key)) for key, value in written.items()}


def _below(place: str, key: str) -> str:
    return f"{place}.{clean_text(key)[:40]}".removeprefix(".")


def _require_count(count: int, low: int | None, high: int | None) -> None:
    if count < (low or 0) or (high is not None and count > high):
        raise Refusal(SystemProblem.WRONG_COUNT, count=count, low=low or 0, high=high)
