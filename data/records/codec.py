"""Converting a game's entities and facts to and from JSON."""

from functools import cache
from typing import Any

import msgspec
from msgspec.json import Decoder

from rules.model.campaign import Character, Entity, KnownSource, Scene, Setup, Threat, Tombstone
from rules.model.edits import refusing_invalid
from rules.model.events import common_events
from rules.model.journal import Fact, UndoSnapshot
from rules.model.ruleset import Ruleset


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def checked_json(value: object, decoder: Decoder[Any]) -> bytes:
    """Encode a value, and refuse it if it would not read back, as when a number is out of its field's bounds."""
    text = msgspec.json.encode(value)
    with refusing_invalid():
        decoder.decode(text)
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
