"""Names as people type them: tidied for keeping, folded for comparing, found by prefix."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import Protocol, TypeVar

from rules import limits
from rules.refusal import Refusal

# Controls, lone surrogates, and the invisible marks that hide text or turn it around.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]")
_ACCENT = re.compile("[\u0300-\u036f]")
_LOOKALIKES = str.maketrans("øłđ’‘", "old''")


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def clean_text(text: str) -> str:
    """One line, with single spaces."""
    return " ".join(_UNPRINTABLE.sub("", " ".join(text.split())).split())


@lru_cache(maxsize=2048)
def normalize(text: str) -> str:
    """What is left when case, accents and spare spaces do not matter."""
    return _ACCENT.sub("", unicodedata.normalize("NFKD", clean_text(text))).casefold().translate(_LOOKALIKES).strip()


def parse_name(text: str, *, listable: bool = False) -> str:
    """A name fit to keep. A listable one can stand in a comma-separated list."""
    name = clean_text(text)
    if not normalize(name):
        raise Refusal("A name needs at least one visible character.")
    if len(name) > limits.NAME:
        raise Refusal("A name can have {} characters at most, and that one has {}.", limits.NAME, len(name))
    if listable and "," in name:
        raise Refusal("A character's name cannot hold a comma, because commas separate names in lists.")
    return name


def named(things: Iterable[N], name: str) -> N | None:
    """The thing with just this name, if there is one."""
    wanted = normalize(name)
    return next((thing for thing in things if normalize(thing.name) == wanted), None)


def find(things: Iterable[N], typed: str, what: str) -> N:
    """The thing with this name or this unique prefix. A refusal offers the nearest names."""
    wanted = normalize(typed)
    by_name = {normalize(thing.name): thing for thing in things}
    if wanted in by_name:
        return by_name[wanted]
    matches = [thing for name, thing in by_name.items() if wanted and name.startswith(wanted)]
    if len(matches) == 1:
        return matches[0]
    shown = truncate(clean_text(typed), limits.NAME)
    if matches:
        raise Refusal("“{}” could be {}. Type more of the name.", shown, _some(matches))
    nearest = [by_name[name] for name in get_close_matches(wanted[: limits.NAME], by_name, cutoff=0.5)]
    if nearest:
        raise Refusal("There is no {} called “{}”. Did you mean {}?", what, shown, _some(nearest))
    if by_name:
        raise Refusal("There is no {} called “{}”. Try {}.", what, shown, _some(list(by_name.values())))
    raise Refusal("There is no {} called “{}”, and no other either.", what, shown)


def find_all(things: Iterable[N], typed: str, what: str) -> list[N]:
    """Each thing in a comma-separated list, once."""
    pool = list(things)
    exact = {normalize(thing.name): thing for thing in pool}
    parts = dict.fromkeys(part for part in typed.split(",") if normalize(part))
    if not parts:
        raise Refusal("Name at least one {}, with commas between names.", what)
    found = (exact.get(normalize(part)) or find(pool, part, what) for part in parts)
    return list({thing.name: thing for thing in found}.values())


def listed(words: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def truncate(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def _some(things: list[N]) -> str:
    more = [f"one of {len(things) - 8} more"] if len(things) > 8 else []
    return listed([thing.name for thing in things[:8]] + more, "or")
