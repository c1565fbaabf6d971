"""Changing a call after people have rolled: its difficulty, or one character's roll.

Each character is put back as they were before rolling. Earlier entries stay as they are: `RollReplaced` says which of
their facts no longer stand, so a correction is undone like any other action.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from msgspec.structs import replace

from rules.actions import calls
from rules.dice.base import Die, ManualDice
from rules.dice.roles import RoleDice
from rules.model import events
from rules.model.call_history import CallHistory, Roll, mark_typed
from rules.model.campaign import Character, PendingCheck
from rules.model.edits import amend
from rules.model.events import Audience
from rules.model.ruleset import Check, Ruleset
from rules.model.transaction import Transaction
from rules.parsing.fields import Field
from rules.refusal import N_, Refusal

NO_ROLL = N_("{name} has no roll in #{entry} to take back.")
_CHANGED_SINCE = N_(
    "The roll of {name} on #{call} cannot be changed yet: more has happened to them, in #{later}. Undo that one "
    "first, or use the game's `edit`."
)

Cause = Literal["corrected", "taken back"]


def difficulty(ruleset: Ruleset, history: CallHistory) -> dict[str, tuple[Field, Any]]:
    """Return each field that a GM can correct on a call, with its present value."""
    found = {
        field.attribute: (field, value)
        for checks in history.asked().values()
        for check in checks
        for field, value in ruleset.difficulty_of(check)
    }
    if not found:
        raise Refusal("#{call} has no difficulty to correct. /undo takes it back.", call=history.number)
    return found


def correct(tx: Transaction, history: CallHistory, values: Mapping[str, object]) -> None:
    """Give a call a new difficulty, and judge the dice that were rolled on it again."""
    present = difficulty(tx.ruleset, history)
    values = {name: value for name, value in values.items() if value != present[name][1]}
    tx.channel = history.call.channel
    changes: dict[str, events.Edited] = {}

    def corrected(check: Check) -> Check:
        check, edits = tx.ruleset.with_difficulty(check, values)
        changes.update((edit.field, edit) for edit in edits)
        return check

    for character_id, asked in history.asked().items():
        character, rolls = _find(tx, history, character_id)
        if character is None:
            continue
        if rolls:
            _rewind(tx, history, character, rolls, "corrected", [corrected(check) for check in asked])
            _roll_again(tx, history, character, rolls)
        else:
            _correct_owed(
                tx, history, character, [corrected(o.check) for o in character.owed if o.call == history.number]
            )
    if not changes:
        raise Refusal("That is already the difficulty of #{call}, so nothing was done.", call=history.number)
    audience = Audience.ROLLER if history.secret else Audience.EVERYONE
    tx.record(events.CallCorrected(history.number, tuple(changes.values())), audience=audience)


def take_back_roll(tx: Transaction, history: CallHistory, character: Character) -> None:
    """Take back what one character rolled on a call, with all that followed, so that they owe it again."""
    tx.channel = history.call.channel
    _character, rolls = _find(tx, history, character.id)
    if not rolls:
        raise Refusal(NO_ROLL, name=character.name, entry=history.number)
    _rewind(tx, history, character, rolls, "taken back", history.asked()[character.id])
    tx.record(events.RollTakenBack(history.number), character)


def _find(tx: Transaction, history: CallHistory, character_id: int) -> tuple[Character | None, list[Roll]]:
    """Return a character and their rolls on a call. The character is None if they were let off it."""
    character, rolls = tx.campaign.characters.get(character_id), history.rolls(character_id)
    about = {"name": tx.campaign.name_of(character_id), "call": history.number}
    let_off = False
    for entry in (*history.entries, *history.others):
        for event in (f.event for f in entry.facts if f.character == character_id and f.call in history.numbers):
            if isinstance(event, events.CheckRolled) and entry in history.others:
                raise Refusal(_CHANGED_SINCE, later=entry.number, **about)
            let_off |= isinstance(event, events.CheckDropped | events.CheckMoved)
    if rolls and character is None:
        raise Refusal(_CHANGED_SINCE, later=tx.campaign.tombstones[character_id].version, **about)
    if rolls or character in tx.campaign.owing(history.number):
        return character, rolls
    if character and not let_off:  # an ordinary check, or a roll from release 1.0.0
        raise Refusal(
            "The dice of {name} on #{call} were not kept, so they cannot be judged again. /undo takes it all back.",
            **about,
        )
    return None, []


def _before_rolling(tx: Transaction, history: CallHistory, character: Character, rolls: Sequence[Roll]) -> Character:
    """Return a character as they were before their first roll. Refuse if anything else has happened to them since."""
    about = {"name": character.name, "call": history.number}
    entries, before = history.since_first_roll(character.id), character
    for entry in reversed(entries):
        snapshot = next((each for each in entry.snapshots if each.before.id == character.id), None)
        if before.version > entry.number or (snapshot and before.version != snapshot.left_at):
            raise Refusal(_CHANGED_SINCE, later=before.version, **about)
        if snapshot:
            asked_here = entry is history.call or not entry.starts_call
            before = (entry is entries[0] and asked_here and snapshot.before_roll) or snapshot.before
    # A turn can leave no sign on a character who passed.
    scene = tx.campaign.scenes.get(character.scene or 0)
    if scene and scene.turn_entry > entries[0].number:
        raise Refusal(_CHANGED_SINCE, later=scene.turn_entry, **about)
    before = tx.with_current_clock(before)
    sheet = before.sheet
    for roll in rolls:
        context = tx.campaign.rule_context(character, closing=roll.fact.event.closing)
        sheet = tx.ruleset.roll(sheet, context, RoleDice(tx.dice, list(roll.dice), []), roll.fact.event.check).sheet
    if sheet != character.sheet:
        raise Refusal(
            "The roll of {name} on #{call} cannot be changed: its result, the scene or the settings have changed "
            "since. Undo that change first, or use the game's `edit`.",
            **about,
        )
    return before


def _rewind(
    tx: Transaction,
    history: CallHistory,
    character: Character,
    rolls: Sequence[Roll],
    cause: Cause,
    checks: Sequence[Check],
) -> None:
    """Put a character back as they were before rolling, owing these checks on the call."""
    before = _before_rolling(tx, history, character, rolls)
    elsewhere = [owed for owed in before.owed if owed.call not in history.numbers]
    anew = [PendingCheck(check, history.number, history.call.channel) for check in checks]
    tx.put(replace(character, sheet=before.sheet, owed=(*elsewhere, *anew)))
    _replace_on_card(tx, character, cause, anew, secret=history.secret)
    for call in {owed.call for owed in elsewhere if owed not in character.owed}:  # the old result had ended these
        _replace_on_card(tx, character, "taken back", [owed for owed in elsewhere if owed.call == call])
    # The cards of follow-up checks, and those that repeat the roll.
    cards = {fact.call for _entry, fact in history.facts(character.id) if isinstance(fact.event, events.CheckRequested)}
    repeats = events.RolledFirst | events.DeadlinePassed
    cards |= {r.entry.number for r in rolls if any(isinstance(f.event, repeats) for f in r.entry.facts)}
    for entry in history.later:
        if entry.number in cards:
            tx.record(events.RollReplaced("earlier call"), character, PendingCheck(None, entry.number, entry.channel))


def _correct_owed(tx: Transaction, history: CallHistory, character: Character, checks: Iterable[Check]) -> None:
    new = iter(checks)
    owed = tuple(replace(each, check=next(new)) if each.call == history.number else each for each in character.owed)
    tx.put(replace(character, owed=owed))
    _replace_on_card(tx, character, "corrected", [each for each in owed if each.call == history.number])


def _replace_on_card(
    tx: Transaction, character: Character, cause: Cause, owed: Sequence[PendingCheck], *, secret: bool = False
) -> None:
    audience = Audience.ROLLER if secret else Audience.EVERYONE
    tx.record(events.RollReplaced(cause), character, owed[0], audience=audience)
    for each in owed:
        tx.record(events.CheckRequested(each.check), character, each, audience=audience)


def _roll_again(tx: Transaction, history: CallHistory, character: Character, rolls: Sequence[Roll]) -> None:
    """Judge a character's dice again, for each check that is still asked of them. `character` is as they were."""
    ours = (history.number, tx.number)
    for roll in rolls:
        alike = [o for o in tx.current(character).owed if o.call in ours and type(o.check) is type(roll.asked)]
        if owed := next((each for each in alike if each.check == roll.asked), None) or next(iter(alike), None):
            _judge(tx, history, tx.current(character), owed, roll)
    facts = [fact.event for _entry, fact in history.facts(character.id)]
    if events.CheckDropped(excused=True) in facts:
        asked = {type(event.check) for event in facts if isinstance(event, events.CheckRequested)}
        excused = asked - {type(owed.check) for owed in character.owed}
        calls.drop(tx, character, lambda owed: owed.call in ours and type(owed.check) in excused, excused=True)


