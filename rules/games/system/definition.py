"""What a system's file holds. Each struct is one TOML table, and its fields are the keys that a GM writes."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from rules.dice.formula import parse_formula
from rules.limits import NUMBER, Number
from rules.refusal import Refusal

FILE_BYTES = 60_000
LINE = 2000
ROWS = 100
ROWS_IN_ALL = 300
ROWS_TO_CHOOSE = 25
AMOUNT_LENGTH = 40
TOTALS = 100
"""How many different totals a typed amount can have."""
TOTALS_ON_A_PASS = 20
BEST_OF = 10
FOLLOW_UPS = 5
"""How many checks can follow from each other in a row."""
ROLLS_WITHIN_A_TABLE = 3
"""How deep a table's rows can go in rolling on that table again."""
EFFECTS_AT_ONCE = 1100
ENTRIES = 20
ENTRIES_FOR_THREATS = 100
GREATEST = "greatest_"
"""Before the key of an amount, this names the most that it can roll."""

# Labels and hints also stand in Discord's menus and forms, where nothing can be escaped.
PLAIN = r"^(?![-#+])(?!.*://)[^\\*_~`|\[\]<>@{}]*$"
Label = Annotated[str, Meta(min_length=1, max_length=45, pattern=PLAIN)]
Hint = Annotated[str, Meta(max_length=100, pattern=PLAIN)]
Text = Annotated[str, Meta(max_length=1000)]
Key = Annotated[str, Meta(max_length=20)]
Formula = Annotated[str, Meta(min_length=1, max_length=200)]
Value = bool | Number | Annotated[str, Meta(max_length=AMOUNT_LENGTH)]
Choices = Annotated[dict[str, Label], Meta(max_length=25)]
Options = Annotated[dict[str, Value], Meta(max_length=9)]


class Effect(Struct, frozen=True):
    """One thing that happens. It has exactly one of the keys in `VERBS`."""

    when: Formula | None = field(default=None, name="if")
    change: Key | None = None
    by: Formula | None = None
    to: Formula | None = None
    gain: Key | None = None
    end: Key | None = None
    roll_on: Key | None = None
    total: Formula | None = field(default=None, name="with")
    choose: Key | None = None
    check: Key | None = None
    options: Options = {}
    do: Key | None = None
    nearby: Key | None = None
    lost: bool | None = None

    @property
    def formulas(self) -> list[str]:
        return [formula for formula in (self.when, self.by, self.to, self.total) if formula]


VERBS = ("change", "gain", "end", "roll_on", "choose", "check", "do", "nearby", "lost")
Effects = Annotated[tuple[Effect, ...], Meta(max_length=20)]


class Stat(Struct, frozen=True):
    """A number that a player gives or, under `settings`, that a GM sets for the campaign."""

    name: Label
    help: Hint = ""
    min: Number = 0
    max: Number = NUMBER
    choices: Choices = {}
    default: Number | Key | None = None
    confirm_from: Number | None = None


class WorkingValue(Struct, frozen=True):
    """A number that effects work out and pass on, such as a margin. It starts at 0 in every action."""

    name: Label
    min: Number = -NUMBER
    max: Number = NUMBER


class NamedList(Struct, frozen=True):
    """Entries that people name, such as Bonds or phobias. With `per_threat`, each threat that is met gets one."""

    name: Label
    text: Text = ""
    help: Hint = ""
    start: Formula | None = None
    max: Formula = str(NUMBER)
    on_zero: Effects = ()
    per_threat: bool = False

    @property
    def has_scores(self) -> bool:
        return self.start is not None or self.per_threat


class SharedEffects(Struct, frozen=True):
    """Effects under a key of their own, for `do` and `nearby`."""

    name: Label
    then: Effects


