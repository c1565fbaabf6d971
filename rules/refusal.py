"""The exception for a request that cannot be carried out."""

from enum import Enum


class Problem(Enum):
    """Base of the enums that say why something was refused. `cogs` has a sentence for each member."""


class AnyOf(tuple[object, ...]):
    """Values that a refusal offers as alternatives: "a, b or c". Any other sequence reads "a, b and c"."""


class Refusal(Exception):
    """A request was refused, and nothing was changed. The dispatcher tells the user why.

    `rules` and `data` give a Problem. A cog may give the sentence itself, with a named placeholder for each value.
    Values are shown as plain text, and one that is a Refusal is shown as its own sentence.
    """

    def __init__(self, problem: Problem | str, /, **values: object) -> None:
        super().__init__(problem)
        self.problem = problem
        self.values = values

    def __str__(self) -> str:
        return f"{self.problem} {self.values}"


class InvalidValue(Refusal, ValueError):
    """A refusal from a struct's `__post_init__`. While decoding, msgspec makes it the cause of a ValidationError."""
