"""Setting fields by hand, and recording which changed."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.model.events import Edited
from rules.parsing.fields import shown
from rules.refusal import Refusal

S = TypeVar("S", bound=Struct)


def amend(struct: S, **values: object) -> tuple[S, tuple[Edited, ...]]:
    """Set the values that are not None. Returns the new struct, and an event for each field that changed."""
    changes = {name: new for name, new in values.items() if new is not None and new != getattr(struct, name)}
    amended = replace(struct, **changes)
    with refusing_invalid():
        msgspec.convert(msgspec.to_builtins(amended), type(struct))
    return amended, tuple(
        Edited(name.replace("_", "-"), shown(getattr(struct, name)), shown(new)) for name, new in changes.items()
    )


def amend_sheet(
    sheet: Any, stats: Mapping[str, object], others: Mapping[str, object]
) -> tuple[Any, tuple[Edited, ...]]:
    """Like `amend`, for a sheet's stats and its other fields together."""
    new_stats, stat_edits = amend(sheet.stats, **stats)
    edited, other_edits = amend(replace(sheet, stats=new_stats), **others)
    return edited, stat_edits + other_edits


@contextmanager
def refusing_invalid() -> Iterator[None]:
    """Turn msgspec's complaint about a field's bounds, or about a `__post_init__`, into a Refusal."""
    try:
        yield
    except msgspec.ValidationError as error:
        if isinstance(error.__cause__, Refusal):
            raise error.__cause__ from None
        path = ["value", *re.findall(r"\.(\w+)", str(error))]  # the message ends like "at `$.sheet.fear`"
        name = path[-1].replace("_", "-")
        raise Refusal("That would take “{name}” past its limit, so nothing was saved.", name=name) from None