class ReactionRules(Struct, frozen=True):
    """Something that whoever rolled may do after seeing the dice, such as pushing the roll."""

    name: Label
    help: Hint = ""
    text: Text = ""
    when: Formula = field(default="1", name="if")
    times: Annotated[int, Meta(ge=1, le=10)] = 1
    pick: Key | None = None
    then: Effects = ()
    reroll: Formula | None = None


class FaceCount(Struct, frozen=True):
    """How many of a roll's dice show a face. `of` keeps it to the dice with that label."""

    face: Number
    of: Key | None = None


class Track(Struct, frozen=True):
    name: Label
    text: Text = ""
    start: Formula = "0"
    min: Formula = "0"
    max: Formula = str(NUMBER)
    worst: Literal["min", "max"] | None = None
    quiet: bool = False


class Parameter(Struct, frozen=True):
    name: Label
    type: Literal["number", "flag", "choice", "dice", "pair"] = "number"
    help: Hint = ""
    min: Number = -NUMBER
    max: Number = NUMBER
    choices: Choices = {}
    default: Value | None = None
    usual: Annotated[tuple[Value, ...], Meta(max_length=5)] = ()
    adjusts: bool = False

    @property
    def is_amount(self) -> bool:
        return self.type in ("dice", "pair")

    @property
    def required(self) -> bool:
        return self.default is None and self.type != "flag"

    @property
    def fallback(self) -> Value:
        """The value where none was given, as in a follow-up check."""
        if self.default is not None:
            return self.default
        if self.usual and self.type != "flag":
            return self.usual[0]
        if self.type == "number":
            return max(self.min, min(self.max, 0))
        return False if self.type == "flag" else next(iter(self.choices), "0")


class CheckRules(Struct, frozen=True):
    """A roll against a target or, under `actions`, something that is done at will and needs neither."""

    name: Label
    help: Hint = ""
    text: Text = ""
    parameters: Annotated[tuple[Key, ...], Meta(max_length=8)] = ()
    roll: Formula | None = None
    best_of: Formula = "1"
    at_most: Formula | None = None
    at_least: Formula | None = None
    critical: Formula | None = None
    fumble: Formula | None = None
    certain: Formula | None = None
    impossible: Formula | None = None
    counts: Annotated[dict[str, FaceCount], Meta(max_length=4)] = {}
    reactions: Annotated[tuple[Key, ...], Meta(max_length=4)] = ()
    passes: Label | None = None
    fails: Label | None = None
    fumbles: Label | None = None
    on_pass: Effects = ()
    on_fail: Effects = ()
    on_critical: Effects | None = None
    on_fumble: Effects | None = None
    then: Effects = ()
    follow_up: bool = False
    gm: bool = False

    @property
    def target(self) -> str | None:
        return self.at_most or self.at_least

    @property
    def effect_lists(self) -> dict[str, Effects]:
        return {key: getattr(self, key) or () for key in ("on_pass", "on_fail", "on_critical", "on_fumble", "then")}

    def effects(self, outcome: str) -> tuple[Effect, ...]:
        own = {"critical": self.on_critical, "fumble": self.on_fumble}.get(outcome)
        if own is None:
            own = self.on_fail if outcome in ("fail", "fumble") else self.on_pass
        return own + self.then


class ConditionRules(Struct, frozen=True):
    name: Label
    text: Text = ""
    lasts: Formula | None = None
    major: bool = False
    each_turn: Key | None = None


class Row(Struct, frozen=True):
    name: Label
    text: Text = ""
    key: Key | None = None
    up_to: Number | None = None
    lasts: Formula | None = None
    then: Effects = ()


