"""What the journal holds of one action, and the one filter that says who may learn of it."""

from collections.abc import Iterable
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from rules.model.campaign import Campaign
from rules.model.events import (
    Audience,
    CheckRequested,
    CommonEvent,
    DeadlinePassed,
    Outcome,
    RolledFirst,
    RollTakenBack,
    tells_of_sheet,
)
from rules.model.secrets import hide_sources

E = TypeVar("E", default=Any)
P = TypeVar("P", default=Any)


class Fact(Struct, Generic[E], frozen=True, omit_defaults=True, gc=False):
    """An event, with whom it is about and where it belongs."""

    event: E
    character: int | None = None
    call: int | None = None
    """The call on whose card it stands."""
    channel: int | None = None
    """Where it belongs, if the action was taken in another channel."""
    audience: Audience = Audience.EVERYONE
    blind: bool = False
    """Whether it was kept from the players, with a blind roll, until a GM revealed that."""
    replaced_by: int | None = None
    """The later entry that took its place. It is never stored: `mark_replaced` works it out."""


class UndoSnapshot(Struct, Generic[P], frozen=True, omit_defaults=True):
    """An entity as it was before an action, and the version that the action left it at."""

    before: P
    left_at: int
    before_roll: P | None = None
    """A character whom the action changed and then rolled for, as they were in between. A correction starts there."""


class ClocksMoved(Struct, frozen=True):
    """Rounds that changed nothing on these characters' sheets but the clock. They need no undo snapshot."""

    rounds: int
    characters: tuple[int, ...]


class Entry(Struct, frozen=True, kw_only=True):
    number: int
    action: str
    """The command or button."""
    at: int = 0
    """Unix time."""
    interaction: int | None = None
    actor: int | None = None
    subject: int | None = None
    """The person to whom something was done."""
    channel: int | None = None
    reason: str | None = None
    facts: tuple[Fact, ...] = ()
    snapshots: tuple[UndoSnapshot, ...] = ()
    clocks: ClocksMoved | None = None
    undoable: bool = True
    undoes: int | None = None
    undone: bool = False

    @property
    def starts_call(self) -> bool:
        return any(fact.call == self.number and isinstance(fact.event, CheckRequested) for fact in self.facts)

    @property
    def has_secret_roll(self) -> bool:
        return any(fact.audience is Audience.ROLLER for fact in self.facts)

    @property
    def earlier_calls(self) -> set[int]:
        """The calls of other entries to which this one adds."""
        return {fact.call for fact in self.facts if fact.call and fact.call != self.number}

    @property
    def takes_back(self) -> set[int]:
        """The entries that made the rolls which this one takes back."""
        return {fact.event.rolled_in for fact in self.facts if isinstance(fact.event, RollTakenBack)}

    @property
    def cards(self) -> set[int]:
        """The cards on which its facts stand, or may."""
        return {self.number, *self.earlier_calls}

    @property
    def repeats_rolls(self) -> bool:
        """Whether it made rolls on earlier cards that its own card tells too, as those may be far up."""
        return any(isinstance(fact.event, RolledFirst | DeadlinePassed) for fact in self.facts)

    @property
    def standing(self) -> list[Fact]:
        """The facts that still count."""
        return [] if self.undone else [fact for fact in self.facts if not fact.replaced_by]

    def snapshot_of(self, entity: int) -> UndoSnapshot | None:
        return next((snapshot for snapshot in self.snapshots if snapshot.before.id == entity), None)

    def on_earlier_cards(self, facts: Iterable[Fact]) -> list[Fact]:
        """Those of its facts that stand on another entry's card."""
        return [fact for fact in facts if fact.call not in (None, self.number)]

    def call_of(self, fact: Fact) -> int | None:
        """Return the call whose checks a fact is about. A secret call is never owed, so its facts name none."""
        return fact.call or (self.number if fact.audience is Audience.ROLLER else None)


class Viewer(Struct, frozen=True):
    """Whoever reads an answer: one person in a channel or, with no person, everyone there."""

    channel: int | None
    person: int | None = None
    gm: bool = False

    def sees(self, campaign: Campaign, entry: Entry) -> list[Fact]:
        """Return the facts of an entry that this viewer may learn. Every card, log and list goes through here."""
        if self.gm:
            return list(entry.facts)
        facts, names = [f for f in entry.facts if self._may_learn(campaign, entry, f)], campaign.hidden_names
        if names or campaign.settings.show_numbers != "everyone":
            facts = [
                fact if self._knows_numbers(campaign, fact) else _without_numbers(campaign, fact) for fact in facts
            ]
        return [hide_sources(fact, names) for fact in facts] if names else facts

    def view_of(self, campaign: Campaign) -> Campaign:
        """Return the campaign's state as this viewer may know it."""
        return campaign if self.gm else campaign.for_players(self.person)

    def sees_reason(self, entry: Entry) -> bool:
        """A reason is as private as the channel it was typed in, and as the roll it was given for."""
        if self.gm or (self.person is not None and self.person == entry.actor):
            return True
        return entry.channel == self.channel and not entry.has_secret_roll

    def _knows_numbers(self, campaign: Campaign, fact: Fact) -> bool:
        """Besides the setting, the others' sums on a hidden threat's card would tell a player what is at stake."""
        if fact.character is None or not tells_of_sheet(fact.event):
            return True
        if self.person is not None and campaign.owner_of(fact.character) != self.person:
            own = (owed for character in campaign.owned_by(self.person) for owed in character.owed)
            if any(owed.call == fact.call and campaign.hides_stakes(owed.check) for owed in own):
                return False
        return campaign.player_knows_numbers(self.person, fact.character)

    def _may_learn(self, campaign: Campaign, entry: Entry, fact: Fact) -> bool:
        if fact.blind and not _is_revealed(campaign, entry, fact):
            return False
        if fact.audience is Audience.EVERYONE and (fact.channel or entry.channel) == self.channel:
            return True
        if self.person is None or fact.audience is Audience.GMS:
            return False
        if fact.audience is Audience.ROLLER:
            return self.person == entry.actor
        return fact.character is not None and campaign.owner_of(fact.character) == self.person


def _is_revealed(campaign: Campaign, entry: Entry, fact: Fact) -> bool:
    """Undoing a blind roll, or deleting its character, does not reveal it."""
    character = fact.character or 0
    return character in campaign.characters and not entry.undone and not campaign.is_blind(character, entry.number)


def _without_numbers(campaign: Campaign, fact: Fact) -> Fact:
    is_common = isinstance(fact.event, CommonEvent)
    return replace(fact, event=Outcome() if is_common else campaign.ruleset.without_numbers(fact.event))
