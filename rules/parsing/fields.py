"""A struct's fields as people meet them: in settings, in edits and in spreadsheet columns.

The type says what may be typed, and `Meta(description=...)` says what it means.
"""

import re
from fractions import Fraction
from functools import cache
from typing import Any

from msgspec import Struct, inspect

from rules.parsing.names import clean_text, listed, normalize, truncate
from rules.refusal import Refusal

_YES = ("on", "yes", "y", "true", "1", "x")
_NO = ("off", "no", "n", "false", "0")
# Spreadsheets also write 15 as 15.0, 15,00 or 1.5E+01. Three digits after the mark could be thousands.
_NUMBER = re.compile(r"[+-]? ?[0-9]{1,12}(?:[.,][0-9]{1,2})?(?:e\+?[0-9]{1,2})?")


class Field(Struct, frozen=True):
    name: str
    attribute: str
    kind: inspect.Type
    required: bool
    default: Any
    meaning: str

    @property
    def choices(self) -> tuple[str, ...]:
        if isinstance(self.kind, inspect.BoolType):
            return ("on", "off")
        return tuple(map(str, self.kind.values)) if isinstance(self.kind, inspect.LiteralType) else ()

    def parse(self, text: str) -> Any:
        """The value that this text means for the field."""
        value = _parse(self.kind, clean_text(text).replace("−", "-"))
        if value is None:
            raise Refusal("{} must be {}, not “{}”.", self.name, _wanted(self.kind), truncate(clean_text(text), 50))
        return value


@cache
def fields_of(struct: type[Struct]) -> tuple[Field, ...]:
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    return tuple(
        Field(f.name.replace("_", "-"), f.name, _bare(f.type), f.required, f.default, _meaning(f.type))
        for f in info.fields
    )


def shown(value: object) -> str:
    """A value as it would be typed."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return " ".join(map(shown, value)) or "none"
    return "none" if value is None else str(value)


def _meaning(kind: inspect.Type) -> str:
    return str((kind.extra_json_schema or {}).get("description", "")) if isinstance(kind, inspect.Metadata) else ""


def _bare(kind: inspect.Type) -> inspect.Type:
    """Without its description, and without the None of an optional field."""
    if isinstance(kind, inspect.Metadata):
        return _bare(kind.type)
    if isinstance(kind, inspect.UnionType):
        return _bare(next(member for member in kind.types if not isinstance(member, inspect.NoneType)))
    return kind


def _parse(kind: inspect.Type, text: str) -> Any:
    match kind:
        case inspect.BoolType() if normalize(text) in _YES + _NO:
            return normalize(text) in _YES
        case inspect.IntType(ge=low, le=high) if _NUMBER.fullmatch(normalize(text)):
            number = Fraction(normalize(text).replace(" ", "").replace(",", "."))
            fits = (low is None or low <= number) and (high is None or number <= high)
            return int(number) if fits and number.denominator == 1 else None
        case inspect.LiteralType(values=values):
            wanted = normalize(text).replace(" ", "-")
            exact = [value for value in values if str(value) == wanted]
            matches = exact or [value for value in values if wanted and str(value).startswith(wanted)]
            return matches[0] if len(matches) == 1 else None
        case inspect.StrType(max_length=longest) if longest is None or len(text) <= longest:
            return text
        case inspect.VarTupleType(item_type=item):
            items = tuple(_parse(_bare(item), word) for word in re.split(r"[\s,;/]+", text) if word)
            return items if items and None not in items else None
    return None


def _wanted(kind: inspect.Type) -> str:
    match kind:
        case inspect.BoolType():
            return "on or off (yes or no, true or false)"
        case inspect.IntType(ge=low, le=high):
            return f"a whole number from {low} to {high}"
        case inspect.LiteralType(values=values):
            return listed(map(str, values), "or")
        case inspect.VarTupleType(item_type=item):
            return f"a list in which each is {_wanted(_bare(item))}"
        case inspect.StrType(max_length=longest):
            return f"text of {longest} characters at most"
    return "set by its own command"