def _judge(tx: Transaction, history: CallHistory, character: Character, owed: PendingCheck, roll: Roll) -> None:
    """Roll an owed check with an earlier roll's dice, adjustments and secrecy."""
    check, closing = _adjusted_as(roll, owed.check), roll.fact.event.closing
    dice = _with_unused_faces(tx, character, check, roll) if roll.unused else roll.dice
    tx.require_in_play(character)
    if roll.secret and not (history.secret and owed.call == history.number):
        tx.record(events.RolledInSecret(), character, owed)
    audience = roll.fact.audience if roll.secret else Audience.EVERYONE
    if roll.secret and roll.entry.actor == tx.campaign.owner_of(character.id):
        audience = Audience.OWNER  # the roller of this entry is the GM, and the player keeps sight of their roll
    calls.roll_keeping_dice(tx, character, check, owed, closing=closing, given=dice, audience=audience)


def _adjusted_as(roll: Roll, check: Check) -> Check:
    """Apply to a check whatever the roller changed in the one that was asked of them."""
    changes = {}
    for name in check.__struct_fields__:
        asked, rolled = getattr(roll.asked, name), getattr(roll.fact.event.check, name)
        if rolled != asked:
            changes[name] = getattr(check, name) + rolled - asked if type(rolled) is type(asked) is int else rolled
    return amend(check, **changes)[0]


def _with_unused_faces(tx: Transaction, character: Character, check: Check, roll: Roll) -> Sequence[Die]:
    """Return all the dice for a check, taking any that are newly needed from the faces that were typed to spare."""
    faces, spare = _FittingFaces(roll.unused, tx.dice), list(roll.dice)
    rolled: list[Die] = []
    context = tx.campaign.rule_context(character, closing=roll.fact.event.closing)
    tx.ruleset.roll(character.sheet, context, RoleDice(faces, spare, rolled), check)
    return (*mark_typed(rolled, faces.thrown), *spare)


class _FittingFaces(ManualDice):
    """Typed faces that were meant for other dice, perhaps. The bot rolls a die that the next face does not fit."""

    def roll(self, sides: int, cuts: Iterable[int] | None = None) -> int:
        fits = not self.unused or 1 <= self.unused[0] <= sides
        return super().roll(sides) if fits else self._fallback.roll(sides)