class Table(Struct, frozen=True, dict=True):
    name: Label
    rows: Annotated[tuple[Row, ...], Meta(min_length=1, max_length=ROWS)]
    text: Text = ""
    roll: Formula | None = None
    lasts: Formula | None = None
    major: bool = False
    chooser: Literal["player", "gm"] = "player"
    counted_by: Key | None = None

    @property
    def formula(self) -> str:
        """Its roll. A die with a face for each row is just that, even a `d66`, which is otherwise two d6."""
        faces = len(self.rows)
        return self.roll if self.roll and not re.fullmatch(f"[dtw]{faces}", self.roll) else f"1d{faces}"

    @cached_property
    def tops(self) -> list[int]:
        """The highest total that gives each row. Without `up_to`, they are the roll's results, or count from 1."""
        if written := [row.up_to for row in self.rows if row.up_to is not None]:
            return written
        with suppress(Refusal):  # a roll that names a number has no fixed results
            totals = sorted({int(total) for total in parse_formula(self.formula).distribution()})
            if len(totals) == len(self.rows):
                return totals
        return list(range(1, len(self.rows) + 1))

    def row(self, name: str) -> Row | None:
        return next((row for row in self.rows if row.name == name), None)

    def consequences(self, row: Row) -> tuple[int, bool, str | None]:
        """Return what the odds tell rows apart by: their effects, whether they are kept, and their key."""
        first_alike = next(number for number, other in enumerate(self.rows) if other.then == row.then)
        return first_alike, (row.lasts or self.lasts) != "instant", row.key

    def row_at(self, total: int) -> Row:
        """Return the row for a total. The first and the last also take whatever lies beyond them."""
        return next((row for row, top in zip(self.rows, self.tops, strict=True) if total <= top), self.rows[-1])


class Threshold(Struct, frozen=True):
    when: Formula
    then: Effects
    repeats: bool = False


class Time(Struct, frozen=True):
    turn: Effects = ()
    scene_end: Effects = ()
    rest: Effects = ()
    day: Effects = ()


class SampleThreat(Struct, frozen=True):
    options: Options = {}
    read_aloud: Text = ""


class Definition(Struct, frozen=True, dict=True):
    name: Label
    command: Key
    credit: Text
    checks: Annotated[dict[str, CheckRules], Meta(min_length=1, max_length=6)]
    summary: Hint = ""
    suits: Label | None = None
    hide_numbers: bool = False
    """Whether a campaign may keep a character's numbers from their own player."""
    colour: Annotated[int, Meta(ge=0, le=0xFFFFFF)] = 0x5B5F97
    settings: Annotated[dict[str, Stat], Meta(max_length=8)] = {}
    stats: Annotated[dict[str, Stat], Meta(max_length=10)] = {}
    tracks: Annotated[dict[str, Track], Meta(max_length=16)] = {}
    lists: Annotated[dict[str, NamedList], Meta(max_length=5)] = {}
    values: Annotated[dict[str, WorkingValue], Meta(max_length=10)] = {}
    effects: Annotated[dict[str, SharedEffects], Meta(max_length=20)] = {}
    reactions: Annotated[dict[str, ReactionRules], Meta(max_length=4)] = {}
    parameters: Annotated[dict[str, Parameter], Meta(max_length=12)] = {}
    actions: Annotated[dict[str, CheckRules], Meta(max_length=8)] = {}
    conditions: Annotated[dict[str, ConditionRules], Meta(max_length=20)] = {}
    tables: Annotated[dict[str, Table], Meta(max_length=10)] = {}
    thresholds: Annotated[tuple[Threshold, ...], Meta(max_length=10)] = ()
    time: Time = Time()
    examples: Annotated[dict[str, dict[str, Value]], Meta(max_length=5)] = {}
    threats: Annotated[dict[str, SampleThreat], Meta(max_length=5)] = {}

    def check(self, key: str) -> CheckRules | None:
        return self.checks.get(key) or self.actions.get(key)

    def affliction(self, key: str) -> ConditionRules | Table | None:
        return self.conditions.get(key) or self.tables.get(key)

    def choice(self, key: str) -> Table | NamedList | SharedEffects | None:
        """Return what an open choice is about: a table's row, the name of a list's entry, or who is nearby."""
        return self.tables.get(key) or self.lists.get(key) or self.effects.get(key)

    def lasts(self, key: str, row: str = "") -> str:
        """Return how long a condition or a table's row lasts, as written. Empty is until it is removed."""
        rules = self.affliction(key)
        own = rules.row(row) if row and isinstance(rules, Table) else None
        return next((each.lasts for each in (own, rules) if each and each.lasts), "")

    @property
    def callable_checks(self) -> dict[str, CheckRules]:
        return {key: check for key, check in self.checks.items() if not check.follow_up}

    @property
    def call_parameters(self) -> dict[str, Parameter]:
        """The parameters of any check that a GM can call for."""
        return {key: self.parameters[key] for check in self.callable_checks.values() for key in check.parameters}

    @property
    def named_lists(self) -> dict[str, NamedList]:
        """The lists whose entries people name."""
        return {key: rules for key, rules in self.lists.items() if not rules.per_threat}

    @property
    def nearby_effects(self) -> list[SharedEffects]:
        """The shared effects that something applies to those nearby."""
        keys = {part.nearby for _place, part in parts_of(self) if isinstance(part, Effect)}
        return [effects for key, effects in self.effects.items() if key in keys]

    @property
    def remembers_threats(self) -> bool:
        return any(rules.per_threat for rules in self.lists.values())

    @cached_property
    def constants(self) -> dict[str, int]:
        """A number for each choice that is not a stat or a track, so that `effect = fear` can be asked."""
        owners: list[Parameter | Stat] = [*self.parameters.values(), *self.stats.values(), *self.settings.values()]
        keys = dict.fromkeys(key for owner in owners for key in owner.choices)
        return {key: n for n, key in enumerate(keys, 1) if key not in self.stats and key not in self.tracks}

    @cached_property
    def keyed_rows(self) -> dict[str, tuple[str, str]]:
        """The table and the name of each row that formulas can ask about, by its key."""
        return {row.key: (key, row.name) for key, table in self.tables.items() for row in table.rows if row.key}

    @cached_property
    def greatest_amounts(self) -> set[str]:
        names = {GREATEST + key for key, parameter in self.parameters.items() if parameter.is_amount}
        return names.difference(self.parameters, self.conditions, self.tables, self.constants)


