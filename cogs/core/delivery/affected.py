"""Working out which cards an action may have changed, without drawing any.

To name a card needlessly costs one drawing and no edit, so each rule errs on that side.
"""

from collections.abc import Iterable
from enum import IntEnum

from data.records.cards import Kind, PostedCard
from data.store import Store
from rules.model import events
from rules.model.campaign import Campaign, Character, KnownSource, Scene, Setup
from rules.model.journal import Entry
from rules.model.transaction import Transaction
from rules.parsing.names import normalize

RECENT = 50
"""How many entries back a settled card can gain a control, as when a setting allows something new."""


class Urgency(IntEnum):
    """How much a card misleads while it waits for its edit."""

    WORDING = 1
    BOARD = 2
    CONTROLS = 3
    RESULT = 4


Affected = dict[int, Urgency]
"""By the id of each card."""


async def affected_by_entry(store: Store, campaign: Campaign, entry: Entry) -> Affected:
    """Return the cards whose text an entry rewrites. The journal alone tells, so this works after a restart too."""
    affected: Affected = {}
    for fact in [fact for fact in entry.facts if isinstance(fact.event, events.CommonEvent)]:
        match fact.event:
            case events.Renamed():
                affected |= dict.fromkeys(await store.journal.cards_naming(campaign, fact.character), Urgency.WORDING)
            case events.SourceRevealed(name=name):
                affected |= dict.fromkeys(await store.journal.cards_quoting(campaign, name), Urgency.WORDING)
            case events.Erased():  # it leaves no trace of where the person appeared
                affected |= await _drawn_since(store, campaign, 0, entry, Urgency.WORDING)
            case events.Undone(entry=undone, redone=redone):
                affected |= await _drawn_since(store, campaign, undone, entry, Urgency.CONTROLS)
                affected[redone or undone] = Urgency.RESULT
    return affected | dict.fromkeys(entry.earlier_calls, Urgency.RESULT)


async def affected_by_changes(store: Store, tx: Transaction) -> Affected:
    """Return the cards whose controls or waiting rolls depend on state that an action changed."""
    before, after = tx.before, tx.campaign
    live = await store.cards.unfinished(after.id)
    everything = before.pauses != after.pauses or before.owners != after.owners or before.info != after.info
    ids: set[int] = set()
    scenes: set[int | None] = set()
    for entity_id in tx.changed:
        old, new = before.entity(entity_id), after.entity(entity_id)
        if isinstance(new, Setup):
            return await affected_by_anything(store, after)
        if isinstance(old, Character) and isinstance(new, Character) and _keeps_place(before, old, new):
            ids.update(_about_character(live, old, new))
            if _has_turn_effects(before, old) != _has_turn_effects(after, new):
                scenes.add(new.scene)
        elif not isinstance(new, KnownSource):
            everything = True
            scenes.update(e.scene if isinstance(e, Character) else entity_id for e in (old, new))
    for scene in (after.scenes[i] for i in scenes if i in after.scenes):
        old_scene = before.scenes.get(scene.id)
        if old_scene is not scene or before.has_turn_effects(scene) != after.has_turn_effects(scene):
            everything = True
            ids.update(await _in_this_turn(store, after, scene))
    if hidden := after.hidden_names - before.hidden_names:
        for source in (known for known in before.known.values() if normalize(known.name) in hidden):
            ids.update(await store.journal.cards_quoting(after, source.name))
    if everything or before.hidden_names != after.hidden_names:
        ids.update(_waiting(live, after))
    ids.update(call for call, _deadline in before.deadlines.items() ^ after.deadlines.items())
    return dict.fromkeys(ids - {tx.number}, Urgency.CONTROLS)


async def affected_by_anything(store: Store, campaign: Campaign) -> Affected:
    """Return every card that depends on the campaign's current state: the live ones, and the recent ones."""
    recent = await store.cards.drawn_since(campaign.id, campaign.entries - RECENT)
    live = await store.cards.unfinished(campaign.id)
    ids = [*(card.id for card in recent if card.id > 0), *_waiting(live, campaign)]
    return dict.fromkeys(ids, Urgency.CONTROLS)


async def _drawn_since(store: Store, campaign: Campaign, since: int, entry: Entry, urgency: Urgency) -> Affected:
    cards = await store.cards.drawn_since(campaign.id, since)
    store.cards.withdraw_snapshots(campaign.id, cards, entry.number)
    return {card.id: urgency for card in cards if card.id > 0}


async def _in_this_turn(store: Store, campaign: Campaign, scene: Scene) -> list[int]:
    """Return the cards that may gain the button for the next turn."""
    since = max(scene.turn_entry, campaign.entries - RECENT)
    if since == campaign.entries:
        return []
    return [c.id for c in await store.cards.drawn_since(campaign.id, since) if c.kind is Kind.SCENE and c.id >= since]


def _waiting(live: Iterable[PostedCard], campaign: Campaign) -> set[int]:
    owed = {check.call for character in campaign.characters.values() for check in character.owed}
    return owed | {card.id for card in live if card.id > 0}


def _about_character(live: Iterable[PostedCard], old: Character, new: Character) -> set[int]:
    """Return the cards that a change to a character affects. One more owed roll changes none of their other calls."""
    ids = {card.id for card in live if card.id > 0 and (card.characters is None or new.id in card.characters)}
    if old.sheet == new.sheet:
        ids -= {check.call for check in new.owed}
    else:
        ids |= {check.call for check in new.owed}
    changed = [check for check in (*old.owed, *new.owed) if check not in old.owed or check not in new.owed]
    return ids | {check.call for check in changed}


def _keeps_place(campaign: Campaign, old: Character, new: Character) -> bool:
    """Whether a change leaves the lists of who is in each scene as they were."""
    lost = campaign.ruleset.lost
    return (old.name, old.scene, lost(old.sheet)) == (new.name, new.scene, lost(new.sheet))


def _has_turn_effects(campaign: Campaign, character: Character) -> bool:
    return campaign.ruleset.has_turn_effects(character.sheet, campaign.rule_context(character))
