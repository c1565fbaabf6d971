"""The one ruleset that plays any definition."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from importlib.resources import files
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, defstruct
from msgspec.structs import asdict, replace

from rules.dice.base import Dice, Die, RoleDice
from rules.games.system import sheet as stored
from rules.games.system import veterans
from rules.games.system.arguments import accept, build_check, typed_check, usual_checks
from rules.games.system.checks import CheckRoll, play_check
from rules.games.system.definition import CheckRules, Definition, Parameter, Stat, texts_of, with_texts
from rules.games.system.edits import edit
from rules.games.system.formulas import expression
from rules.games.system.play import PASSING, Play
from rules.games.system.reading import read_definition
from rules.games.system.sheet import RuleContext, Settings, Sheet, Step, SystemCheck, Taken, ThreatOptions
from rules.games.system.validation import ROLL_NAMES, validate
from rules.games.system.values import Values
from rules.limits import ShortText
from rules.model import ruleset
from rules.model.events import Edited, Event
from rules.parsing.durations import DAY, NIGHT
from rules.parsing.fields import Field, fields_of, shown
from rules.refusal import Verbatim


class System(ruleset.Ruleset[Sheet, SystemCheck, Settings, None]):
    """The game in one file. Two are equal if their files are."""

    is_from_file = True
    sheet = Sheet
    settings = Settings
    checks = SystemCheck
    events = stored.AnyEvent
    threat = ThreatOptions

    def __init__(self, text: str) -> None:
        self.text = text
        self.definition: Definition = read_definition(text)
        self.key = self.definition.command

    def __reduce__(self) -> tuple[Any, ...]:
        return system_of, (self.text,)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, System) and other.text == self.text

    def __hash__(self) -> int:
        return hash(self.text)

    @cached_property
    def shown(self) -> Definition:
        """The definition to show to people. Only a copy of a shipped system has texts that are translated."""
        original = files(__package__) / "shipped" / f"{self.key}.toml"
        stock: set[str] = set()
        if self.key.isalpha() and original.is_file():
            shipped = system_of(original.read_text(encoding="utf-8")).definition
            if shipped.name == self.definition.name:
                stock = set(texts_of(shipped))
        marked: Definition = with_texts(self.definition, lambda text: text if text in stock else Verbatim(text))
        return marked

    @property
    def title(self) -> str:  # type: ignore[override]
        return self.shown.name

    @property
    def listing(self) -> str:
        return f"{self.title}: for {self.definition.suits}" if self.definition.suits else self.title

    def configured(self, settings: Settings) -> "System":
        return self if settings.definition == self.text else system_of(settings.definition)

    def validate(self) -> None:
        validate(self.definition)

    @cached_property
    def stats(self) -> type[Struct]:  # type: ignore[override]
        return _struct("stats", _number_fields(self.shown.stats))

    @cached_property
    def current_fields(self) -> tuple[Field, ...]:  # type: ignore[override]
        return veterans.current_fields(self.definition)

    @cached_property
    def setting_fields(self) -> type[Struct]:
        return _struct("setting_fields", _number_fields(self.shown.settings), ruleset.Settings)

    @cached_property
    def threat_fields(self) -> type[Struct]:
        kinds: Any = Literal
        checks, parameters = self.definition.callable_checks, self.definition.call_parameters
        fields = [("kind", kinds[tuple(checks)] | None, None)] if len(checks) > 1 else []
        fields += [
            (key, _column_type(self.definition, parameter) | None, None) for key, parameter in parameters.items()
        ]
        return _struct("threat_fields", fields)

    def unpack(self, value: Any) -> Struct:
        if isinstance(value, ThreatOptions):
            known = self.threat_fields.__struct_fields__
            return self.threat_fields(**{key: argument for key, argument in value.arguments if key in known})
        values = Values(self.definition, Sheet(()), value)
        common = {name: getattr(value, name) for name in ruleset.Settings.__struct_fields__}
        own = {key: values.stored(key) for key in self.definition.settings}
        return self.setting_fields(**common | own)

    def pack(self, fields: Struct) -> Any:
        values = asdict(fields)
        if isinstance(fields, ruleset.Settings):
            own = tuple((key, values.pop(key)) for key in self.definition.settings)
            return Settings(definition=self.text, values=own, **values)
        typed_check(self.definition, values)
        parameters = self.definition.parameters
        given = {key: value for key, value in values.items() if value is not None}
        given |= {key: accept(parameters[key], given[key]) for key in given.keys() & parameters.keys()}
        return ThreatOptions(tuple(given.items()))

    def difficulty_of(self, check: SystemCheck) -> list[tuple[Field, Any]]:
        fields = {field.attribute: field for field in fields_of(self.threat_fields)}
        return [(fields[key], value) for key, value in check.arguments if key in fields]

    def with_difficulty(
        self, check: SystemCheck, values: Mapping[str, object]
    ) -> tuple[SystemCheck, tuple[Edited, ...]]:
        old, parameters = dict(check.arguments), self.definition.parameters
        new = {key: accept(parameters[key], value) for key, value in values.items() if old.get(key, value) != value}
        edits = tuple(Edited(key, shown(old[key]), shown(value)) for key, value in new.items())
        return replace(check, arguments=tuple((old | new).items())), edits

    def values(self, sheet: Sheet, settings: Settings) -> Values:
        return Values(self.definition, sheet, settings)

    def play(self, sheet: Sheet, context: RuleContext, dice: Dice) -> Play:
        return Play(self.definition, sheet, context.settings, dice)

    def new_sheet(self, stats: Struct) -> Sheet:
        sheet = Sheet(tuple(asdict(stats).items()))
        starts = {name for track in self.definition.tracks.values() for name in expression(track.start).names}
        # Settings are not known here. A track that is left out is at its start, wherever the sheet is read.
        return sheet if starts & self.definition.settings.keys() else self.values(sheet, Settings()).sheet

    def stats_of(self, sheet: Sheet) -> Struct:
        values = self.values(sheet, Settings())
        return self.stats(**{key: values.stored(key) for key in self.definition.stats})

    def edit(
        self,
        sheet: Sheet,
        context: RuleContext,
        dice: Dice,
        stats: Mapping[str, object],
        others: Mapping[str, object] = {},
    ) -> Step:
        return edit(self.play(sheet, context, dice), {**stats, **others})

    def current_values(self, sheet: Sheet, context: RuleContext) -> dict[str, Any]:
        return veterans.current_values(self.values(sheet, context.settings))

    def with_current_values(self, sheet: Sheet, context: RuleContext, values: Mapping[str, Any]) -> Sheet:
        return veterans.with_current_values(self.definition, sheet, context.settings, values)

    def strain(self, sheet: Sheet, settings: Settings) -> float:
        """Average how far each track with a `worst` end has gone from its start. Each condition adds a little."""
        values, shares = self.values(sheet, settings), []
        for key, track in self.definition.tracks.items():
            if track.worst:
                start, worst = values.clamp(key, values.evaluate(track.start)), values.bounds(key)[track.worst == "max"]
                shares.append(max(0, (values.numbers[key] - start) / (worst - start)) if worst != start else 0)
        burdens = len(values.held) + sum(key in self.definition.tables for key in values.choices)
        return 1 if sheet.lost else min(0.95, 0.8 * sum(shares) / (len(shares) or 1) + 0.05 * burdens)

    def roll(self, sheet: Sheet, context: RuleContext, dice: Dice, check: SystemCheck) -> Step:
        """Roll a check. Each reaction judges the same dice again, unless a correction has left it no longer allowed."""
        uses = self._roll_names.get(check.key, ())
        if not check.taken:
            return play_check(self.play(sheet, context, dice), check, uses)
        thrown: list[Die] = []

        def judge(taken: tuple[Taken, ...]) -> Step:
            spare = thrown.copy()
            thrown.clear()
            step = play_check(
                self.play(sheet, context, RoleDice(dice, spare, thrown)), replace(check, taken=taken), uses
            )
            thrown.extend(spare)
            return step

        allowed: tuple[Taken, ...] = ()
        step = judge(allowed)
        for taken in check.taken:
            if taken.key in step.sheet.reactions:
                allowed += (taken,)
                step = judge(allowed)
        return step

    def passes(self, sheet: Sheet, context: RuleContext, dice: Dice, check: SystemCheck) -> bool:
        play = self.play(sheet, context, dice)
        if rules := play.take_arguments(check):
            CheckRoll(play, check.key, rules)
        return play.outcome in PASSING

    @property
    def can_hide_own_numbers(self) -> bool:
        return self.definition.hide_numbers

    def without_numbers(self, event: Event) -> Event:
        match event:
            case stored.Gained():
                return replace(event, rolls=())
            case stored.Reacted():
                return replace(event, before=None)
            case stored.Ended() | stored.ChoiceOwed() | stored.ChoiceDropped() | stored.ReactionsOffered():
                return event
            case stored.CharacterLost() | stored.Spread():
                return event
        return super().without_numbers(event)

    def outcomes(self, step: Step) -> Iterator[str]:
        for event in step.events:
            match event:
                case stored.Rolled(check=key, outcome=outcome):
                    yield f"{outcome}:{key}"
                case stored.Gained(held=stored.Held(key=key)) | stored.ChoiceOwed(table=key):
                    yield key
                case stored.CharacterLost():
                    yield "lost"
        yield from (f"owes:{check.key}" for check in step.owes if isinstance(check, SystemCheck))

    def is_major(self, outcome: str) -> bool:
        rules = self.definition.affliction(outcome)
        return rules.major if rules else outcome == "lost"

    def usual_checks(self, sheet: Sheet, context: RuleContext) -> Iterator[tuple[str, RuleContext, SystemCheck]]:
        for number, check in enumerate(usual_checks(self.definition)):
            yield f"usual:{number}", context, check

    def due(self, sheet: Sheet, context: RuleContext, check: SystemCheck) -> bool:
        """A check that a condition brought is due while that lasts, and has not become harder to shake off."""
        if check.key not in self.definition.checks:
            return False
        if not check.cause:
            return True
        values = self.values(sheet, context.settings)
        present = (SystemCheck(check.key, held.arguments) for held in sheet.held if held.key == check.cause)
        return any(values.difficulty(other) <= values.difficulty(replace(check, adjusted=())) for other in present)

    def has_turn_effects(self, sheet: Sheet, context: RuleContext) -> bool:
        timed = any(held.rounds is not None and held.rounds <= 10 for held in sheet.held)
        return timed or bool(self.definition.time.turn or self._turn_checks(sheet))

    def on_joining_scene(self, sheet: Sheet) -> Sheet:
        return replace(sheet, reactions=())

    def turn(self, sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
        play = self.play(sheet, context, dice)
        play.age(1)
        play.apply(self.definition.time.turn)
        step = play.finish()
        return replace(step, owes=step.owes + self._turn_checks(step.sheet))

    def pass_time(self, sheet: Sheet, context: RuleContext, dice: Dice, rounds: int) -> Step:
        play = self.play(sheet, context, dice)
        play.age(rounds)
        if self.definition.time.day:
            days, play.clock = divmod(play.clock + rounds, DAY)
            play.apply(self.definition.time.day if days else ())
        return play.finish()

    def move_clock(self, sheet: Sheet, rounds: int) -> Sheet:
        return replace(sheet, clock=max(0, sheet.clock + rounds)) if self.definition.time.day else sheet

    def end_scene(self, sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
        play = self.play(sheet, context, dice)
        play.end_with("scene")
        play.apply(self.definition.time.scene_end)
        return play.finish()

    def rest(self, sheet: Sheet, context: RuleContext, dice: Dice, nights: int = 1) -> Step:
        play = self.play(sheet, context, dice)
        play.age((nights - 1) * DAY + NIGHT)
        play.end_with("rest")
        play.numbers["nights"] = nights
        play.apply(self.definition.time.rest + self.definition.time.day)
        play.clock = 0
        return play.finish()

    @cached_property
    def _roll_names(self) -> dict[str, tuple[str, ...]]:
        checks = self.definition.checks | self.definition.actions
        return {key: _roll_names_read(self.definition, check) for key, check in checks.items()}

    def _turn_checks(self, sheet: Sheet) -> tuple[SystemCheck, ...]:
        return tuple(
            replace(build_check(self.definition, condition.each_turn, dict(held.arguments)), cause=held.key)
            for held in sheet.held
            if (condition := self.definition.conditions.get(held.key)) and condition.each_turn
        )


@lru_cache(maxsize=128)
def system_of(text: str) -> System:
    """Return the system in a file. One from outside must pass `validate` before it is played."""
    return System(text)


def _roll_names_read(system: Definition, check: CheckRules) -> tuple[str, ...]:
    """Return those of a roll's own names that the check's effects may read."""
    effects = [effect for effects in check.effect_lists.values() for effect in effects]
    if any(effect.do or effect.roll_on for effect in effects):
        effects += [effect for shared in system.effects.values() for effect in shared.then]
    formulas = [formula for effect in effects for formula in effect.formulas]
    for effect in effects:
        formulas += [str(value) for key, value in effect.options.items() if system.parameters[key].type == "number"]
    read = {name for formula in formulas for name in expression(formula).names}
    return tuple(name for name in (*ROLL_NAMES, *check.counts) if name in read)


def _struct(name: str, fields: list[Any], base: type[Struct] = Struct) -> type[Struct]:
    return defstruct(name, fields, bases=(base,), frozen=True, kw_only=True)


def _number_fields(stats: Mapping[str, Stat]) -> list[Any]:
    choices: Any = Literal
    fields: list[Any] = []
    for key, stat in stats.items():
        meaning = stat.help or stat.name
        extra = {"titles": (stat.name,), "labels": tuple(stat.choices.items()), "confirm_from": stat.confirm_from}
        described = Meta(description=str(meaning), extra=extra | {"verbatim": isinstance(meaning, Verbatim)})
        if stat.choices:
            kind: Any = Annotated[choices[tuple(stat.choices)], described]
        else:
            kind = Annotated[int, Meta(ge=stat.min, le=stat.max), described]
        fields.append((key, kind) if stat.default is None else (key, kind, stat.default))
    return fields


def _column_type(system: Definition, parameter: Parameter) -> Any:
    """In a spreadsheet, a loss may also be titled after what is lost or what is rolled, as "SAN Loss" is."""
    kinds = [*(track.name for track in system.tracks.values()), *system.checks] if parameter.type == "pair" else []
    titles = (parameter.name, *(f"{kind} {parameter.name}" for kind in kinds))
    return Annotated[_type_of(parameter), Meta(extra={"titles": titles, "labels": tuple(parameter.choices.items())})]


def _type_of(parameter: Parameter) -> Any:
    choices: Any = Literal
    if parameter.type == "number":
        return Annotated[int, Meta(ge=parameter.min, le=parameter.max)]
    if parameter.type == "choice":
        return choices[tuple(parameter.choices)]
    return bool if parameter.type == "flag" else ShortText
