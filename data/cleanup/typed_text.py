"""Find and replace the names and likenesses of sources that a player typed.

Such text spreads to scenes, known sources and other people's sheets. Each is replaced everywhere by one placeholder,
so whatever matched before still matches and play goes on.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby
from typing import TypeVar

from msgspec.structs import replace

from rules.model.campaign import Campaign, Entity, Tombstone
from rules.model.journal import Entry
from rules.model.secrets import change_sources
from rules.parsing.names import normalize

V = TypeVar("V")
_PLACEHOLDER = re.compile(r"#\d+\.\d+")


class _EverySource(frozenset[str]):
    def __contains__(self, name: object) -> bool:
        return True


def entities_of(campaign: Campaign) -> Iterator[Entity]:
    for entities in (campaign.characters, campaign.scenes, campaign.known, campaign.tombstones):
        yield from entities.values()


def find_placeholders(campaign: Campaign, entries: Iterable[Entry], person: int) -> dict[str, str]:
    """Map each normalized text that this person was the first to type to a placeholder, such as `#12.1`.

    What they typed as a GM belongs to the campaign, and is left out. `entries` must have their snapshots.
    """
    if person in campaign.info.gms or person == campaign.info.founder:
        return {}
    first_entry: dict[str, int] = {}
    theirs: set[int] = set()

    def note(value: object, number: int) -> None:
        def remember(text: str) -> str:
            key = normalize(text)
            first_entry[key] = min(number, first_entry.get(key, number))
            return text

        _change_all(value, remember)

    for entity in entities_of(campaign):
        note(entity, entity.version)
    for entry in entries:
        if entry.actor == person and not entry.starts_call:
            theirs.add(entry.number)
        note(entry.facts, entry.number)
        for snapshot in entry.snapshots:
            note(snapshot.before, snapshot.before.version)
    typed = sorted((n, text) for text, n in first_entry.items() if n in theirs and not _PLACEHOLDER.fullmatch(text))
    return {
        text: f"#{number}.{count}"
        for number, texts in groupby(typed, key=lambda pair: pair[0])
        for count, (_, text) in enumerate(texts, 1)
    }


def replace_text(value: V, placeholders: Mapping[str, str]) -> V:
    """Return an entity or an event with the placeholders in place of the typed text."""
    if not placeholders:
        return value
    if isinstance(value, Tombstone):  # a forgotten source keeps its name there
        return replace(value, name=placeholders.get(normalize(value.name), value.name))
    return _change_all(value, lambda text: placeholders.get(normalize(text), text))


def _change_all(value: V, change: Callable[[str], str]) -> V:
    return change_sources(value, _EverySource(), change)