def parts_of(value: object, place: str = "") -> Iterator[tuple[str, object]]:
    """Yield all that a definition holds, each with its place in the file."""
    yield place, value
    below: Iterable[tuple[str, object]] = ()
    if isinstance(value, Struct):
        names = zip(value.__struct_fields__, value.__struct_encode_fields__, strict=True)
        below = ((f"{place}.{key}".removeprefix("."), getattr(value, name)) for name, key in names)
    elif isinstance(value, dict) and not place.endswith((".choices", ".options")) and place != "examples":
        below = ((f"{place}.{key}", item) for key, item in value.items())
    elif isinstance(value, tuple):
        below = ((f"{place}[{number}]", item) for number, item in enumerate(value, 1))
    for inner_place, item in below:
        yield from parts_of(item, inner_place)


def with_texts(value: Any, change: Callable[[str], str]) -> Any:
    """Return a definition, or a part of one, with a change made to every text that players read."""
    if isinstance(value, Struct):
        changes: dict[str, object] = {}
        for name, item in asdict(value).items():
            if name in ("name", "summary", "credit", "help", "text", "passes", "fails", "fumbles"):
                changes[name] = item and change(item)
            elif name == "choices":
                changes[name] = {key: change(text) for key, text in item.items()}
            else:
                changes[name] = with_texts(item, change)
        return replace(value, **changes)
    if isinstance(value, dict):
        return {key: with_texts(item, change) for key, item in value.items()}
    return tuple(with_texts(item, change) for item in value) if isinstance(value, tuple) else value


def texts_of(system: Definition) -> list[str]:
    """List every text that players read, for a catalogue of translations."""
    texts: list[str] = []

    def note(text: str) -> str:
        texts.append(text)
        return text

    with_texts(system, note)
    return texts
