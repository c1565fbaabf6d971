"""Converting a game's entities and facts to and from JSON."""

from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec.json import Decoder

from rules.model.campaign import Character, Entity, KnownSource, Scene, Setup, Threat, Tombstone
from rules.model.events import common_events
from rules.model.journal import Fact, UndoSnapshot
from rules.model.ruleset import Ruleset
from rules.refusal import Refusal

T = TypeVar("T")

LONG_ITEMS = 200
LONG_BYTES = 50_000

_encoder = msgspec.json.Encoder()
_raw_items = Decoder(list[msgspec.Raw])


def to_json(value: object) -> str:
    """Encode a value. A long tuple is encoded item by item, as one call would hold the GIL throughout."""
    if type(value) is tuple and len(value) > LONG_ITEMS:
        return f"[{','.join(map(to_json, value))}]"
    return _encoder.encode(value).decode()


def from_json(text: str | bytes, decoder: Decoder[T]) -> T:
    """Decode a value. A long list, too, goes item by item."""
    if not (isinstance(text, str) and len(text) >= LONG_BYTES and text.startswith("[")):
        return decoder.decode(text)
    items: list[Any] = []
    for item in _raw_items.decode(text):
        items += cast(Any, decoder.decode(b"[%s]" % item))
    return cast(T, tuple(items))


def checked_json(value: object, decoder: Decoder[Any]) -> str:
    """Encode a value, and refuse it if it would not read back, as when a number is out of its field's bounds."""
    text = to_json(value)
    try:
        from_json(text, decoder)
    except msgspec.ValidationError as error:
        raise Refusal("That would go past a limit, so nothing was saved: {detail}.", detail=str(error)) from None
    return text


class Codec:
    """The typed JSON decoders for one ruleset."""

    def __init__(self, ruleset: type[Ruleset]) -> None:
        self.setup = _of(Setup, ruleset.settings)
        self.character = _of(Character, ruleset.sheet, ruleset.checks)
        self.scene = _of(Scene, ruleset.detail)
        self.known = _of(KnownSource, ruleset.detail)
        entity = self.setup | self.character | self.scene | self.known | _of(Threat, ruleset.threat) | Tombstone
        event = common_events(ruleset.checks, ruleset.detail) | ruleset.events
        self.entity: Decoder[Entity] = Decoder(entity)
        self.facts: Decoder[tuple[Fact, ...]] = Decoder(_of(tuple, _of(Fact, event), ...))
        self.snapshots: Decoder[tuple[UndoSnapshot, ...]] = Decoder(_of(tuple, _of(UndoSnapshot, entity), ...))


def codec_of(ruleset: Ruleset) -> Codec:
    return _codec(type(ruleset))


@cache
def _codec(game: type[Ruleset]) -> Codec:
    return Codec(game)


def _of(generic: Any, *types: Any) -> Any:
    """Return `generic[types]`, for types that are known only at run time."""
    return generic[types]
