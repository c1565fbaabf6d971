"""A call with all that followed from it, as the journal has it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.base import Die
from rules.model import events
from rules.model.events import Audience
from rules.model.journal import Entry, Fact, Replacements
from rules.model.ruleset import Check

_ON_NO_CARD = (
    events.RolledFirst
    | events.ManualDiceUsed
    | events.CallCorrected
    | events.RollTakenBack
    | events.DeadlinePassed
    | events.LeftOwed
)


class Roll(Struct, frozen=True):
    """A check that was rolled, and how."""

    entry: Entry
    fact: Fact[events.CheckRolled]
    asked: Check
    """The check before the roller adjusted it."""
    dice: tuple[Die, ...]
    """Those that were used, and then the spare ones."""
    unused: tuple[int, ...]
    """Typed faces that were not needed, and so have no role."""

    @property
    def secret(self) -> bool:
        return self.fact.audience in (Audience.ROLLER, Audience.OWNER)


class CallHistory:
    """A call's entry, and the standing entries on its card and on the cards of its follow-up checks."""

    def __init__(self, call: Entry) -> None:
        self.call = call
        self.number = call.number
        self.later: list[Entry] = []
        """Those that did nothing but roll, excuse or correct, oldest first."""
        self.others: list[Entry] = []
        """Those that did more, such as a turn that first rolled what was owed."""

    @property
    def entries(self) -> list[Entry]:
        return [self.call, *self.later]

    @property
    def numbers(self) -> set[int]:
        return {entry.number for entry in self.entries}

    @property
    def secret(self) -> bool:
        """Whether the call itself was secret, so that it has no public card."""
        return not self.call.starts_call

    def add(self, entry: Entry) -> bool:
        """Take in the next entry that stands on one of the cards. Return whether it is only a part of this call."""
        part = only_settles(entry, self.numbers)
        (self.later if part else self.others).append(entry)
        return part

    def facts(self, character: int | None = None) -> list[tuple[Entry, Fact]]:
        """Return the facts about checks that no correction has replaced: everyone's, or one character's."""
        replacements, numbers = Replacements(self.later), self.numbers
        return [
            (entry, fact)
            for entry in self.entries
            for fact in replacements.standing(entry).facts
            if fact.character and character in (None, fact.character)
            if fact.call in numbers or (fact.call is None and entry is self.call)
        ]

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

    def rolls(self, character: int) -> list[Roll]:
        """Return a character's standing rolls, follow-ups too, oldest first."""
        rolls: list[Roll] = []
        asked: list[Check] = []
        for entry, fact in self.facts(character):
            match fact.event:
                case events.CheckRequested(check=check):
                    asked.append(check)
                case events.CheckRolled(check=check, dice=dice, spare=spare):
                    original = next((each for each in asked if each.matches(check)), check)
                    if original in asked:
                        asked.remove(original)
                    rolls.append(Roll(entry, fact, original, dice + spare, ()))
                case events.ManualDiceUsed(dice=typed, unused=unused) if rolls:
                    rolls[-1] = replace(rolls[-1], dice=mark_typed(rolls[-1].dice, typed), unused=unused)
        return rolls

    def since_first_roll(self, character: int) -> list[Entry]:
        """Return the entries from a character's first roll on. A correction keeps that roll, and taking it back not."""
        found: list[Entry] = []
        for entry in self.entries:
            own = [f.event for f in entry.facts if f.character == character and f.call in (None, self.number)]
            if events.RollReplaced("taken back") in own:
                found = []
            elif found or any(isinstance(event, events.CheckRolled) for event in own):
                found.append(entry)
        return found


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


def mark_typed(dice: Sequence[Die], typed: Sequence[Die]) -> tuple[Die, ...]:
    """Return the dice, with a mark on those that are among the typed ones."""
    return tuple(marked if (marked := replace(die, typed=True)) in typed else die for die in dice)
