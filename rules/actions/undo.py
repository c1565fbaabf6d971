"""Taking an entry back, by putting each entity that it changed back as it was."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules import limits
from rules.actions import sources
from rules.dice.base import Ones
from rules.model.call_history import is_taken_back
from rules.model.campaign import Campaign, Character, Scene, Tombstone
from rules.model.events import RollTakenBack, Undone
from rules.model.journal import Entry
from rules.model.transaction import Transaction
from rules.parsing.names import named
from rules.refusal import Refusal


def undo(tx: Transaction, entry: Entry, rolls: Sequence[Entry] = ()) -> None:
    """Take an entry back. With a call, `rolls` are the later entries that go with it, oldest first."""
    _require_undoable(entry)
    for each in reversed(_without_undone_rolls([entry, *rolls])):
        _require_unchanged(tx.campaign, each, entry.number)
        for snapshot in each.snapshots:
            entity = snapshot.before
            tx.restore(tx.with_current_clock(entity) if isinstance(entity, Character) else entity)
    _require_no_conflict(tx, entry)
    _require_pauses_hold(tx, entry)
    if entry.clocks:
        tx.move_clocks(entry.clocks.characters, -entry.clocks.rounds)
    tx.undoes = entry.number
    if entry.undoes is None:
        going = {entry.number, *(each.number for each in rolls)}
        # An entry that took a roll back must stand for as long as the one that made the roll does.
        numbers = tuple(each.number for each in rolls if each.takes_back <= going)
        tx.flipped = (entry.number, *numbers)
    else:
        numbers = next((fact.event.rolls for fact in entry.facts if isinstance(fact.event, Undone)), ())
        tx.flipped = (entry.number, entry.undoes, *numbers)
    # Taking back a redo would be one more way to undo the same entry, so there is none.
    tx.undoable = entry.undoes is None
    tx.record(Undone(entry.number, entry.undoes, numbers))
    if entry.number + len(rolls) != tx.before.entries:
        # Out of order, the restored entities can meet a world that has moved on.
        scenes = {entity.id for entity in tx.changed.values() if isinstance(entity, Scene)}
        characters = tx.campaign.characters.values()
        sources.refresh(tx, [c for c in characters if c.id in tx.changed or c.scene in scenes])


def rehearsal(campaign: Campaign) -> Transaction:
    """Return a transaction to try an undo or a correction in. It rolls no real dice, and is never saved."""
    return Transaction(campaign, Ones())


def _without_undone_rolls(entries: list[Entry]) -> list[Entry]:
    """Drop the snapshots of each roll that was taken back without a trace, and those of taking it back."""
    for last in list(entries):
        for fact in last.facts:
            if not isinstance(fact.event, RollTakenBack) or fact.event.rolled_in < entries[0].number:
                continue
            snapshot = last.snapshot_of(fact.character or 0)
            if snapshot is None or snapshot.left_at == last.number:
                continue
            for index, entry in enumerate(entries):
                if fact.event.rolled_in <= entry.number <= last.number:
                    others = tuple(each for each in entry.snapshots if each.before.id != fact.character)
                    entries[index] = replace(entry, snapshots=others)
    return entries


def _require_undoable(entry: Entry) -> None:
    if entry.undone or is_taken_back(entry):
        raise Refusal("#{entry} has already been undone. You can see when in /log.", entry=entry.number)
    if entry.undoes is not None and not entry.undoable:
        raise Refusal("#{entry} reversed an undo. Undo the entry that it restored instead.", entry=entry.number)
    if not entry.undoable:
        raise Refusal(
            "#{entry} cannot be undone. You cannot undo pauses, the start of a campaign, or changes to its name, GMs, "
            "channels, deadlines or who owns a character.",
            entry=entry.number,
        )


def _require_unchanged(campaign: Campaign, entry: Entry, asked_for: int) -> None:
    for snapshot in entry.snapshots:
        entity = campaign.entity(snapshot.before.id)
        if entity is not None and entity.version == snapshot.left_at:
            continue
        if entity is None or entity.version <= entry.number:
            raise Refusal("#{entry} cannot be undone: a later undo changed the same things.", entry=asked_for)
        if name := getattr(entity, "name", ""):
            raise Refusal(
                "#{entry} cannot be undone yet: {name} changed again in #{later}. Undo that one first, or change the "
                "sheet with /{game} edit.",
                entry=asked_for,
                name=name,
                later=entity.version,
                game=campaign.ruleset.key,
            )
        raise Refusal(
            "#{entry} cannot be undone yet: the scene or the settings changed again in #{later}. Undo that one first.",
            entry=asked_for,
            later=entity.version,
        )


def _require_no_conflict(tx: Transaction, entry: Entry) -> None:
    """Refuse if something that the entry never touched is in the way, such as a name taken since."""
    for entity in list(tx.changed.values()):
        if isinstance(entity, Character):
            _fit_character(tx, entry, entity)
            _require_same_turn(tx, entry, entity)
        elif isinstance(entity, Scene):
            if sum(scene.channel == entity.channel for scene in tx.campaign.scenes.values()) > 1:
                raise Refusal(
                    "#{entry} cannot be undone: another scene is now in its channel. Close that with /party rejoin.",
                    entry=entry.number,
                )
        elif isinstance(entity, Tombstone) and (left := tx.campaign.members(entity.id)):
            raise Refusal(
                "#{entry} cannot be undone: {name} has joined its scene since. Use /party rejoin.",
                entry=entry.number,
                name=left[0].name,
            )


def _require_pauses_hold(tx: Transaction, entry: Entry) -> None:
    """Refuse to close a paused scene, or to move someone from it to another, as that would end their pause."""
    before, after = tx.before, tx.campaign
    for scene in before.pauses.keys() & before.scenes.keys():
        members = filter(None, (after.characters.get(member.id) for member in before.members(scene)))
        if scene not in after.scenes or any(member.scene not in (scene, None) for member in members):
            raise Refusal("#{entry} cannot be undone while play is paused. Resume first.", entry=entry.number)


def _fit_character(tx: Transaction, entry: Entry, character: Character) -> None:
    campaign = tx.campaign
    if character.id not in tx.before.characters and len(campaign.characters) > limits.CHARACTERS:
        raise Refusal(
            "#{entry} cannot be undone: the campaign would have more than {limit} characters.",
            entry=entry.number,
            limit=limits.CHARACTERS,
        )
    old = tx.before.characters.get(character.id)
    others = (other for other in campaign.characters.values() if other.id != character.id)
    if (old is None or old.name != character.name) and named(others, character.name):
        raise Refusal(
            "#{entry} cannot be undone: another character is now called {name}. Use /character rename.",
            entry=entry.number,
            name=character.name,
        )
    if character.scene is not None and character.scene not in campaign.scenes:
        tx.put(replace(character, scene=None))
    elif character.scene is not None and len(campaign.members(character.scene)) > limits.CHARACTERS_IN_A_SCENE:
        raise Refusal(
            "#{entry} cannot be undone: the scene of {name} is now full. Make room with /party bench.",
            entry=entry.number,
            name=character.name,
        )


def _require_same_turn(tx: Transaction, entry: Entry, character: Character) -> None:
    """Refuse to make a check owed again after time has moved on. One that was passed leaves no other sign of that."""
    scene, now = tx.campaign.scenes.get(character.scene or 0), tx.before.characters.get(character.id)
    if scene and now and scene.turn_entry > entry.number and set(character.owed) - set(now.owed):
        raise Refusal(
            "#{entry} cannot be undone: time has moved on for {name} since, in #{later}. Undo that one first.",
            entry=entry.number,
            name=character.name,
            later=scene.turn_entry,
        )
