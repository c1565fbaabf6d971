"""How undo snapshots are stored: small ones whole, and large ones as differences.

`journal.images` is the list of whole snapshots. `journal.differences` maps an entity's id to a patch, which turns its
base into the snapshot. A base is one whole copy of the entity, and an entry uses the newest that is not newer than it.
So any entry can be read by itself.

A patch is `[value]`, which replaces, or an object with a patch for each key or index that differs. Null removes one.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from msgspec import Raw, json

from data.db.database import Database
from data.records.codec import Codec, from_json, to_json
from rules.model.journal import UndoSnapshot

LARGE_BYTES = 4096
PATCHES_PER_BASE = 8
"""Once a patch is over this fraction of the entity, a new base is stored."""

BASES = """SELECT d.key, (
    SELECT body FROM base WHERE campaign = ?1 AND entity = CAST(d.key AS INTEGER) AND entry <= ?2
    ORDER BY entry DESC LIMIT 1
) FROM json_each(?3) d WHERE CAST(d.key AS INTEGER) NOT IN (SELECT value FROM json_each(?4))"""
"""For a campaign, an entry's number, its differences and a list of ids to skip: each other entity's id and base."""
_NEWEST_BASES = """SELECT value, (
    SELECT body FROM base WHERE campaign = ? AND entity = value ORDER BY entry DESC LIMIT 1
) FROM json_each(?)"""

_patches = json.Decoder(dict[str, Raw])

Bases = Iterable[tuple[str, str | None]]
"""The rows that `BASES` selects."""


class StoredSnapshots(NamedTuple):
    whole: str
    differences: str | None
    new_bases: dict[int, str]


def large_entities(snapshots: Iterable[UndoSnapshot]) -> list[int]:
    return [snapshot.before.id for snapshot in snapshots if len(to_json(snapshot.before)) > LARGE_BYTES]


async def newest_bases(database: Database, campaign: int, entities: list[int]) -> dict[int, str | None]:
    """Return the base of each entity, or None for one that has none yet."""
    return dict(await database.read(_NEWEST_BASES, (campaign, to_json(entities)))) if entities else {}


def encode(snapshots: Iterable[UndoSnapshot], bases: Mapping[int, str | None], *, rebase: bool) -> StoredSnapshots:
    """Encode the entities in `bases` as differences. With `rebase`, a missing or distant base is replaced."""
    whole, patches, new_bases = [], [], {}
    for snapshot in snapshots:
        entity = snapshot.before.id
        if entity not in bases:
            whole.append(snapshot)
            continue
        base = bases[entity]
        patch = _patch_for(snapshot, base) if base else ""
        if not base or (rebase and len(patch) * PATCHES_PER_BASE > len(base)):
            new_bases[entity] = base = to_json(snapshot.before)
            patch = _patch_for(snapshot, base)
        patches.append(f'"{entity}":{patch}')
    return StoredSnapshots(to_json(whole), f"{{{','.join(patches)}}}" if patches else None, new_bases)


def decode(codec: Codec, whole: str, differences: str | None, bases: Bases) -> tuple[UndoSnapshot, ...]:
    """Decode an entry's snapshots."""
    snapshots = list(from_json(whole, codec.snapshots))
    if differences:
        patches = _patches.decode(differences)
        for entity, base in bases:
            if base:  # an erasure may have taken it since the entry was read
                snapshot = apply_patch(_start(base), json.decode(patches[entity]))
                snapshots += from_json(json.encode([snapshot]), codec.snapshots)
    return tuple(snapshots)


def make_patch(old: Any, new: Any) -> Any:
    """Return the patch that turns one decoded JSON value into another."""
    if type(old) is not type(new) or not isinstance(new, dict | list):
        return [new]
    old, new = _by_key(old), _by_key(new)
    changed = {
        key: make_patch(old.get(key), value) for key, value in new.items() if key not in old or old[key] != value
    }
    return changed | dict.fromkeys(old.keys() - new.keys())


def apply_patch(old: Any, patch: Any) -> Any:
    if isinstance(patch, list):
        return patch[0]
    items = _by_key(old)
    for key, change in patch.items():
        if change is None:
            del items[key]
        else:
            items[key] = apply_patch(items.get(key), change)
    return list(items.values()) if isinstance(old, list) else items


def _by_key(value: dict[str, Any] | list[Any]) -> dict[str, Any]:
    return dict(value) if isinstance(value, dict) else {str(index): item for index, item in enumerate(value)}


def _patch_for(snapshot: UndoSnapshot, base: str) -> str:
    return to_json(make_patch(_start(base), json.decode(json.encode(snapshot))))


def _start(base: str) -> dict[str, Any]:
    """Return what a patch starts from: a snapshot with the base in each field that can hold an entity."""
    return dict.fromkeys(("before", "before_roll"), json.decode(base))
