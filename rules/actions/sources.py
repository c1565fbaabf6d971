"""Auras and other sources of fear: adding them, changing whom they reach, and ending them."""

from collections.abc import Collection, Iterable
from itertools import count
from typing import Any

from msgspec.structs import replace

from rules import limits
from rules.model.campaign import Campaign, Character, KnownSource, Scene, Tombstone
from rules.model.events import RangeChanged, SourceAdded, SourceRemoved, SourceRevealed
from rules.model.ruleset import Source
from rules.model.secrets import HiddenText, source_of
from rules.model.transaction import Transaction
from rules.parsing.names import find, named, normalize, parse_name
from rules.refusal import N_, Refusal

_NAMESAKE = "\N{ZERO WIDTH NON-JOINER}"
"""Ends the name of a player's new source if a hidden one has that name, so that a right guess gives nothing away."""


def possible_names(campaign: Campaign, typed: str, roller: Character | None = None, *, gm: bool) -> list[str]:
    """List the sources that a typed name could mean. If there are several, the last is a new one of just that name.

    What a player is offered never depends on the name of a hidden source or a prepared threat.
    """
    name = parse_name(typed) if gm else name_for_player(campaign, typed)
    owed = [source for pending in (roller.owed if roller else ()) if (source := source_of(pending.check))]
    if gm:
        everywhere = [source for scene in campaign.scenes.values() for source in scene.sources]
        met = [known.name for known in newest_first(campaign)]
        others = [*(source.name for source in everywhere), *met, *(t.name for t in campaign.threats.values())]
    else:
        others = [source.name for source in campaign.rule_context(roller).sources] if roller else []
    if named(campaign.known.values(), name) or normalize(name) in map(normalize, owed + others):
        return [name]
    unseen = [other for other in owed + others if not gm and normalize(other) in campaign.hidden_names]
    similar = [
        other
        for other in dict.fromkeys(owed + others)
        if other not in unseen and f" {normalize(typed)}" in f" {normalize(other)}"
    ]
    meant = [other for other in similar if other in owed]
    if len(meant) == 1:
        return meant
    return [*similar, *[HiddenText(other) for other in owed if other in unseen][:1], name]


def name_for_player(campaign: Campaign, typed: str) -> str:
    """Return the name of a source that a player typed. It is never that of a hidden one, now or in the bestiary."""
    name = parse_name(typed)
    threat = named(campaign.threats.values(), name)
    if normalize(name) in campaign.hidden_names or (threat and threat.keep_hidden):
        return with_suffix(name, _NAMESAKE)
    return name


def newest_first(campaign: Campaign) -> list[KnownSource]:
    return sorted(campaign.known.values(), key=lambda known: -known.version)


def is_in_play(campaign: Campaign, scene: Scene, name: str) -> bool:
    """Return whether a source is in a scene, or someone there has yet to roll against it."""
    owed = [source_of(pending.check) for character in campaign.members(scene.id) for pending in character.owed]
    return bool(named(scene.sources, name)) or normalize(name) in map(normalize, owed)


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
    """Put a source in a scene, or change the one of that name. A `who` or `hidden` of None keeps the old one.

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
        rounds=rounds,
    )
    if who is not None:
        source = replace(source, only=_ids_within(scene, who), spared=frozenset())
    tx.record(SourceAdded(source.name, detail))
    _put_source(tx, scene, source)
    return source


def hide(tx: Transaction, name: str) -> None:
    """Keep a name from the players, on all their cards, until it is revealed."""
    known = named(tx.campaign.known.values(), name)
    remember(tx, Source(id=0, name=known.name if known else name, detail=known and known.detail, hidden=True))


def reveal_typed(tx: Transaction, typed: str) -> None:
    """Reveal the hidden source that a GM means by a name or its first letters."""
    hidden = [known for known in tx.campaign.known.values() if known.hidden]
    if not hidden:
        raise Refusal("Nothing is hidden from the players. The `hidden` option keeps a threat's name from them.")
    reveal(tx, find(hidden, typed, N_("No hidden threat is called “{name}”.")).name)


def reveal(tx: Transaction, name: str) -> None:
    """Let the players know a hidden source's name and likeness, wherever they stand."""
    if known := named(tx.campaign.known.values(), name):
        tx.put(replace(known, hidden=False))
    if threat := named(tx.campaign.threats.values(), name):
        tx.put(replace(threat, keep_hidden=False))
    for scene in tx.campaign.scenes.values():
        if source := named(scene.sources, name):
            _put_source(tx, scene, replace(source, hidden=False))
    tx.record(SourceRevealed(known.name if known else name, threat.image if threat else ""))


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
    names = (with_suffix(name, f" ({number})") for number in count(2))
    return next(free for free in names if normalize(free) not in taken)


def with_suffix(name: str, suffix: str) -> str:
    return name[: limits.NAME - len(suffix)].rstrip() + suffix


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
