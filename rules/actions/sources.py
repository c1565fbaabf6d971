"""Auras and other sources of fear: adding them, changing whom they reach, and ending them."""

from collections.abc import Collection, Iterable
from itertools import count
from typing import Any

from msgspec.structs import replace

from rules import limits
from rules.model.campaign import Character, KnownSource, Scene, Tombstone
from rules.model.events import RangeChanged, SourceAdded, SourceRemoved, SourceRevealed
from rules.model.ruleset import Source
from rules.model.transaction import Transaction
from rules.parsing.names import named, normalize
from rules.refusal import Refusal


def add_source(
    tx: Transaction,
    scene: Scene,
    name: str,
    detail: Any,
    *,
    who: Collection[Character] | None = None,
    hidden: bool | None = None,
    rounds: int | None = None,
) -> Source:
    """Put a source in a scene, or change the one of that name. What is None stays as it was.

    A new source reaches everyone unless `who` is given, and is hidden if one of just that name has been.
    """
    tx.require_running(scene.id)
    present = tx.campaign.scenes[scene.id].sources
    old = named(present, name)
    if not old and len(present) >= limits.SOURCES_IN_A_SCENE:
        raise Refusal("A scene holds {limit} auras or sources at most. End one first.", limit=limits.SOURCES_IN_A_SCENE)
    was_hidden = normalize(name) in tx.campaign.hidden_names
    if was_hidden and hidden is False:
        reveal(tx, name)
    source = replace(
        old or Source(id=tx.number, name=name, detail=detail),
        detail=detail,
        hidden=was_hidden if hidden is None else hidden,
        rounds=rounds or (old.rounds if old else None),
    )
    if who is not None:
        source = replace(source, only=_ids_within(scene, who), spared=frozenset())
    tx.record(SourceAdded(source.name, detail))
    _put_source(tx, scene, source)
    return source


def reveal(tx: Transaction, name: str) -> None:
    """Let the players know a hidden source's name and likeness, wherever they stand."""
    if known := named(tx.campaign.known.values(), name):
        tx.put(replace(known, hidden=False))
    if threat := named(tx.campaign.threats.values(), name):
        tx.put(replace(threat, keep_hidden=False))
    for scene in tx.campaign.scenes.values():
        if source := named(scene.sources, name):
            _put_source(tx, scene, replace(source, hidden=False))
    tx.record(SourceRevealed(known.name if known else name))


def remember(tx: Transaction, source: Source) -> None:
    """Keep a source for the next time it is named. Past the limit, the one unchanged longest goes."""
    known = tx.campaign.known
    old = named(known.values(), source.name)
    if old and (old.detail, old.hidden) == (source.detail, source.hidden):
        return
    if not old and len(known) >= limits.SOURCES_REMEMBERED:
        tx.put(Tombstone.of(min(known.values(), key=lambda entity: entity.version)))
    entity_id = old.id if old else tx.new_id()
    tx.put(KnownSource(id=entity_id, name=source.name, detail=source.detail, hidden=source.hidden))


def set_reach(tx: Transaction, scene: Scene, source: Source, who: Collection[Character]) -> list[Character]:
    """Let a source reach just these characters of the scene. Returns those who are newly within it."""
    members = tx.campaign.members(scene.id)
    within = _ids_within(scene, who)
    moved = [c for c in members if source.reaches(c.id) != (c.id in within)]
    for character in tx.campaign.living(moved):
        tx.record(RangeChanged(source.name, source.detail, character.id in within), character)
    if source.only is None:
        changed = replace(source, spared=frozenset(c.id for c in members) - within)
    else:
        changed = replace(source, only=within, spared=frozenset())
    _put_source(tx, scene, changed)
    return [character for character in tx.campaign.living(moved) if character.id in within]


def end_sources(tx: Transaction, scene: Scene, ended: Collection[Source]) -> None:
    for source in ended:
        tx.record(SourceRemoved(source.name, source.detail))
    present = tx.campaign.scenes[scene.id].sources
    _set_sources(tx, scene, tuple(source for source in present if source not in ended))


def age(tx: Transaction, scene: Scene, rounds: int) -> None:
    """Run down the sources that have a duration."""
    present = tx.campaign.scenes[scene.id].sources
    if any(source.rounds is not None for source in present):
        aged = tuple(s if s.rounds is None else replace(s, rounds=max(0, s.rounds - rounds)) for s in present)
        tx.put(replace(tx.campaign.scenes[scene.id], sources=aged))
        end_sources(tx, scene, [source for source in aged if source.rounds == 0])


def refresh(tx: Transaction, characters: Iterable[Character]) -> None:
    """Apply the game's rule for a change of sources to these characters."""
    for character in tx.campaign.living(map(tx.current, characters)):
        tx.force_rule(character, tx.ruleset.on_sources_changed)


def numbered(name: str, others: Collection[Source] | Collection[Character]) -> str:
    """Return the first of "Ghoul (2)", "Ghoul (3)"… that none of the others is called."""
    taken = {normalize(other.name) for other in others}
    suffixes = (f" ({number})" for number in count(2))
    names = (name[: limits.NAME - len(suffix)].rstrip() + suffix for suffix in suffixes)
    return next(free for free in names if normalize(free) not in taken)


def require_in_scene(scene: Scene, characters: Iterable[Character]) -> None:
    for character in characters:
        if character.scene != scene.id:
            raise Refusal("{name} is not in this scene. /party show says where everyone is.", name=character.name)


def _put_source(tx: Transaction, scene: Scene, source: Source) -> None:
    present = tx.campaign.scenes[scene.id].sources
    _set_sources(tx, scene, tuple(({other.id: other for other in present} | {source.id: source}).values()))


def _set_sources(tx: Transaction, scene: Scene, sources: tuple[Source, ...]) -> None:
    scene = tx.campaign.scenes[scene.id]
    if sources != scene.sources:
        tx.put(replace(scene, sources=sources))
        refresh(tx, tx.campaign.members(scene.id))


def _ids_within(scene: Scene, who: Collection[Character]) -> frozenset[int]:
    require_in_scene(scene, who)
    return frozenset(character.id for character in who)
