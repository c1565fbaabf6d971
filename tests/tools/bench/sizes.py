"""How much work a run does. Only the full size gives figures worth quoting."""

from dataclasses import dataclass

from rules import limits


@dataclass(frozen=True)
class Sizes:
    servers: int = 200
    in_flight: int = 64
    rounds: int = 5
    characters: int = limits.CHARACTERS_IN_A_SCENE
    """In a large but real campaign."""
    threats: int = limits.THREATS
    entries: int = 20_000
    most_characters: int = limits.CHARACTERS
    """In the campaigns of the server that does its worst."""
    seconds: float = 90
    """For which that server keeps it up."""
    uploads: int = 4
    """That it sends at once."""
    games: int | None = None
    """How many of the games are explored, if not all."""
    samples: int = 1
    """Of each action in each campaign."""


SIZES = {
    "full": Sizes(),
    "smallest": Sizes(
        servers=10,
        in_flight=4,
        rounds=1,
        characters=6,
        threats=12,
        entries=60,
        most_characters=8,
        seconds=0.5,
        uploads=2,
        games=1,
    ),
}
