"""Lists of things that each have a few values, as one line of text: `Fire (trigger, fear, level 2); Nail biting`.

Each entry stands for a struct. It begins with the value of the first field, which a number for the second may follow.
Other fields stand in brackets, by name and value. A choice needs no name, and a field that is on needs no value.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from msgspec import Struct, inspect

from rules.parsing.fields import NO, Field, fields_of, shown
from rules.parsing.names import clean_text, normalize, truncate
from rules.refusal import AnyOf, Refusal

S = TypeVar("S", bound=Struct)

_QUOTED = r'"(?:[^"]|"")*+"'
_ITEM = re.compile(rf'(?:{_QUOTED}|\((?:{_QUOTED}|[^"()])*+\)|[^"();,])++')
_ENTRY = re.compile(rf'(?P<first>{_QUOTED}|[^"()]*+) ?(?P<number>[0-9]*) ?(?:\((?P<details>.*)\))?')


def read_entries(struct: type[S], text: str) -> tuple[S, ...]:
    """Read entries with commas or semicolons between them."""
    text = clean_text(text)
    if normalize(text) in (*NO, "none", "0"):
        return ()
    if text.isdigit():
        raise Refusal("“{text}” says how many there are, but not which. List their names, or leave it out.", text=text)
    return tuple(_read_entry(struct, entry) for entry in _split(text))


def write_entries(entries: Iterable[Struct]) -> str:
    """Write entries so that `read_entries` gives them back."""
    return "; ".join(map(_write_entry, entries))


def _split(text: str) -> list[str]:
    if _ITEM.sub("", text).strip(" ,;"):
        raise _unreadable(text)
    return [item.strip() for item in _ITEM.findall(text) if item.strip()]


def _read_entry(struct: type[S], text: str) -> S:
    parts = _ENTRY.fullmatch(text)
    if parts is None:
        raise _unreadable(text)
    first, *others = _flat_fields(struct)
    start, number = parts["first"].strip(), parts["number"]
    values: dict[str, Any] = {}
    if _takes_number(others):
        if numbered := re.fullmatch(r"([^\"].*) ([0-9]+)", start):
            start, number = numbered.groups()
        if number:
            values[others[0].attribute] = others[0].parse(number)
    elif number:
        raise _unreadable(text)
    values[first.attribute] = first.parse(_unquoted(start))
    for detail in _split(parts["details"] or ""):
        field, typed = _field_of(others, detail)
        if isinstance(field.kind, inspect.VarTupleType):
            values[field.attribute] = (*values.get(field.attribute, ()), field.item.parse(typed))
        else:
            values[field.attribute] = field.parse(typed)
    for field in others:
        if field.required and field.attribute not in values:
            raise Refusal(
                "“{entry}” needs its {field} in brackets after it: {choices}.",
                entry=truncate(text, 50),
                field=field.name,
                choices=AnyOf(field.choices),
            )
    return _build(struct, values)


def _field_of(fields: list[Field], detail: str) -> tuple[Field, str]:
    """Return the field that some words in brackets are about, and the text of its value."""
    word, _, rest = detail.partition(" ")
    for field in fields:
        if field.name == normalize(word):
            return field, _unquoted(rest) if rest else "on"
    for field in fields:
        if not isinstance(field.kind, inspect.BoolType) and normalize(detail) in field.choices:
            return field, detail
    raise Refusal(
        "I do not know what “{text}” means there. In the brackets you can give {fields}.",
        text=truncate(detail, 50),
        fields=AnyOf(field.name for field in fields),
    )


def _write_entry(entry: Struct) -> str:
    (_, start), *others = _flat_values(entry)
    text = _quoted(start)
    if _takes_number([field for field, _ in others]):
        text += f" {others.pop(0)[1]}"
    details = []
    for field, value in others:
        if value is True:
            details.append(field.name)
        elif isinstance(value, tuple):
            details += [f"{field.name} {_quoted(item)}" for item in value]
        elif value != field.default:
            details.append(f"{field.name} {_quoted(value)}")
    return f"{text} ({', '.join(details)})" if details else text


def _takes_number(others: list[Field]) -> bool:
    return bool(others) and isinstance(others[0].kind, inspect.IntType) and others[0].default is not None


def _flat_fields(struct: type[Struct]) -> Iterator[Field]:
    """Yield a struct's fields, with those of a struct inside it in its place."""
    for field in fields_of(struct):
        yield from _flat_fields(field.kind.cls) if isinstance(field.kind, inspect.StructType) else [field]


def _flat_values(entry: Struct) -> Iterator[tuple[Field, Any]]:
    kind: Any = type(entry)
    for field in fields_of(kind):
        value = getattr(entry, field.attribute)
        yield from _flat_values(value) if isinstance(value, Struct) else [(field, value)]


def _build(struct: type[S], values: dict[str, Any]) -> S:
    own = {}
    for field in fields_of(struct):
        if isinstance(field.kind, inspect.StructType):
            own[field.attribute] = _build(field.kind.cls, values)
        elif field.attribute in values:
            own[field.attribute] = values[field.attribute]
    return struct(**own)


def _quoted(value: object) -> str:
    """Write a value, in quotation marks if it could be taken for anything but itself."""
    text = shown(value)
    if isinstance(value, str) and (re.search(r'["();,]|[0-9]$', text) or normalize(text) in (*NO, "none", "0", "")):
        return '"' + text.replace('"', '""') + '"'
    return text


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text


def _unreadable(text: str) -> Refusal:
    return Refusal("“{text}” has a bracket or a quotation mark out of place.", text=truncate(text, 50))
