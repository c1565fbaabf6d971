"""Saying where in a system's file a fault is."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.refusal import N_, Refusal

AT = N_("At **{place}**: {cause}")


@contextmanager
def at(place: str) -> Iterator[None]:
    """Add a key of the file, such as `checks.save.roll`, to any refusal that has none yet."""
    try:
        yield
    except Refusal as refusal:
        if "place" in refusal.values or not place:
            raise
        raise Refusal(AT, place=place[:100], cause=refusal) from None
