"""The interface that each game implements. Common code knows a game only through it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, cast

from msgspec import Meta, Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from rules.dice.base import Dice
from rules.limits import NUMBER, Name, Tally
from rules.model.edits import amend, amend_sheet
from rules.model.events import Edited, Event, Outcome
from rules.parsing.durations import DAY, NIGHT, STORED_FORM
from rules.parsing.fields import Field, fields_of

FROM_FILE = "system"
"""The stored key of every game that a file defines."""


class Settings(Struct, frozen=True, kw_only=True):
    """The settings of every campaign. A game adds its own in a subclass."""

    rolls: Annotated[
        Literal["players", "automatic"],
        Meta(description="Who rolls when the GM calls for a test: the players, or the bot straight away."),
    ] = "players"
    language: Annotated[str, Meta(max_length=10, description="The language of the cards that everyone sees.")] = "en"
    table_dice: Annotated[
        Literal["everyone", "gms"],
        Meta(description="Who may enter real dice, or type in a result instead of rolling it."),
    ] = "everyone"
    deadline: Annotated[
        str,
        Meta(
            pattern=STORED_FORM, description="How long a call waits for its rolls, in real time: 1m to 30 days, or off."
        ),
    ] = "off"
    at_deadline: Annotated[
        Literal["roll", "excuse"],
        Meta(description="What the bot does at a deadline for those who have not rolled."),
    ] = "roll"
    show_numbers: Annotated[
        Literal["everyone", "owner", "gms"],
        Meta(description="Who sees a character's numbers: everyone, their own player and the GMs, or only the GMs."),
    ] = "everyone"


class Check(Struct, frozen=True):
    """A roll that a character can owe. Each subclass is stored under its own tag."""

    single: ClassVar[bool] = False
    """Whether asking for it again replaces an owed check of the same class."""
    difficulty: ClassVar[tuple[str, ...]] = ("modifier",)
    """The fields that a GM can correct on a call, also after people have rolled."""
    adjustments: ClassVar[tuple[str, ...]] = ("modifier",)
    """The fields that whoever rolls may set, without making it another check."""

    @property
    def from_effect(self) -> bool:
        """Whether an effect brought it, for a reason that `Ruleset.due` cannot read from a sheet."""
        return False

    def matches(self, typed: "Check") -> bool:
        """Return whether a check that someone typed is this owed one."""
        compared = (name for name in self.__struct_fields__ if name not in self.adjustments)
        return type(typed) is type(self) and (
            self.single or all(getattr(self, n) == getattr(typed, n) for n in compared)
        )

    def adjusted_like(self, typed: Self) -> Self:
        """Take over a matching check's adjustments. The roller's own numbers add to the call's."""
        changes = {}
        for name in set(self.adjustments).intersection(self.__struct_fields__):
            old, new = getattr(self, name), getattr(typed, name)
            if type(new) is int:
                changes[name] = max(-NUMBER, min(NUMBER, old + new))
            elif new not in (None, ()):
                changes[name] = new
        return replace(self, **changes)


class _Lost(Struct):
    lost: bool = False


LOST_FIELD = fields_of(_Lost)[0]
"""One of the `current_fields` of every game that can lose a character. Only a spreadsheet has it."""

S = TypeVar("S", default=Any)
T = TypeVar("T", default=Any)
Options = TypeVar("Options", default=Any)
D = TypeVar("D", default=Any)


class Source(Struct, Generic[D], frozen=True, kw_only=True):
    """Something frightening in a scene, such as an aura. `detail` is the game's own part."""

    source_field: ClassVar = "name"
    secret_fields: ClassVar = ("name",)
    id: Tally
    name: Name
    detail: D
    hidden: bool = False
    only: frozenset[Tally] | None = None
    """The characters within reach. None is everyone, late arrivals too."""
    spared: frozenset[Tally] = frozenset()
    rounds: Tally | None = None
    """How long it lasts, if not until it is dismissed."""

    def reaches(self, character: int) -> bool:
        return (self.only is None or character in self.only) and character not in self.spared


class _NotDecoded(Struct, frozen=True):
    """Base of generic structs that are never decoded. It drops type arguments, as a call through an alias is slow."""

    def __class_getitem__(cls, arguments: object) -> type:
        return cls


class RuleContext(_NotDecoded, Generic[Options, D], frozen=True):
    """All that a rule may know beyond the sheet."""

    settings: Options
    sources: tuple[Source[D], ...] = ()
    closing: bool = False
    """Whether this check is rolled only because time is about to move."""


