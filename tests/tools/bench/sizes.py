"""How much work a run does. Only the full size gives figures that the goals apply to."""

from dataclasses import dataclass

from rules import limits


@dataclass(frozen=True)
class Sizes:
    servers: int = 200
    in_flight: int = 64
    rounds: int = 5
    characters: int = limits.CHARACTERS
    """In a large campaign."""
    entries: int = 20_000
    """In a large campaign's journal."""
    seconds: float = 10
    """For which one server keeps up each kind of heavy work."""
    uploads: int = 30
    """That one server sends at once."""
    games: int | None = None
    """How many of the games are explored, if not all."""
    samples: int = 3
    """Of each action in each campaign."""


SIZES = {
    "full": Sizes(),
    "smallest": Sizes(
        servers=10, in_flight=4, rounds=1, characters=8, entries=60, seconds=0.1, uploads=2, games=1, samples=1
    ),
}
