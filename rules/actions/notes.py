"""Conditions and remarks that a GM puts on sheets by hand, and whispers, in any game."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules import limits
from rules.model.campaign import Character, SheetNote
from rules.model.edits import amend
from rules.model.events import GmNoteAdded, GmNoteRemoved, NoteAdded, NoteRemoved, WhisperSent, WhisperText
from rules.model.transaction import Transaction
from rules.parsing.names import clean_text, find, named, parse_name
from rules.refusal import N_, Refusal


def add(
    tx: Transaction,
    character: Character,
    name: str,
    text: str | None = None,
    *,
    gms_only: bool | None = None,
    until_scene_ends: bool | None = None,
) -> None:
    """Put a note on a sheet, or change the one of that name. What is None stays as it was."""
    character, name = tx.current(character), parse_name(name)
    old = named(character.notes, name)
    if not old and len(character.notes) >= limits.SHEET_NOTES:
        raise Refusal(
            "{name} already has {limit} notes, which is the limit. /character remove-note makes room.",
            name=character.name,
            limit=limits.SHEET_NOTES,
        )
    note, _edits = amend(
        old or SheetNote(name), text=text and clean_text(text), gms_only=gms_only, until_scene_ends=until_scene_ends
    )
    if note != old:
        tx.put(replace(character, notes=(*(other for other in character.notes if other is not old), note)))
        kind = GmNoteAdded if note.gms_only else NoteAdded
        tx.record(kind(note.name, note.text, note.until_scene_ends), character)


def remove(tx: Transaction, characters: Sequence[Character], typed: str) -> None:
    """Take the note of this name off the sheet of each of these characters who has it."""
    name = find(
        (note for character in characters for note in character.notes), typed, N_("There is no note called “{name}”.")
    ).name
    for character in map(tx.current, characters):
        if note := named(character.notes, name):
            tx.put(replace(character, notes=tuple(other for other in character.notes if other is not note)))
            tx.record((GmNoteRemoved if note.gms_only else NoteRemoved)(note.name), character)


def whisper(tx: Transaction, characters: Iterable[Character], text: str) -> None:
    """Tell these characters' players something that nobody else but the GMs can read."""
    if not (text := clean_text(text)):
        raise Refusal("Type what you want to whisper.")
    for character in characters:
        tx.record(WhisperSent(), character)
        tx.record(WhisperText(text), character)


def end_scene(tx: Transaction, characters: Iterable[Character]) -> None:
    """Remove the notes that last until the scene ends.

    Those for GMs only go without an event: a card with a secret part is posted differently, which players could notice.
    """
    for character in map(tx.current, characters):
        if ended := [note for note in character.notes if note.until_scene_ends]:
            tx.put(replace(character, notes=tuple(note for note in character.notes if note not in ended)))
            for note in ended:
                if not note.gms_only:
                    tx.record(NoteRemoved(note.name), character)
