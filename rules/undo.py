"""Taking an entry back, by putting each piece that it changed back as it was."""

from msgspec.structs import replace

from rules import limits, sources
from rules.campaign import Campaign, Character, Gone, Known, Piece, Scene, Setup
from rules.events import Undone
from rules.journal import Entry
from rules.names import named
from rules.refusal import Refusal
from rules.table import Table


def undo(table: Table, entry: Entry) -> None:
    _require_free(table.campaign, entry)
    for image in entry.images:
        table.restore(image.before)
    _require_sound(table, entry)
    table.undoes = entry.number
    table.flipped = (entry.number,) if entry.undoes is None else (entry.number, entry.undoes)
    # Taking back a redo would be one more way to undo the same entry, so there is none.
    table.undoable = entry.undoes is None
    table.note(Undone(entry.number, entry.undoes))
    if entry.number != table.before.entries:
        # Out of order, the restored pieces can meet a world that has moved on.
        scenes = {piece.id for piece in table.changed.values() if isinstance(piece, Scene)}
        characters = table.campaign.characters.values()
        sources.notice(table, [c for c in characters if c.id in table.changed or c.scene in scenes])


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
    for image in entry.images:
        piece = campaign.piece(image.before.id)
        if piece is None or piece.version != image.left_at:
            what = _name(image.before if isinstance(piece, Gone | None) else piece)
            if piece is not None and piece.version > entry.number:
                raise Refusal(
                    "Entry #{} cannot be taken back yet: {} changed again in #{}. "
                    "Undo that one first or, if it cannot be undone, use the game's `edit`.",
                    entry.number,
                    what,
                    piece.version,
                )
            raise Refusal("Entry #{} cannot be taken back: a later undo changed {}.", entry.number, what)


def _require_sound(table: Table, entry: Entry) -> None:
    """Pieces that the entry never touched can be in the way too: a name taken since, a scene since filled."""
    try:
        for piece in list(table.changed.values()):
            if isinstance(piece, Character):
                _fit_character(table, piece)
                _require_same_turn(table, entry, piece)
            elif isinstance(piece, Scene):
                if sum(scene.channel == piece.channel for scene in table.campaign.scenes.values()) > 1:
                    raise Refusal("another scene is now in its channel. Close that with /party rejoin.")
            elif isinstance(piece, Gone) and (left := table.campaign.members(piece.id)):
                raise Refusal("{} has joined its scene since. Use /party rejoin.", left[0].name)
    except Refusal as refusal:
        raise refusal.within("Entry #{} cannot be taken back: ", entry.number) from None


def _fit_character(table: Table, character: Character) -> None:
    campaign = table.campaign
    if character.id not in table.before.characters and len(campaign.characters) > limits.CHARACTERS:
        raise Refusal("the campaign would pass its {} characters.", limits.CHARACTERS)
    old = table.before.characters.get(character.id)
    others = (other for other in campaign.characters.values() if other.id != character.id)
    if (old is None or old.name != character.name) and named(others, character.name):
        raise Refusal("another character is now called {}. Use /character rename.", character.name)
    if character.scene is not None and character.scene not in campaign.scenes:
        table.put(replace(character, scene=None))
    elif character.scene is not None and len(campaign.members(character.scene)) > limits.CHARACTERS_IN_A_SCENE:
        raise Refusal("the scene of {} is now full. Make room with /party bench.", character.name)


def _require_same_turn(table: Table, entry: Entry, character: Character) -> None:
    """A test that was passed leaves no mark to be in the way, yet it cannot be owed again a night later."""
    scene, now = table.campaign.scenes.get(character.scene or 0), table.before.characters.get(character.id)
    if scene and now and scene.beat > entry.number and set(character.owed) - set(now.owed):
        raise Refusal("time has moved on for {} since, in #{}. Undo that one first.", character.name, scene.beat)


def _name(piece: Piece) -> str:
    if isinstance(piece, Character | Known | Gone) and piece.name:
        return piece.name
    return "the settings" if isinstance(piece, Setup) else "the scene"
