"""What a system's file holds. Each struct is one TOML table, and its fields are the keys that a GM writes."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from rules.limits import NUMBER, Number

FILE_BYTES = 60_000
LINE = 2000
ROWS = 100
ROWS_IN_ALL = 300
ROWS_TO_CHOOSE = 25
DICE_IN_A_TERM = 20
TOTALS = 100
"""How many different totals one dice term, or a typed amount, can have."""
TOTALS_ON_A_PASS = 20
BEST_OF = 10
FOLLOW_UPS = 5

# Labels and hints also stand in Discord's menus and forms, where nothing can be escaped.
PLAIN = r"^(?![-#+])(?!.*://)[^\\*_~`|\[\]<>@{}]*$"
Label = Annotated[str, Meta(min_length=1, max_length=45, pattern=PLAIN)]
Hint = Annotated[str, Meta(max_length=100, pattern=PLAIN)]
Text = Annotated[str, Meta(max_length=1000)]
Key = Annotated[str, Meta(max_length=20)]
Formula = Annotated[str, Meta(min_length=1, max_length=200)]
Value = bool | Number | Annotated[str, Meta(max_length=40)]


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
    lost: bool | None = None

    @property
    def formulas(self) -> list[str]:
        return [formula for formula in (self.when, self.by, self.to, self.total) if formula]


VERBS = ("change", "gain", "end", "roll_on", "choose", "check", "lost")
Effects = Annotated[tuple[Effect, ...], Meta(max_length=20)]


class Stat(Struct, frozen=True):
    """A number that a player gives or, under `settings`, that a GM sets for the campaign."""

    name: Label
    help: Hint = ""
    min: Number = 0
    max: Number = NUMBER
    default: Number | None = None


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
    choices: Annotated[dict[str, Label], Meta(max_length=25)] = {}
    default: Value | None = None
    usual: Annotated[tuple[Value, ...], Meta(max_length=5)] = ()
    adjusts: bool = False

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


class Check(Struct, frozen=True):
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
    passes: Label | None = None
    fails: Label | None = None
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


class Condition(Struct, frozen=True):
    name: Label
    text: Text = ""
    lasts: Formula | None = None
    major: bool = False
    each_turn: Key | None = None


class Row(Struct, frozen=True):
    name: Label
    text: Text = ""
    up_to: Number | None = None
    lasts: Formula | None = None
    then: Effects = ()


class Table(Struct, frozen=True):
    name: Label
    rows: Annotated[tuple[Row, ...], Meta(min_length=1, max_length=ROWS)]
    text: Text = ""
    roll: Formula | None = None
    lasts: Formula | None = None
    major: bool = False
    chooser: Literal["player", "gm"] = "player"

    @property
    def formula(self) -> str:
        return self.roll or f"1d{len(self.rows)}"

    def row(self, name: str) -> Row | None:
        return next((row for row in self.rows if row.name == name), None)

    def consequences(self, row: Row) -> tuple[Effects, bool]:
        """Return a row's effects, and whether it is kept. Rows that agree in these are alike to the odds."""
        return row.then, (row.lasts or self.lasts) != "instant"

    def row_at(self, total: int) -> Row:
        """Return the row for a total. The first and the last also take whatever lies beyond them."""
        tops = (number if row.up_to is None else row.up_to for number, row in enumerate(self.rows, 1))
        return next((row for row, top in zip(self.rows, tops, strict=True) if total <= top), self.rows[-1])


class Threshold(Struct, frozen=True):
    when: Formula
    then: Effects
    repeats: bool = False


class Time(Struct, frozen=True):
    turn: Effects = ()
    scene_end: Effects = ()
    rest: Effects = ()


class SampleThreat(Struct, frozen=True):
    options: Annotated[dict[str, Value], Meta(max_length=9)] = {}
    read_aloud: Text = ""


class Definition(Struct, frozen=True):
    name: Label
    command: Key
    credit: Text
    checks: Annotated[dict[str, Check], Meta(min_length=1, max_length=6)]
    summary: Hint = ""
    colour: Annotated[int, Meta(ge=0, le=0xFFFFFF)] = 0x5B5F97
    settings: Annotated[dict[str, Stat], Meta(max_length=8)] = {}
    stats: Annotated[dict[str, Stat], Meta(max_length=10)] = {}
    tracks: Annotated[dict[str, Track], Meta(max_length=8)] = {}
    parameters: Annotated[dict[str, Parameter], Meta(max_length=12)] = {}
    actions: Annotated[dict[str, Check], Meta(max_length=8)] = {}
    conditions: Annotated[dict[str, Condition], Meta(max_length=20)] = {}
    tables: Annotated[dict[str, Table], Meta(max_length=10)] = {}
    thresholds: Annotated[tuple[Threshold, ...], Meta(max_length=10)] = ()
    time: Time = Time()
    examples: Annotated[dict[str, dict[str, Number]], Meta(max_length=5)] = {}
    threats: Annotated[dict[str, SampleThreat], Meta(max_length=5)] = {}

    def check(self, key: str) -> Check | None:
        return self.checks.get(key) or self.actions.get(key)

    def affliction(self, key: str) -> Condition | Table | None:
        return self.conditions.get(key) or self.tables.get(key)

    def lasts(self, key: str, row: str = "") -> str:
        """Return how long a condition or a table's row lasts, as written. Empty is until it is removed."""
        rules = self.affliction(key)
        own = rules.row(row) if row and isinstance(rules, Table) else None
        return (own and own.lasts) or (rules and rules.lasts) or ""

    @property
    def callable_checks(self) -> dict[str, Check]:
        return {key: check for key, check in self.checks.items() if not check.follow_up}

    @property
    def call_parameters(self) -> dict[str, Parameter]:
        """The parameters of any check that a GM can call for."""
        return {key: self.parameters[key] for check in self.callable_checks.values() for key in check.parameters}

    @property
    def constants(self) -> dict[str, int]:
        """A number for each choice that is not a stat or a track, so that `effect = fear` can be asked."""
        keys = dict.fromkeys(key for parameter in self.parameters.values() for key in parameter.choices)
        return {key: n for n, key in enumerate(keys, 1) if key not in self.stats and key not in self.tracks}


def texts_of(value: object) -> Iterator[str]:
    """Yield every text of a definition that players read, for a catalogue of translations."""
    if isinstance(value, Struct):
        for name in value.__struct_fields__:
            item = getattr(value, name)
            if name in ("name", "summary", "credit", "help", "text", "passes", "fails"):
                yield from filter(None, [item])
            else:
                yield from item.values() if name == "choices" else texts_of(item)
    elif isinstance(value, dict | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_of(item)
