"""Cleaning typed text, and finding things by a name or its first letters."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import Protocol, TypeVar

from rules import limits
from rules.refusal import N_, AnyOf, Refusal

INVISIBLE = N_("A name needs at least one visible character.")

# Controls, lone surrogates, and the invisible marks that hide text or turn it around.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]")
# Characters that draw nothing, though Unicode files them as letters or symbols, or has not assigned them yet.
_BLANK = re.compile("[\u115f\u1160\u2800\u3164\uffa0\ufff0-\ufff8\ufffc\U0001d159\U000e0000-\U000e0fff]")
_ACCENT = re.compile("[\u0300-\u036f]")
_LOOKALIKES = str.maketrans("øłđ’‘", "old''")
# Not NFKC, which would also read 2d6² as 2d62.
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("、"): ord(",")}
_SUGGESTIONS = 8


class Named(Protocol):
    @property
    def name(self) -> str: ...


NO_CHARACTER = N_("There is no character called “{name}”.")
NO_SOURCE = N_("There is no source called “{name}”.")

N = TypeVar("N", bound=Named)


def clean_text(text: str) -> str:
    """Return the text as one line with single spaces, and without control characters."""
    return " ".join(_UNPRINTABLE.sub("", " ".join(text.split())).split())


def clean_value(text: str) -> str:
    """Clean text that is to be parsed rather than kept: full-width typing, such as `２ｄ６`, becomes ASCII too."""
    return clean_text(text).translate(_FULL_WIDTH)


@lru_cache(maxsize=2048)
def normalize(text: str) -> str:
    """Return a key for comparing text, in which case, width, accents and spare spaces do not matter."""
    return _ACCENT.sub("", unicodedata.normalize("NFKD", clean_text(text))).casefold().translate(_LOOKALIKES).strip()


def parse_name(text: str, *, listable: bool = False) -> str:
    """Return the cleaned name, or refuse it. A `listable` name must be fit for a comma-separated list."""
    name = clean_text(text)
    if not any(map(_is_visible, normalize(name))):
        raise Refusal(INVISIBLE)
    if len(name) > limits.NAME:
        raise Refusal(
            "A name can have {limit} characters at most, and that one has {length}.",
            limit=limits.NAME,
            length=len(name),
        )
    if listable and "," in name:
        raise Refusal("A character's name cannot hold a comma, because commas separate names in lists.")
    return name


def named(things: Iterable[N], name: str) -> N | None:
    """Return the thing whose whole name matches, if there is one."""
    wanted = normalize(name)
    return next((thing for thing in things if normalize(thing.name) == wanted), None)


def find(things: Iterable[N], typed: str, missing: str) -> N:
    """Return the thing with this name or this unique prefix, or refuse and suggest the nearest names.

    `missing` is the sentence that says that there is no such thing, with the placeholder `{name}`.
    """
    wanted = normalize(typed)
    by_name = {normalize(thing.name): thing for thing in things}
    if wanted in by_name:
        return by_name[wanted]
    matches = [thing for name, thing in by_name.items() if wanted and name.startswith(wanted)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        sentences = [N_("“{name}” could be {suggestions}.")]
    elif close := get_close_matches(wanted[: limits.NAME], by_name, cutoff=0.5):
        sentences = [missing, N_("Did you mean {suggestions}?")]
    else:
        sentences = [missing, N_("Try {suggestions}.") if by_name else N_("There are none to choose from.")]
    suggested = matches or [by_name[name] for name in close or by_name]
    if len(suggested) > _SUGGESTIONS:
        sentences.append(N_("And {more} more."))
    if matches:
        sentences.append(N_("Type more of the name."))
    raise Refusal(
        *sentences,
        name=truncate(clean_text(typed), limits.NAME),
        suggestions=AnyOf(thing.name for thing in suggested[:_SUGGESTIONS]),
        more=len(suggested[_SUGGESTIONS:]),
    )


def find_all(things: Iterable[N], typed: str, missing: str, conjunction: str = "and") -> list[N]:
    """Find each thing in a comma-separated list, once.

    A full-width comma, "&", "and" and the reader's own `conjunction` separate too, unless a name holds them.
    """
    candidates = list(things)
    exact = {normalize(thing.name): thing for thing in candidates}
    separator = re.compile(rf"[，、&]|(?<!\S)(?:and|{re.escape(conjunction)})(?=\s+\S)", re.IGNORECASE)
    parts = dict.fromkeys(typed.split(","))
    pieces = ([part] if begins_a_name(candidates, part) else separator.split(part) for part in parts)
    names = dict.fromkeys(name for piece in pieces for name in piece if normalize(name))
    if not names:
        raise Refusal("Give at least one name, with commas between names.")
    found = (exact.get(normalize(name)) or find(candidates, name, missing) for name in names)
    return list({thing.name: thing for thing in found}.values())


def begins_a_name(things: Iterable[Named], typed: str) -> bool:
    wanted = normalize(typed)
    return any(normalize(thing.name).startswith(wanted) for thing in things)


def truncate(text: str, length: int) -> str:
    """Cut text to at most `length` characters, ending with an ellipsis if anything was cut."""
    return text if len(text) <= length else text[: length - 1] + "…"


def _is_visible(character: str) -> bool:
    return unicodedata.category(character) not in ("Cf", "Mn", "Me", "Zs") and not _BLANK.match(character)
