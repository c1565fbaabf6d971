"""What can happen in World Saga."""

from typing import Literal

from msgspec import Struct

from rules.dice.result import RollResult
from rules.games.worldsaga.sheet import Held, SagaTest
from rules.games.worldsaga.tables import Outcome, Recovery, State, Trauma
from rules.model.events import Event

Obstacle = Literal["full", "fearless", "steady", "beyond calm", "in danger"]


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
        return min(19, max(1, self.total))


class Reserve(Struct, frozen=True):
    """Courage, as an event left it."""

    left: int
    maximum: int


class Struck(Event, frozen=True, tag="Struck"):
    """The Spiritual damage of one attack, for all whom it hits."""

    throw: RollResult


class Drained(Event, frozen=True, tag="Drained"):
    amount: int
    courage: Reserve


class Unfeeling(Event, frozen=True, tag="Unfeeling"):
    """Spiritual damage reached someone Unconscious."""


class Frightened(Event, frozen=True, tag="Frightened"):
    fear: int


class Rolled(Event, frozen=True, tag="Rolled"):
    """A test. It has no face if its outcome came from the table's book."""

    test: SagaTest
    target: Target
    face: int | None
    outcome: Outcome
    serial: int


class Barred(Event, frozen=True, tag="Barred"):
    """An ordinary test was called of someone who cannot act."""

    state: State


class Emboldened(Event, frozen=True, tag="Emboldened"):
    """The surge of a critical Confront Fear."""

    face: int
    courage: Reserve


class Traumatised(Event, frozen=True, tag="Traumatised"):
    """A new Trauma, or one that resurfaces. `courage` is given if its maximum fell."""

    trauma: Trauma
    count: int
    resolve: int
    courage: Reserve | None
    resurfaced: bool


class StateChanged(Event, frozen=True, tag="StateChanged"):
    state: State


class CharacterLost(Event, frozen=True, tag="Maddened"):
    always_public = True


class Offered(Event, frozen=True, tag="Offered"):
    """What each Valiant Action would cost on a failed test, if it can be had."""

    lower: int | None
    reroll: int | None


class ValiantActionUsed(Event, frozen=True, tag="Dared"):
    """A Valiant Action: a die lowered to `lowered`, or else a reroll."""

    cost: int
    courage: Reserve
    test: SagaTest
    face: int | None
    lowered: int | None
    spared: tuple[Trauma, ...]
    state: State | None
    """The state that they are back in, if the first result had changed it."""


class Spent(Event, frozen=True, tag="Spent"):
    amount: int
    courage: Reserve


class Helped(Event, frozen=True, tag="Helped"):
    """About the ally who gave the help."""

    action: Recovery


class Unhelped(Event, frozen=True, tag="Unhelped"):
    obstacle: Obstacle


class CourageRecovered(Event, frozen=True, tag="Heartened"):
    action: Recovery
    throw: RollResult
    house: bool
    gained: int
    courage: Reserve


class Comforted(Event, frozen=True, tag="Comforted"):
    throw: RollResult
    house: bool
    removed: int
    fear: int


class Calmed(Event, frozen=True, tag="Calmed"):
    pass


class Treated(Event, frozen=True, tag="Treated"):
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
    traumas: tuple[Held, ...]
    lost: bool


FearEvent = Struck | Drained | Unfeeling | Frightened | Emboldened | Traumatised | StateChanged | CharacterLost
RollEvent = Rolled | Barred | Offered | ValiantActionUsed | Spent
RecoveryEvent = Helped | Unhelped | CourageRecovered | Comforted | Calmed | Treated | Slept | DangerPassed
SagaEvent = FearEvent | RollEvent | RecoveryEvent
