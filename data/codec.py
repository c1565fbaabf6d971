"""One game's pieces and facts, to and from JSON."""

from functools import cache
from typing import Any

import msgspec
from msgspec.json import Decoder

from rules.campaign import Character, Gone, Known, Piece, Scene, Setup
from rules.events import common_events
from rules.journal import Fact, Image
from rules.refusal import Refusal
from rules.ruleset import Ruleset

_encoder = msgspec.json.Encoder()


def to_json(value: object) -> str:
    return _encoder.encode(value).decode()


def checked_json(value: object, decoder: Decoder[Any]) -> str:
    """Encode a value, and refuse it if it would not read back, as when a number is out of its field's bounds."""
    text = to_json(value)
    try:
        decoder.decode(text)
    except msgspec.ValidationError as error:
        raise Refusal("That would go past a limit, so nothing was saved: {}.", error) from None
    return text


class Codec:
    def __init__(self, ruleset: Ruleset) -> None:
        self.setup = _of(Setup, ruleset.settings)
        self.character = _of(Character, ruleset.sheet, ruleset.tests)
        self.scene = _of(Scene, ruleset.detail)
        self.known = _of(Known, ruleset.detail)
        piece = self.setup | self.character | self.scene | self.known | Gone
        event = common_events(ruleset.tests, ruleset.detail) | ruleset.events
        self.piece: Decoder[Piece] = Decoder(piece)
        self.pieces: Decoder[list[Piece]] = Decoder(_of(list, piece))
        self.facts: Decoder[tuple[Fact, ...]] = Decoder(_of(tuple, _of(Fact, event), ...))
        self.images: Decoder[tuple[Image, ...]] = Decoder(_of(tuple, _of(Image, piece), ...))


@cache
def codec_of(ruleset: Ruleset) -> Codec:
    return Codec(ruleset)


def _of(generic: Any, *types: Any) -> Any:
    """`generic[types]`, for types that are known only at run time."""
    return generic[types]
