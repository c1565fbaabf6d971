"""The one filter that keeps a hidden source's name and likeness from players.

A struct that holds such text says so with two class variables: `source_field`, the field with the source's name, and
`secret_fields`, the fields to hide. A struct inside it, such as the source's detail, needs only `secret_fields`.
"""

from collections.abc import Callable, Collection
from operator import is_
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from rules.parsing.names import normalize

V = TypeVar("V")
_NESTED = (tuple, Struct)


class HiddenText(str):
    """Text that a player may not read. It compares like the real text, so rules and odds give the same answers."""

    def __str__(self) -> str:
        return "?"

    def __format__(self, spec: str) -> str:
        return "?"


def source_of(struct: object) -> str:
    """Return the name of the source that a check or an event is about, or "" if it names none."""
    field = getattr(struct, "source_field", None)
    return getattr(struct, field) if field else ""


def mentions(value: object, names: Collection[str]) -> bool:
    """Return whether a value holds the name of one of these sources. `names` are normalized."""
    return hide_sources(value, names) is not value


def hide_sources(value: V, names: Collection[str]) -> V:
    """Return a value in which the text of these sources is HiddenText. `names` are normalized."""
    return change_sources(value, names, _hidden) if names else value


def _hidden(text: str) -> HiddenText:
    """Text that is hidden already is kept, as a copy of it would be only the question mark."""
    return text if isinstance(text, HiddenText) else HiddenText(text)


def change_sources(value: V, names: Collection[str], change: Callable[[str], str]) -> V:
    """Apply `change` to the name and likeness of these sources, wherever they stand in nested structs and tuples."""

    def walk(item: Any, inside: bool) -> Any:
        if isinstance(item, tuple):
            items = [walk(part, inside) if isinstance(part, _NESTED) else part for part in item]
            return item if all(map(is_, items, item)) else tuple(items)
        if source_field := getattr(item, "source_field", None):
            inside = normalize(getattr(item, source_field)) in names
        secret = getattr(item, "secret_fields", ()) if inside else ()
        changes = {name: change(getattr(item, name)) for name in secret if getattr(item, name)}
        for name, old in zip(item.__struct_fields__, astuple(item), strict=True):
            if old and isinstance(old, _NESTED):
                new = walk(old, inside)
                if new is not old:
                    changes[name] = new
        return replace(item, **changes) if changes else item

    changed: V = walk(value, False) if isinstance(value, _NESTED) else value
    return changed
