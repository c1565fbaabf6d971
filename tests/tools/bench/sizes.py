"""How much work a run does. Only the full size gives figures that the goals apply to."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sizes:
    servers: int = 200
    in_flight: int = 64
    rounds: int = 5
    checks: int = 2000
    """In a round under load."""
    singles: int = 200
    """In a round of one at a time."""
    interactions: int = 100_000
    """With buttons, while memory is watched."""
    stored_servers: int = 10_000
    stored_entries: int = 100
    """In each stored campaign."""
    characters: int = 200
    in_scene: int = 25
    journal: int = 20_000
    """The entries of a large campaign."""
    turns: int = 20
    """Of the largest forecast."""
    repeats: int = 3
    """Of whatever takes seconds."""
    calm: float = 2.5
    """The seconds after a start in which discord.py and the bot's upkeep still work through the servers."""


SIZES = {
    "full": Sizes(),
    "quick": Sizes(rounds=3, checks=600, singles=60, interactions=4000, stored_servers=3000, journal=2000, repeats=1),
    "smallest": Sizes(
        servers=4,
        in_flight=4,
        rounds=1,
        checks=10,
        singles=3,
        interactions=40,
        stored_servers=8,
        stored_entries=25,
        characters=11,
        in_scene=10,
        journal=60,
        turns=2,
        repeats=1,
        calm=0,
    ),
}