class Step(_NotDecoded, Generic[S], frozen=True):
    """What a rule returns: the new sheet, what happened, and the checks that are now owed."""

    sheet: S
    events: tuple[Event, ...] = ()
    owes: tuple[Check, ...] = ()

    def then(self, later: "Step[S]") -> "Step[S]":
        return Step(later.sheet, self.events + later.events, self.owes + later.owes)


class Ruleset(ABC, Generic[S, T, Options, D]):
    """A game, over its sheet `S`, its checks `T`, its settings and the detail `D` of its sources.

    Every method is pure. Those about time are not asked of a lost character, except `end_scene`.
    """

    key: str
    """The name of its command."""
    title: str
    is_from_file: ClassVar[bool] = False
    """Whether each campaign has its own instance, made from a file that its settings hold."""

    # The types that the store reads back. Each is a frozen struct, or a union of tagged ones.
    stats: ClassVar[type[Struct]]
    """What `create` asks for, and so the columns of a party spreadsheet."""
    current_fields: ClassVar[tuple[Field, ...]] = ()
    """The values that change in play, and that a character who has been played before can bring along."""
    sheet: ClassVar[type[Struct]]
    settings: ClassVar[type[Settings]]
    checks: ClassVar[Any]
    events: ClassVar[Any]
    detail: ClassVar[Any] = None
    threat: ClassVar[Any] = None
    """What `prepare` asks for, and so the columns of a bestiary spreadsheet."""

    own_rows: ClassVar[tuple[str, ...]] = ()
    """The rows of its tables to which a GM can give other words, each by its stock name."""
    target_tells_of_source: ClassVar[bool] = False
    """Whether the number that a roll needs would give a hidden source away, and so is not shown beforehand."""
    player_bonus: ClassVar[int] = 5
    """The largest bonus that a player may give a roll where only GMs enter results. More would all but decide it."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets the same instance each time, so that what it caches for a game does not pile up."""
        return _shared_instance, (type(self),)

    @property
    def listing(self) -> str:
        """What a menu of games calls it."""
        return self.title

    @property
    def stored_key(self) -> str:
        """What the database and exports call the game."""
        return FROM_FILE if self.is_from_file else self.key

    def configured(self, settings: Any) -> "Ruleset":
        """Return the ruleset of a campaign with these settings."""
        return self

    def validate(self) -> None:
        """Refuse a ruleset from outside that could not be played."""

    @property
    def setting_fields(self) -> type[Struct]:
        """A struct with a field for each setting. Only a game from a file stores another type than this."""
        return self.settings

    @property
    def threat_fields(self) -> Any:
        """A struct with a field for each option of `prepare`. Only a game from a file stores another type."""
        return self.threat

    def unpack(self, value: Any) -> Any:
        """Turn stored settings into `setting_fields`, or a threat's stored options into `threat_fields`."""
        return value

    def pack(self, fields: Any) -> Any:
        """Undo `unpack`."""
        return fields

    def difficulty_of(self, check: Any) -> list[tuple[Field, Any]]:
        """Return each field of a check that a GM can correct, with its value."""
        kind: Any = type(check)
        return [(f, getattr(check, f.attribute)) for f in fields_of(kind) if f.attribute in check.difficulty]

    def with_difficulty(self, check: Any, values: Mapping[str, object]) -> tuple[Check, tuple[Edited, ...]]:
        """Set those of the values that are part of a check's difficulty. Also return an event for each change."""
        return amend(check, **{name: value for name, value in values.items() if name in check.difficulty})

    def new_settings(self) -> Any:
        return self.pack(self.setting_fields())

    def new_sheet(self, stats: Any) -> S:
        return cast(S, self.sheet(stats))

    def stats_of(self, sheet: Any) -> Struct:
        stats: Struct = sheet.stats
        return stats

    def edit(
        self,
        sheet: Any,
        context: RuleContext[Options, D],
        dice: Dice,
        stats: Mapping[str, object],
        others: Mapping[str, object] = {},
    ) -> Step[S]:
        """Set the stats and the other values that are not None, with none of their consequences."""
        return Step(*amend_sheet(sheet, stats, others))

    def current_values(self, sheet: S, context: RuleContext[Options, D]) -> dict[str, Any]:
        """Return each of `current_fields` by its attribute, and any further numbers that an exported party shows."""
        return {}

    def with_current_values(self, sheet: S, context: RuleContext[Options, D], values: Mapping[str, Any]) -> S:
        """Put some of `current_fields` on a new sheet, with none of their consequences. Refuse what cannot be."""
        return sheet

    def read_character(self, text: str) -> tuple[str, Struct] | None:
        """The name and stats in another program's JSON file of one character. None if the game knows no such file."""
        return None

    def lost(self, sheet: S) -> bool:
        """Whether the character is out of play for good. A game in which that can happen has `lost` on its sheet."""
        return getattr(sheet, "lost", False)

    @abstractmethod
    def roll(self, sheet: S, context: RuleContext[Options, D], dice: Dice, check: T) -> Step[S]:
        """Roll a check, and apply all that follows from it."""

    @abstractmethod
    def passes(self, sheet: S, context: RuleContext[Options, D], dice: Dice, check: T) -> bool:
        """The first part of `roll`, without the consequences. Its odds stand on a call's card."""

    @abstractmethod
    def outcomes(self, step: Step[S]) -> Iterable[str]:
        """Return a key for each thing that came of a roll, such as "fails" and "trauma". Each gets its odds."""

    @abstractmethod
    def usual_checks(
        self, sheet: S, context: RuleContext[Options, D]
    ) -> Iterable[tuple[str, RuleContext[Options, D], T]]:
        """The rows of a table of odds: a key, and the check with its circumstances."""

    @property
    def can_hide_own_numbers(self) -> bool:
        """Whether the game can be played without the players knowing their own characters' numbers."""
        return False

    def without_numbers(self, event: Event) -> Event:
        """Return one of the game's events as it is told to someone who may not know the character's numbers."""
        outcomes = self.outcomes(Step(None, (event,)))  # type: ignore[arg-type]
        key = next(iter(outcomes), "")
        return Outcome(key, self.is_major(key))

    def is_major(self, outcome: str) -> bool:
        """Whether one of `outcomes` is grave enough to ping its player, and to be told in a recap."""
        return outcome in ("trauma", "lost")

    def strain(self, sheet: S, settings: Options) -> float:
        """Return how far gone a character is, as the players know it: from 0, untouched, to 1, lost."""
        return float(self.lost(sheet))

    def replaced_events(self, earlier: Sequence[Event], event: Event) -> Sequence[Event]:
        """Return those of a character's events on one card whose place a new one takes, as a GM's choice does."""
        return ()

    def due(self, sheet: S, context: RuleContext[Options, D], check: T) -> bool:
        """Whether the cause of an owed check still stands."""
        return True

    def has_turn_effects(self, sheet: S, context: RuleContext[Options, D]) -> bool:
        """Whether the next turn would do something to this character."""
        return False

    def on_joining_scene(self, sheet: S) -> S:
        """The character enters another scene, after which their earlier rolls can no longer be changed."""
        return sheet

    def on_sources_changed(self, sheet: S, context: RuleContext[Options, D], dice: Dice) -> Step[S]:
        """The sources within reach may have changed."""
        return Step(sheet)

    def turn(self, sheet: S, context: RuleContext[Options, D], dice: Dice) -> Step[S]:
        """A new turn begins. The sources have not yet aged by its round."""
        return Step(sheet)

    def pass_time(self, sheet: S, context: RuleContext[Options, D], dice: Dice, rounds: int) -> Step[S]:
        """Time jumps. The sources have not yet aged."""
        return Step(sheet)

    def move_clock(self, sheet: S, rounds: int) -> S:
        """Move only a sheet's count of passed rounds, forward or back, if the game keeps one."""
        return sheet

    @abstractmethod
    def end_scene(self, sheet: S, context: RuleContext[Options, D], dice: Dice) -> Step[S]:
        """The scene ends for this character, and its sources are gone. The events recap what lasts."""

    def rest(self, sheet: S, context: RuleContext[Options, D], dice: Dice, nights: int = 1) -> Step[S]:
        """Some nights' rest, with the days between them, after the scene has ended."""
        days = self.pass_time(sheet, context, dice, (nights - 1) * DAY) if nights > 1 else Step(sheet)
        return days.then(self.pass_time(days.sheet, context, dice, NIGHT))


@cache
def _shared_instance(game: Callable[[], Ruleset]) -> Ruleset:
    return game()
