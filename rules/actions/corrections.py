"""Changing what has been rolled: a call's difficulty, one character's roll, or a part of its result.

Earlier entries stay as they are. What is recorded here goes on the cards of the facts that it replaces, where
`mark_replaced` finds it, so each of these actions is undone like any other.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from rules.actions import calls
from rules.dice.base import Die, ManualDice, RoleDice, face_of
from rules.model import events
from rules.model.call_history import CallHistory, PastRoll, mark_typed
from rules.model.campaign import Character, PendingCheck
from rules.model.edits import amend
from rules.model.events import Audience, RollReplaced, narrowest
from rules.model.journal import Entry, Fact
from rules.model.ruleset import Check, Ruleset
from rules.model.transaction import Transaction
from rules.parsing.fields import Field
from rules.refusal import N_, Refusal

NO_ROLL = N_("{name} has no roll in #{entry} to undo.")
_CHANGED_SINCE = N_(
    "The roll of {name} on #{call} cannot be changed yet: more has happened to them since, in #{later}. Undo that one "
    "first, or change the sheet with /{game} edit."
)


def difficulty(ruleset: Ruleset, history: CallHistory) -> dict[str, tuple[Field, Any]]:
    """Return each field that a GM can correct on a call, with its present value."""
    found = {
        field.attribute: (field, value)
        for checks in history.asked().values()
        for check in checks
        for field, value in ruleset.difficulty_of(check)
    }
    if not found:
        raise Refusal("#{call} has no difficulty to correct. Use /undo to remove it.", call=history.number)
    return found


def require_correctable(tx: Transaction, history: CallHistory) -> None:
    """Refuse as `correct` would, whatever the new difficulty."""
    for character in _asked(tx, history):
        if history.rolls(character.id):
            _Rewind(tx, history, character).old_result()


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

    asked = history.asked()
    for character in _asked(tx, history):
        if rolls := history.rolls(character.id):
            checks = [corrected(check) for check in asked[character.id]]
            _Rewind(tx, history, character).judge_again("corrected", checks, rolls)
        else:
            owed = tuple(
                replace(each, check=corrected(each.check)) if each.call == history.number else each
                for each in character.owed
            )
            tx.put(replace(character, owed=owed))
            on_card = [each for each in owed if each.call == history.number]
            _ask_anew(tx, character, RollReplaced("corrected"), on_card)
    if not changes:
        raise Refusal("That is already the difficulty of #{call}, so nothing was done.", call=history.number)
    hides_stakes = any(tx.campaign.hides_stakes(check) for checks in asked.values() for check in checks)
    audience = Audience.GMS if hides_stakes else history.audience
    tx.record(events.CallCorrected(history.number, tuple(changes.values())), audience=audience)


def take_back_roll(tx: Transaction, history: CallHistory, character: Character) -> None:
    """Take back what one character rolled on a call, with all that followed, so that they owe it again."""
    tx.channel = history.call.channel
    _Rewind(tx, history, character).take_back()


def roll_again(
    tx: Transaction, history: CallHistory, character: Character, roll: PastRoll, check: Check, dice: Iterable[Die]
) -> None:
    """Make one of a character's rolls again, as another check, with those of its dice that are kept.

    This is a choice after the dice, such as a push. The new result is on the same card, and as secret as the old one.
    """
    tx.require_in_play(character)
    tx.channel = history.call.channel
    new = replace(roll, check=check, dice=tuple(dice), unused=())
    rolls = [new if each == roll else each for each in history.rolls(character.id)]
    _Rewind(tx, history, character).judge_again("rolled again", history.asked()[character.id], rolls)


@contextmanager
def replacing(tx: Transaction, character: Character, entry: Entry, fact: Fact) -> Iterator[None]:
    """Put the events of this block on the card that shows an earlier fact, and keep them as secret as that is.

    The game's `replaced_events` says which of the card's events they take the place of.
    """
    first = len(tx.facts)
    yield
    if len(tx.facts) == first:
        return
    card, channel = fact.call or entry.number, fact.channel or entry.channel
    elsewhere = None if channel == tx.channel else channel
    for index, new in enumerate(tx.facts[first:], first):
        if not new.event.always_public and not isinstance(new.event, events.CheckRequested):
            new = replace(new, audience=narrowest(new.audience, fact.audience))
        tx.facts[index] = new if new.call else replace(new, call=card, channel=elsewhere)
    repeating = {entry.number: entry.channel} if entry.repeats_rolls else {}
    for other in entry.facts:
        if other.call and other.character == character.id and other.event == RollReplaced("repeated"):
            repeating[other.call] = other.channel or entry.channel
    for number in repeating.keys() - {card}:
        tx.record(
            RollReplaced("repeated"), character, PendingCheck(None, number, repeating[number]), audience=fact.audience
        )


def _asked(tx: Transaction, history: CallHistory) -> Iterator[Character]:
    """Yield those who have rolled on a call or still have to, and not those who were let off it."""
    for number in history.asked():
        character, name = tx.campaign.characters.get(number), tx.campaign.name_of(number)
        own = (fact.event for _entry, fact in history.facts(number))
        let_off = any(isinstance(event, events.CheckDropped | events.CheckMoved) for event in own)
        if history.rolls(number):
            if character is None:
                later = tx.campaign.tombstones[number].version
                raise Refusal(_CHANGED_SINCE, name=name, call=history.number, later=later, game=tx.ruleset.key)
            yield character
        elif character and character in tx.campaign.owing(history.number):
            yield character
        elif character and not let_off:
            raise Refusal(
                "The dice of {name} on #{call} were not kept, so I cannot work out a new result. Use /undo to undo "
                "the whole call.",
                name=name,
                call=history.number,
            )


class _Rewind:
    """Puts one character back as they were before rolling on a call. Refuses if more has happened to them since."""

    def __init__(self, tx: Transaction, history: CallHistory, character: Character) -> None:
        self._tx, self._history, self._character = tx, history, character
        first = history.first_roll(character.id)
        if first is None:
            raise Refusal(NO_ROLL, name=character.name, entry=history.number)
        self._first = first
        self._turn = None if first.number in history.cards else first
        """The turn that made the roll before it began, if one did."""
        later = [entry for entry in history.entries if entry.number > first.number and entry.number in history.cards]
        self._entries = [first, *later]
        if later_change := self._change_in_the_way():
            raise Refusal(
                _CHANGED_SINCE, name=character.name, call=history.number, later=later_change, game=tx.ruleset.key
            )
        self._before = tx.with_current_clock(self._before_rolling())

    def take_back(self) -> None:
        tx, character = self._tx, self._character
        self._owe_again("taken back", self._history.asked()[character.id])
        self._begin_turn_again()
        # With their old version, what came before the roll can be undone next.
        now, before = tx.current(character), self._before
        if replace(now, version=before.version) == before and before.version < self._first.number:
            tx.restore(before)
        tx.record(events.RollTakenBack(self._history.number, self._first.number), character)

    def judge_again(self, cause: events.ReplacementCause, checks: Sequence[Check], rolls: Sequence[PastRoll]) -> None:
        """Ask these checks in place of the call's, and roll those that are due with the dice of the earlier rolls."""
        tx, history, character = self._tx, self._history, self._character
        old_result, mark = self.old_result(), len(tx.facts)
        self._owe_again(cause, checks)
        for roll in rolls:
            cards = (roll.card, history.number, tx.number)
            alike = [o for o in tx.current(character).owed if o.call in cards and type(o.check) is type(roll.asked)]
            if alike:
                owed = min(alike, key=lambda owed: (cards.index(owed.call), owed.check != roll.asked))
                self._judge(owed, roll)
        self._excuse_again()
        new_rolls = [fact.event for fact in tx.facts[mark:] if isinstance(fact.event, events.CheckRolled)]
        is_open = all(roll.audience is Audience.EVERYONE for roll in rolls) and not character.blind
        if is_open and self._replay(new_rolls)[1] != old_result:
            tx.facts[mark] = replace(tx.facts[mark], event=replace(tx.facts[mark].event, changed=True))
        self._begin_turn_again()

    def old_result(self) -> list[object]:
        """Return what the rolls came to. Refuse if the same dice would no longer give the sheet as it is."""
        tx, character = self._tx, self._character
        sheet, result = self._replay(self._history.rolls(character.id))
        if self._turn and not tx.ruleset.lost(sheet):
            sheet = tx.ruleset.turn(sheet, tx.campaign.rule_context(character), tx.dice).sheet
        if sheet != character.sheet:
            raise Refusal(
                "The roll of {name} on #{call} cannot be changed: its result, the scene or the settings have changed "
                "since. Undo that change first, or change the sheet with /{game} edit.",
                name=character.name,
                call=self._history.number,
                game=tx.ruleset.key,
            )
        return result

    def _change_in_the_way(self) -> int | None:
        tx, turn = self._tx, self._turn
        if later := self._history.change_in_the_way(self._character):
            return later
        # A turn can leave no sign on a character who passed.
        scene = tx.campaign.scenes.get(self._character.scene or 0)
        if scene and scene.turn_entry > self._first.number:
            return scene.turn_entry
        if turn is None:
            return None
        kinds = {type(fact.event) for fact in turn.facts}
        can_begin_again = events.TurnBegan in kinds and events.SourceRemoved not in kinds
        return None if can_begin_again and turn.channel == self._history.call.channel else turn.number

    def _before_rolling(self) -> Character:
        for entry in self._entries:
            if snapshot := entry.snapshot_of(self._character.id):
                asked_here = entry is self._history.call or not entry.starts_call
                if entry is self._first and asked_here and snapshot.before_roll:
                    rolling: Character = replace(snapshot.before_roll, version=entry.number)
                    return rolling
                before: Character = snapshot.before
                return before
        return self._character

    def _replay(self, rolls: Iterable[PastRoll | events.CheckRolled]) -> tuple[Any, list[object]]:
        """Return the sheet that some rolls lead to, and what a player would call their result."""
        tx, sheet = self._tx, self._before.sheet
        outcomes: list[str] = []
        for roll in rolls:
            context = tx.campaign.rule_context(self._character, closing=roll.closing)
            step = tx.ruleset.roll(sheet, context, RoleDice(tx.dice, list(roll.dice), []), roll.check)
            sheet = step.sheet
            outcomes += tx.ruleset.outcomes(step)
        context = tx.campaign.rule_context(self._character)
        return sheet, [outcomes, tx.ruleset.current_values(sheet, context), tx.ruleset.strain(sheet, context.settings)]

    def _owe_again(self, cause: events.ReplacementCause, checks: Sequence[Check]) -> None:
        """Restore the sheet, have these checks owed on the call, and say so on each card that told of the rolls."""
        tx, history, character = self._tx, self._history, self._character
        anew = [PendingCheck(check, history.number, history.call.channel, bool(character.blind)) for check in checks]
        own_cards = {entry.number for entry in self._entries}
        elsewhere = self._ended_elsewhere(own_cards)
        untouched = [owed for owed in character.owed if owed.call not in {history.number, *own_cards, *elsewhere}]
        owed = [*anew, *untouched, *(owed for on_card in elsewhere.values() for owed in on_card)]
        tx.put(replace(character, sheet=self._before.sheet, owed=tuple(sorted(owed, key=lambda each: each.call))))

        requests = [f for _entry, f in history.facts(character.id) if isinstance(f.event, events.CheckRequested)]
        unasked = any(not request.call for request in requests)  # a check that was typed is all that its card tells
        _ask_anew(tx, character, RollReplaced(cause, whole=unasked), anew, history.audience)
        for on_card in filter(None, elsewhere.values()):
            _ask_anew(tx, character, RollReplaced(cause), on_card)
        follow_ups = {fact.call for _entry, fact in history.facts(character.id)}
        for entry in self._entries:
            card = PendingCheck(None, entry.number, entry.channel)
            if entry is self._turn:
                tx.record(RollReplaced("earlier call", whole=True), character, card)
            elif entry is not history.call and entry.number in follow_ups:
                tx.record(RollReplaced("earlier call"), character, card)
            elif entry is not history.call and entry.repeats_rolls and entry.snapshot_of(character.id):
                tx.record(RollReplaced("repeated"), character, card)

    def _ended_elsewhere(self, own_cards: set[int]) -> dict[int, list[PendingCheck]]:
        """Return, by call, the checks of other calls that were rolled in the same breath, or that a result ended."""
        character = self._character
        found: dict[int, list[PendingCheck]] = {}
        for entry in self._entries:
            snapshot = entry.snapshot_of(character.id)
            if snapshot is None:
                continue
            before = self._before if entry is self._first else snapshot.before
            own = [fact for fact in entry.facts if fact.character == character.id]
            for call in {fact.call for fact in own if fact.call and fact.event != events.CheckDropped(excused=True)}:
                if call not in {self._history.number, *own_cards, *found}:
                    found[call] = [owed for owed in before.owed if owed.call == call]
        return found

    def _begin_turn_again(self) -> None:
        tx = self._tx
        if self._turn and tx.campaign.living([tx.current(self._character)]):
            tx.call = self._turn.number
            tx.ask_by_rule(self._character, tx.ruleset.turn)
            tx.call = tx.number

    def _excuse_again(self) -> None:
        """Let the character off the follow-up checks that a GM had excused them from."""
        tx, history, character = self._tx, self._history, self._character
        own = [fact.event for _entry, fact in history.facts(character.id)]
        if events.CheckDropped(excused=True) in own:
            asked = {type(event.check) for event in own if isinstance(event, events.CheckRequested)}
            excused = asked - {type(owed.check) for owed in character.owed}
            cards = (history.number, tx.number)
            calls.drop(tx, character, lambda owed: owed.call in cards and type(owed.check) in excused, excused=True)

    def _judge(self, owed: PendingCheck, roll: PastRoll) -> None:
        """Roll an owed check with an earlier roll's dice, adjustments and secrecy."""
        tx, history = self._tx, self._history
        character, check = tx.current(self._character), _adjusted_as(roll, owed.check)
        dice = _with_unused_faces(tx, character, check, roll) if roll.unused else roll.dice
        tx.require_in_play(character)
        audience = roll.audience
        if audience in (Audience.ROLLER, Audience.OWNER):
            if history.audience is Audience.EVERYONE or owed.call != history.number:
                tx.record(events.RolledInSecret(), character, owed)
            if roll.entry.actor == tx.campaign.owner_of(character.id):
                audience = Audience.OWNER  # the roller of this entry may be a GM, and the player keeps sight of it
        calls.roll_keeping_dice(tx, character, check, owed, closing=roll.closing, given=dice, audience=audience)


