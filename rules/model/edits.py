"""Setting fields by hand, and recording which changed."""

from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.model.events import Edited
from rules.parsing.fields import shown
from rules.refusal import Refusal

S = TypeVar("S", bound=Struct)


def amend(struct: S, **values: object) -> tuple[S, tuple[Edited, ...]]:
    """Set the values that are not None, and say which of them changed."""
    changes = {name: new for name, new in values.items() if new is not None and new != getattr(struct, name)}
    try:
        amended = replace(struct, **changes)
        msgspec.convert(msgspec.to_builtins(amended), type(struct))
    except ValueError as error:
        raise Refusal("That cannot be set: {}.", error) from None
    return amended, tuple(
        Edited(name.replace("_", "-"), shown(getattr(struct, name)), shown(new)) for name, new in changes.items()
    )
