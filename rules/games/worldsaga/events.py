"""The events that World Saga records in the journal."""

from typing import Literal

from msgspec import Struct, field

from rules.dice.result import RollResult
from rules.games.worldsaga.sheet import AnyCheck, HeldTrauma
from rules.games.worldsaga.tables import HIGHEST_TARGET, Outcome, Recovery, State, Trauma
from rules.model.events import Event

Obstacle = Literal["full", "fearless", "steady", "beyond calm", "in danger", "unconfronted"]
"""Why a recovery action would do nothing for a character."""


class Target(Struct, frozen=True):
    """The number to roll at or under, with its arithmetic."""

    score: int
    trauma: int
    fear_banes: int
    shift: int
    """What all the Banes and Boons come to."""

    @property
    def total(self) -> int:
        return self.score - self.trauma + self.shift

    @property
    def needed(self) -> int:
        return min(HIGHEST_TARGET, max(1, self.total))


class Reserve(Struct, frozen=True):
    """Current and maximum Courage."""

    left: int
    maximum: int


class DamageRolled(Event, frozen=True, tag="Struck"):
    """The Spiritual damage of one attack, for all whom it hits."""

    roll: RollResult = field(name="throw")


class DamageTaken(Event, frozen=True, tag="Drained"):
    amount: int
    courage: Reserve


class DamageIgnored(Event, frozen=True, tag="Unfeeling"):
    """Spiritual damage reached someone Unconscious."""


class FearGained(Event, frozen=True, tag="Frightened"):
    fear: int


class D20Rolled(Event, frozen=True, kw_only=True, tag="Rolled"):
    """A test was rolled. It has no face if its outcome was entered from the group's own book."""

    check: AnyCheck = field(name="test")
    target: Target
    face: int | None
    outcome: Outcome
    serial: int
    """The sheet's count of tests, this one included."""


class CheckSkipped(Event, frozen=True, tag="Barred"):
    """An ordinary test was called of someone who cannot act."""

    state: State


class CourageSurged(Event, frozen=True, tag="Emboldened"):
    """A critical success at Confront Fear restored Courage."""

    face: int
    courage: Reserve


class TraumaGained(Event, frozen=True, tag="Traumatised"):
    """A new Trauma, or one that resurfaces. `courage` is given if its maximum fell."""

    trauma: Trauma
    count: int
    resolve: int
    courage: Reserve | None
    resurfaced: bool
    courage_before: int = 0
    """What they had as a new Trauma struck."""
    chosen: bool = False
    """Whether a GM chose it, in place of their last new Trauma."""


def is_new_trauma(event: Event) -> bool:
    return isinstance(event, TraumaGained) and not event.resurfaced


class StateChanged(Event, frozen=True, tag="StateChanged"):
    state: State


class CharacterLost(Event, frozen=True, tag="Maddened"):
    always_public = True


class TraumaEdited(Event, frozen=True, tag="TraumaEdited"):
    """A GM added a Trauma to the sheet, or removed one."""

    trauma: Trauma
    added: bool


class NearlyLost(Event, frozen=True, tag="NearlyLost"):
    """An edit left the character in play with three Traumas, so the next one ends them."""


class ValiantActionOffered(Event, frozen=True, tag="Offered"):
    """What each Valiant Action would have cost. Only entries from 1.0.0 hold it: cards now ask the sheet."""

    lower: int | None
    reroll: int | None


class ValiantActionUsed(Event, frozen=True, kw_only=True, tag="Dared"):
    """A Valiant Action: a die lowered to `lowered`, or else a reroll."""

    cost: int
    courage: Reserve
    check: AnyCheck = field(name="test")
    face: int | None
    lowered: int | None
    spared: tuple[Trauma, ...]
    """The Traumas that were taken back with the first result."""
    state: State | None
    """The state that they are back in, if the first result had changed it."""


class CourageSpent(Event, frozen=True, tag="Spent"):
    amount: int
    courage: Reserve


class HelpGiven(Event, frozen=True, tag="Helped"):
    """This character took a recovery action for an ally."""

    action: Recovery


class RecoverySkipped(Event, frozen=True, tag="Unhelped"):
    obstacle: Obstacle


class CourageRecovered(Event, frozen=True, kw_only=True, tag="Heartened"):
    action: Recovery
    roll: RollResult = field(name="throw")
    house: bool
    gained: int
    courage: Reserve


class FearRemoved(Event, frozen=True, kw_only=True, tag="Comforted"):
    roll: RollResult = field(name="throw")
    house: bool
    removed: int
    fear: int


class Calmed(Event, frozen=True, tag="Calmed"):
    pass


class TraumaTreated(Event, frozen=True, tag="Treated"):
    trauma: Trauma
    suppressed: bool


class Slept(Event, frozen=True, tag="Slept"):
    cleared: int
    courage: Reserve


class DangerPassed(Event, frozen=True, tag="DangerPassed"):
    """The recap at a scene's end. `ended` is the state that they were in."""

    ended: State
    courage: Reserve
    fear: int
    traumas: tuple[HeldTrauma, ...]
    lost: bool


FearEvent = (
    DamageRolled
    | DamageTaken
    | DamageIgnored
    | FearGained
    | CourageSurged
    | TraumaGained
    | StateChanged
    | CharacterLost
)
RollEvent = D20Rolled | CheckSkipped | ValiantActionOffered | ValiantActionUsed | CourageSpent
RecoveryEvent = (
    HelpGiven | RecoverySkipped | CourageRecovered | FearRemoved | Calmed | TraumaTreated | Slept | DangerPassed
)
EditEvent = TraumaEdited | NearlyLost
AnyEvent = EditEvent | FearEvent | RollEvent | RecoveryEvent
