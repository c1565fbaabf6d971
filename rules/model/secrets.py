"""The one filter that keeps a hidden source's name and likeness from players.

A struct that holds such text says so with two class variables: `source_field`, the field with the source's name, and
`secret_fields`, the fields to hide. A struct inside it, such as the source's detail, needs only `secret_fields`.
"""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.parsing.names import normalize

V = TypeVar("V")


class HiddenText(str):
    """Text that a player may not read. It compares like the real text, so rules and odds give the same answers."""

    def __str__(self) -> str:
        return "?"

    def __format__(self, spec: str) -> str:
        return "?"


def hide_sources(value: V, names: Collection[str]) -> V:
    """Return a value in which the text of these sources is HiddenText. `names` are normalized."""
    return change_sources(value, names, HiddenText) if names else value


def change_sources(value: V, names: Collection[str], change: Callable[[str], str]) -> V:
    """Apply `change` to the name and likeness of these sources, wherever they stand in nested structs and tuples."""

    def walk(item: Any, inside: bool) -> Any:
        if isinstance(item, tuple):
            items = tuple(walk(part, inside) for part in item)
            return item if all(new is old for new, old in zip(items, item, strict=True)) else items
        if not isinstance(item, Struct):
            return item
        if source_field := getattr(item, "source_field", None):
            inside = normalize(getattr(item, source_field)) in names
        secret = getattr(item, "secret_fields", ()) if inside else ()
        changes = {}
        for name in item.__struct_fields__:
            old = getattr(item, name)
            if (new := change(old) if name in secret and old else walk(old, inside)) is not old:
                changes[name] = new
        return replace(item, **changes) if changes else item

    changed: V = walk(value, False)
    return changed
