"""Parsing typed text into a struct's fields, for settings, edits and spreadsheet columns.

A field's type says what may be typed, and `Meta(description=...)` says what it means. `Meta(extra=...)` may give its
`titles`, `labels` and `confirm_from`, and `verbatim` if a GM wrote the description.
"""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Any

from msgspec import Struct, inspect
from msgspec.structs import replace

from rules.parsing.names import clean_text, clean_value, normalize, truncate
from rules.refusal import AnyOf, Refusal, Verbatim

_YES = ("on", "yes", "y", "true", "x", "ja", "j", "på", "sant", "sim", "s", "ligado", "verdadeiro")
NO = ("off", "no", "n", "false", "nej", "av", "falskt", "não", "nao", "desligado", "falso")
# Spreadsheets also write 15 as 15.0, 15,00 or 1.5E+01. Three digits after the mark could be thousands.
_NUMBER = re.compile(r"[+-]? ?[0-9]{1,12}(?:[.,][0-9]{1,2})?(?:e\+?[0-9]{1,2})?")


class Field(Struct, frozen=True):
    """One field of a struct. Users type its `name`, which is its `attribute` with hyphens."""

    name: str
    attribute: str
    kind: inspect.Type
    required: bool
    default: Any
    meaning: str
    titles: tuple[str, ...] = ()
    """What else its column in a spreadsheet may be called."""
    labels: tuple[tuple[str, str], ...] = ()
    """Each choice with the name that people see, which they may type too."""
    confirm_from: int | None = None
    """A value this high is more likely a mistake than not, so whoever gives it is asked."""

    @property
    def choices(self) -> tuple[str, ...]:
        if isinstance(self.kind, inspect.BoolType):
            return ("on", "off")
        return tuple(map(str, self.kind.values)) if isinstance(self.kind, inspect.LiteralType) else ()

    @property
    def item(self) -> "Field":
        """For a field that is a list, the field of one of its values."""
        assert isinstance(self.kind, inspect.VarTupleType)
        return replace(self, kind=_unwrap(self.kind.item_type))

    def parse(self, text: str) -> Any:
        """Return the value that this text means for the field, or refuse it."""
        text = clean_text(text)
        labelled = [choice for choice, label in self.labels if _is_label(text, label)]
        return labelled[0] if len(labelled) == 1 and text not in self.choices else _parse(self.name, self.kind, text)


@lru_cache(maxsize=512)
def fields_of(struct: type[Struct]) -> tuple[Field, ...]:
    """Return a struct's fields, in order."""
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    return tuple(map(_field, info.fields))


def shown(value: object) -> str:
    """Write a value as it would be typed."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return " ".join(map(shown, value)) or "none"
    return "none" if value is None else str(value)


def _field(field: inspect.Field) -> Field:
    kind = field.type
    if isinstance(kind, inspect.UnionType):
        kind = next(member for member in kind.types if not isinstance(member, inspect.NoneType))
    schema, extra = (kind.extra_json_schema, kind.extra) if isinstance(kind, inspect.Metadata) else (None, None)
    name, meaning = field.name.replace("_", "-"), (schema or {}).get("description", "")
    extra = dict(extra or {})
    if extra.pop("verbatim", False):
        meaning = Verbatim(meaning)
    return Field(name, field.name, _unwrap(kind), field.required, field.default, meaning, **extra)


def _is_label(text: str, label: str) -> bool:
    return normalize(text).removeprefix("the ").removesuffix(".") == normalize(label).removeprefix("the ")


def _unwrap(kind: inspect.Type) -> inspect.Type:
    """Return the type without its description, and without the None of an optional field."""
    if isinstance(kind, inspect.Metadata):
        return _unwrap(kind.type)
    if isinstance(kind, inspect.UnionType):
        return _unwrap(next(member for member in kind.types if not isinstance(member, inspect.NoneType)))
    return kind


def _parse(field: str, kind: inspect.Type, text: str) -> Any:
    typed, quoted = clean_value(text).lower().replace("−", "-").removesuffix("."), truncate(text, 50)
    match kind:
        case inspect.BoolType():
            if typed not in _YES + NO and _whole_number(typed) not in (0, 1):
                raise Refusal(
                    "{field} must be on or off (yes or no, true or false), not “{text}”.", field=field, text=quoted
                )
            return typed in _YES or _whole_number(typed) == 1
        case inspect.IntType(ge=low, le=high):
            number = _whole_number(typed)
            if number is None or (low is not None and number < low) or (high is not None and number > high):
                raise Refusal(
                    "{field} must be a whole number from {low} to {high}, not “{text}”.",
                    field=field,
                    low=low,
                    high=high,
                    text=quoted,
                )
            return number
        case inspect.LiteralType() | inspect.EnumType():
            values = kind.values if isinstance(kind, inspect.LiteralType) else tuple(kind.cls)
            keys = {_choice_key(str(value)): value for value in values}
            number = _whole_number(typed)
            wanted = _choice_key(typed if number is None else str(number))
            matches = [wanted] if wanted in keys else [key for key in keys if wanted and key.startswith(wanted)]
            if len(matches) != 1:
                raise Refusal(
                    "{field} must be {choices}, not “{text}”.", field=field, choices=AnyOf(values), text=quoted
                )
            return keys[matches[0]]
        case inspect.StrType(max_length=limit):
            if limit is not None and len(text) > limit:
                raise Refusal(
                    "{field} can have {limit} characters at most, and that text has {length}.",
                    field=field,
                    limit=limit,
                    length=len(text),
                )
            return text
        case inspect.VarTupleType(item_type=item):
            words = re.findall("[^ ,;/]+", clean_value(text))
            if not words:
                raise Refusal("{field} must be a list of one value or more.", field=field)
            return tuple(_parse(field, _unwrap(item), word) for word in words)
    raise Refusal("{field} must be set by its own command.", field=field)


def _whole_number(text: str) -> int | None:
    if not _NUMBER.fullmatch(text):
        return None
    number = Fraction(text.replace(" ", "").replace(",", "."))
    return int(number) if number.denominator == 1 else None


def _choice_key(text: str) -> str:
    return normalize(text).replace(" ", "-")