def _ask_anew(
    tx: Transaction,
    character: Character,
    mark: RollReplaced,
    owed: Sequence[PendingCheck],
    audience: Audience = Audience.EVERYONE,
) -> None:
    tx.record(mark, character, owed[0], audience=audience)
    for each in owed:
        tx.record(events.CheckRequested(each.check, each.blind), character, each, audience=audience)


def _adjusted_as(roll: PastRoll, check: Check) -> Check:
    """Apply to a check whatever the roller changed in the one that was asked of them."""
    changes = {}
    for name in check.__struct_fields__:
        asked, rolled = getattr(roll.asked, name), getattr(roll.check, name)
        if rolled == asked:
            continue
        is_number = type(rolled) is int and type(asked) is int
        changes[name] = getattr(check, name) + rolled - asked if is_number else rolled
    return amend(check, **changes)[0]


def _with_unused_faces(tx: Transaction, character: Character, check: Check, roll: PastRoll) -> Sequence[Die]:
    """Return all the dice for a check, taking any that are newly needed from the faces that were typed to spare."""
    faces, spare = _FittingFaces(roll.unused, tx.dice), list(roll.dice)
    rolled: list[Die] = []
    context = tx.campaign.rule_context(character, closing=roll.closing)
    tx.ruleset.roll(character.sheet, context, RoleDice(faces, spare, rolled), check)
    return (*mark_typed(rolled, faces.thrown), *spare)


class _FittingFaces(ManualDice):
    """Typed faces that were meant for other dice, perhaps. The bot rolls a die that the next face does not fit."""

    def roll(self, sides: int, cuts: Iterable[int] | None = None) -> int:
        fits = not self.unused or 1 <= face_of(sides, self.unused[0]) <= sides
        return super().roll(sides) if fits else self._fallback.roll(sides)
