"""A call with all that followed from it, as the journal has it."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.base import Die
from rules.model import events
from rules.model.campaign import Character
from rules.model.events import Audience
from rules.model.journal import Entry, Fact
from rules.model.ruleset import Check, Ruleset
from rules.model.standing import mark_replaced

_ON_NO_CARD = (
    events.RolledFirst
    | events.ManualDiceUsed
    | events.CallCorrected
    | events.RollTakenBack
    | events.DeadlinePassed
    | events.LeftOwed
    | events.ResultsRevealed
)
_READ_BY_NO_ROLL = (
    events.AwayChanged
    | events.NoteAdded
    | events.NoteRemoved
    | events.Renamed
    | events.OwnerChanged
    | events.CharacterSelected
    | events.CheckRequested
    | events.RollReplaced
    | events.CheckDropped
    | events.ResultsRevealed
    | events.SkippedAsAway
    | events.LeftOwed
)


class PastRoll(Struct, frozen=True):
    """A check that was rolled, and how."""

    entry: Entry
    card: int
    """The call on whose card it stands."""
    audience: Audience
    asked: Check
    """The check before the roller adjusted it."""
    check: Check
    dice: tuple[Die, ...]
    """Those that were used, and then the spare ones."""
    closing: bool
    unused: tuple[int, ...] = ()
    """Typed faces that were not needed, and so have no role."""


class CallHistory:
    """A call's entry, and the standing entries on its card and on the cards of its follow-up checks."""

    def __init__(self, ruleset: Ruleset, call: Entry) -> None:
        self._ruleset = ruleset
        self.call = call
        self.number = call.number
        self.entries = [call]
        """Oldest first."""
        self.later: list[Entry] = []
        """Those that did nothing but roll, excuse or correct this call. They are undone with it."""
        self.cards = {call.number}
        self.unrelated: dict[int, Entry] = {}
        """Other entries that have changed its characters since, as far as a correction must know them."""
        self._facts: list[tuple[Entry, Fact]] | None = None

    @property
    def audience(self) -> Audience:
        """Who knows of the call. A secret one has no public card."""
        return Audience.ROLLER if self.call.has_secret_roll and not self.call.starts_call else Audience.EVERYONE

    def add(self, entry: Entry) -> bool:
        """Take in the next entry that stands on one of the cards. Return whether its own card is one of them too."""
        self.entries.append(entry)
        self._facts = None
        if only_settles(entry, self.cards):
            self.later.append(entry)
        if only_settles(entry, entry.earlier_calls):
            self.cards.add(entry.number)
        return entry.number in self.cards

    def facts(self, character: int | None = None) -> list[tuple[Entry, Fact]]:
        """Return the facts about checks that no correction has replaced: everyone's, or one character's."""
        if self._facts is None:
            self._facts = self._uncorrected()
        return [(entry, fact) for entry, fact in self._facts if character in (None, fact.character)]

    def asked(self) -> dict[int, list[Check]]:
        """Return what the call asks of each character, without the checks that follow from a roll."""
        checks: dict[int, list[Check]] = {}
        rolled = set()
        for entry, fact in self.facts():
            if fact.character and (fact.call or entry.number) == self.number and fact.character not in rolled:
                if isinstance(fact.event, events.CheckRequested):
                    checks.setdefault(fact.character, []).append(fact.event.check)
                elif isinstance(fact.event, events.CheckRolled):
                    rolled.add(fact.character)
        return checks

    def rolls(self, character: int) -> list[PastRoll]:
        """Return a character's rolls, oldest first: on the call, its follow-ups, and any made in the same breath."""
        rolls: list[PastRoll] = []
        asked_on: dict[int, list[Check]] = defaultdict(list)
        for entry, fact in self.facts(character):
            card = fact.call or entry.number
            asked = asked_on[card]
            match fact.event:
                case events.CheckRequested(check=check):
                    asked.append(check)
                case events.CheckRolled(check=check, dice=dice, spare=spare, closing=closing):
                    original = next((each for each in asked if each.matches(check)), check)
                    if original in asked:
                        asked.remove(original)
                    rolls.append(PastRoll(entry, card, fact.audience, original, check, dice + spare, closing))
                case events.ManualDiceUsed(dice=typed, unused=unused) if rolls and rolls[-1].entry is entry:
                    rolls[-1] = replace(rolls[-1], dice=mark_typed(rolls[-1].dice, typed), unused=unused)
        first = self.first_roll(character)
        return [roll for roll in rolls if first and roll.entry.number >= first.number]

    def first_roll(self, character: int) -> Entry | None:
        """Return the entry in which a character first rolled. A correction keeps that roll, and taking it back not."""
        first = None
        for entry in self.entries:
            own = [f.event for f in entry.facts if f.character == character and f.call in (None, self.number)]
            if any(isinstance(event, events.RollReplaced) and event.cause == "taken back" for event in own):
                first = None
            elif first is None and any(isinstance(event, events.CheckRolled) for event in own):
                first = entry
        return first

    def change_in_the_way(self, character: Character) -> int | None:
        """Return the latest entry since a character's first roll that is unread, or changed what a roll depends on."""
        first, version = self.first_roll(character.id), character.version
        ours = {entry.number: entry for entry in self.entries if entry.number in self.cards}
        while first and version > first.number:
            entry = ours.get(version) or self.unrelated.get(version)
            snapshot = entry and entry.snapshot_of(character.id)
            if not entry or not snapshot or not (version in ours or _is_harmless(entry, character.id)):
                return version
            version = snapshot.before.version
        return None

    def _uncorrected(self) -> list[tuple[Entry, Fact]]:
        corrected = {
            (entry.number, fact.character)
            for entry in self.entries
            for fact in entry.facts
            if isinstance(fact.event, events.RollReplaced) and fact.event.cause != "repeated"
        }
        facts = []
        for entry in mark_replaced(self._ruleset, self.entries):
            for fact in entry.facts:
                if isinstance(fact.event, events.TurnBegan) and entry.number != self.number:
                    break  # what the new turn brought is no part of the rolls that it made first
                on_a_card = fact.call in (None, self.number) if entry.number == self.number else fact.call
                if fact.character and on_a_card and (fact.replaced_by, fact.character) not in corrected:
                    facts.append((entry, fact))
        return facts


