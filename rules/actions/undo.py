"""Taking an entry back, by putting each piece that it changed back as it was."""

from msgspec.structs import replace

from rules import limits
from rules.actions import sources
from rules.model.campaign import Campaign, Character, Entity, KnownSource, Scene, Setup, Tombstone
from rules.model.events import Undone
from rules.model.journal import Entry
from rules.model.transaction import Transaction
from rules.parsing.names import named
from rules.refusal import Refusal


def undo(tx: Transaction, entry: Entry) -> None:
    _require_free(tx.campaign, entry)
    for snapshot in entry.snapshots:
        tx.restore(snapshot.before)
    _require_sound(tx, entry)
    tx.undoes = entry.number
    tx.flipped = (entry.number,) if entry.undoes is None else (entry.number, entry.undoes)
    # Taking back a redo would be one more way to undo the same entry, so there is none.
    tx.undoable = entry.undoes is None
    tx.record(Undone(entry.number, entry.undoes))
    if entry.number != tx.before.entries:
        # Out of order, the restored pieces can meet a world that has moved on.
        scenes = {entity.id for entity in tx.changed.values() if isinstance(entity, Scene)}
        characters = tx.campaign.characters.values()
        sources.refresh(tx, [c for c in characters if c.id in tx.changed or c.scene in scenes])


def _require_free(campaign: Campaign, entry: Entry) -> None:
    if entry.undone:
        raise Refusal("Entry #{} has already been taken back. /log shows by which undo.", entry.number)
    if entry.undoes is not None and not entry.undoable:
        raise Refusal("Entry #{} took back an undo. Undo the entry that it restored instead.", entry.number)
    if not entry.undoable:
        raise Refusal(
            "Entry #{} stands: undo does not reach rights, channels, pauses, or a campaign's founding or name.",
            entry.number,
        )
    for snapshot in entry.snapshots:
        entity = campaign.entity(snapshot.before.id)
        if entity is None or entity.version != snapshot.left_at:
            what = _name(snapshot.before if isinstance(entity, Tombstone | None) else entity)
            if entity is not None and entity.version > entry.number:
                raise Refusal(
                    "Entry #{} cannot be taken back yet: {} changed again in #{}. "
                    "Undo that one first or, if it cannot be undone, use the game's `edit`.",
                    entry.number,
                    what,
                    entity.version,
                )
            raise Refusal("Entry #{} cannot be taken back: a later undo changed {}.", entry.number, what)


def _require_sound(tx: Transaction, entry: Entry) -> None:
    """Pieces that the entry never touched can be in the way too: a name taken since, a scene since filled."""
    try:
        for entity in list(tx.changed.values()):
            if isinstance(entity, Character):
                _fit_character(tx, entity)
                _require_same_turn(tx, entry, entity)
            elif isinstance(entity, Scene):
                if sum(scene.channel == entity.channel for scene in tx.campaign.scenes.values()) > 1:
                    raise Refusal("another scene is now in its channel. Close that with /party rejoin.")
            elif isinstance(entity, Tombstone) and (left := tx.campaign.members(entity.id)):
                raise Refusal("{} has joined its scene since. Use /party rejoin.", left[0].name)
    except Refusal as refusal:
        raise refusal.within("Entry #{} cannot be taken back: ", entry.number) from None


def _fit_character(tx: Transaction, character: Character) -> None:
    campaign = tx.campaign
    if character.id not in tx.before.characters and len(campaign.characters) > limits.CHARACTERS:
        raise Refusal("the campaign would pass its {} characters.", limits.CHARACTERS)
    old = tx.before.characters.get(character.id)
    others = (other for other in campaign.characters.values() if other.id != character.id)
    if (old is None or old.name != character.name) and named(others, character.name):
        raise Refusal("another character is now called {}. Use /character rename.", character.name)
    if character.scene is not None and character.scene not in campaign.scenes:
        tx.put(replace(character, scene=None))
    elif character.scene is not None and len(campaign.members(character.scene)) > limits.CHARACTERS_IN_A_SCENE:
        raise Refusal("the scene of {} is now full. Make room with /party bench.", character.name)


def _require_same_turn(tx: Transaction, entry: Entry, character: Character) -> None:
    """A test that was passed leaves no mark to be in the way, yet it cannot be owed again a night later."""
    scene, now = tx.campaign.scenes.get(character.scene or 0), tx.before.characters.get(character.id)
    if scene and now and scene.turn_entry > entry.number and set(character.owed) - set(now.owed):
        raise Refusal("time has moved on for {} since, in #{}. Undo that one first.", character.name, scene.turn_entry)


def _name(entity: Entity) -> str:
    if isinstance(entity, Character | KnownSource | Tombstone) and entity.name:
        return entity.name
    return "the settings" if isinstance(entity, Setup) else "the scene"
