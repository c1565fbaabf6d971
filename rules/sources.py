"""Auras and other sources of fear: raising them, changing whom they reach, and ending them."""

from collections.abc import Collection, Iterable
from typing import Any

from msgspec.structs import replace

from rules import limits
from rules.campaign import Character, Gone, Known, Scene
from rules.events import Reached, SourceGone, SourceRaised, Unveiled
from rules.names import named
from rules.refusal import Refusal
from rules.ruleset import Source
from rules.table import Table


def raise_source(
    table: Table,
    scene: Scene,
    name: str,
    detail: Any,
    *,
    who: Collection[Character] | None = None,
    hidden: bool = False,
    rounds: int | None = None,
) -> Source:
    """Put a source in a scene, in place of any of the same name. Without `who` it reaches everyone."""
    table.require_running(scene.id)
    present = table.campaign.scenes[scene.id].sources
    replaced = named(present, name)
    others = [source for source in present if source is not replaced]
    if len(others) >= limits.SOURCES_IN_A_SCENE:
        raise Refusal("A scene holds {} auras or sources at most. End one first.", limits.SOURCES_IN_A_SCENE)
    only = None if who is None else _ids_within(scene, who)
    source = Source(id=table.number, name=name, detail=detail, hidden=hidden, only=only, rounds=rounds)
    table.note(SourceRaised(source.public_name, detail))
    _unveil(table, source)
    _set_sources(table, scene, (*others, source))
    return source


def change(table: Table, scene: Scene, source: Source, detail: Any, rounds: int | None) -> Source:
    """Give a source that is present another detail or duration. It reaches whom it did, late arrivals included."""
    changed = replace(source, detail=detail, rounds=rounds)
    table.note(SourceRaised(source.public_name, detail))
    _unveil(table, source)
    _put_source(table, scene, changed)
    return changed


def remember(table: Table, source: Source) -> None:
    """Keep a source for the next time it is named. Past the limit, the one unchanged longest goes."""
    known = table.campaign.known
    old = named(known.values(), source.name)
    if old and (old.detail, old.hidden) == (source.detail, source.hidden):
        return
    if not old and len(known) >= limits.SOURCES_REMEMBERED:
        table.put(Gone(id=min(known.values(), key=lambda piece: piece.version).id))
    piece_id = old.id if old else table.new_id()
    table.put(Known(id=piece_id, name=source.name, detail=source.detail, hidden=source.hidden))


def set_reach(table: Table, scene: Scene, source: Source, who: Collection[Character]) -> list[Character]:
    """Let a source reach just these characters of the scene. Returns those who are newly within it."""
    members = table.campaign.members(scene.id)
    within = _ids_within(scene, who)
    moved = [c for c in members if source.reaches(c.id) != (c.id in within)]
    for character in table.campaign.living(moved):
        table.note(Reached(source.public_name, source.detail, character.id in within), character)
    _unveil(table, source)
    if source.only is None:
        changed = replace(source, spared=frozenset(c.id for c in members) - within)
    else:
        changed = replace(source, only=within, spared=frozenset())
    _put_source(table, scene, changed)
    return [character for character in table.campaign.living(moved) if character.id in within]


def end_sources(table: Table, scene: Scene, ended: Collection[Source]) -> None:
    for source in ended:
        table.note(SourceGone(source.public_name, source.detail))
        _unveil(table, source)
    present = table.campaign.scenes[scene.id].sources
    _set_sources(table, scene, tuple(source for source in present if source not in ended))


def age(table: Table, scene: Scene, rounds: int) -> None:
    """Run down the sources that have a duration."""
    present = table.campaign.scenes[scene.id].sources
    if any(source.rounds is not None for source in present):
        aged = tuple(s if s.rounds is None else replace(s, rounds=max(0, s.rounds - rounds)) for s in present)
        table.put(replace(table.campaign.scenes[scene.id], sources=aged))
        end_sources(table, scene, [source for source in aged if source.rounds == 0])


def notice(table: Table, characters: Iterable[Character]) -> None:
    """Let these characters feel the change in what is around them."""
    for character in table.campaign.living(map(table.now, characters)):
        table.apply(character, table.ruleset.notice)


def require_in_scene(scene: Scene, characters: Iterable[Character]) -> None:
    for character in characters:
        if character.scene != scene.id:
            raise Refusal("{} is not in this scene. /party show says where everyone is.", character.name)


def _put_source(table: Table, scene: Scene, source: Source) -> None:
    present = table.campaign.scenes[scene.id].sources
    _set_sources(table, scene, tuple(source if other.id == source.id else other for other in present))


def _set_sources(table: Table, scene: Scene, sources: tuple[Source, ...]) -> None:
    scene = table.campaign.scenes[scene.id]
    if sources != scene.sources:
        table.put(replace(scene, sources=sources))
        notice(table, table.campaign.members(scene.id))


def _ids_within(scene: Scene, who: Collection[Character]) -> frozenset[int]:
    require_in_scene(scene, who)
    return frozenset(character.id for character in who)


def _unveil(table: Table, source: Source) -> None:
    if source.hidden:
        table.note(Unveiled(source.name))