def only_settles(entry: Entry, calls: set[int]) -> bool:
    """Return whether an entry does nothing but roll, excuse or correct checks of these calls, with what follows."""
    for fact in entry.facts:
        match fact.event:
            case events.CheckMoved() if fact.call in calls:
                return False
            case events.CheckRolled() | events.CheckDropped(excused=True) if fact.call not in {*calls, entry.number}:
                return False
        if fact.call is None and not isinstance(fact.event, _ON_NO_CARD):
            return False
    return entry.undoable and bool(entry.earlier_calls & calls)


def is_taken_back(entry: Entry) -> bool:
    """Return whether an entry only made rolls, and not one of them counts any more."""
    rolls = [fact for fact in entry.facts if isinstance(fact.event, events.CheckRolled)]
    counts = any(fact.character and not isinstance(fact.event, _ON_NO_CARD) for fact in entry.standing)
    return bool(rolls) and not counts and only_settles(entry, entry.earlier_calls)


def mark_typed(dice: Sequence[Die], typed: Sequence[Die]) -> tuple[Die, ...]:
    """Return the dice, with a mark on those that are among the typed ones."""
    return tuple(replace(die, typed=True) if replace(die, typed=True) in typed else die for die in dice)


def _is_harmless(entry: Entry, character: int) -> bool:
    """Return whether an entry changed nothing about a character that a roll reads."""
    own = [fact.event for fact in entry.facts if fact.character == character]
    new_source = any(isinstance(fact.event, events.SourceAdded) for fact in entry.facts)
    return bool(own) and not new_source and all(isinstance(event, _READ_BY_NO_ROLL) for event in own)
