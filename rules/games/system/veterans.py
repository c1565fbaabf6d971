"""The values that a character brings along from earlier play, in `create` and in a party's spreadsheet."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct, defstruct
from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.system import edits
from rules.games.system.definition import Definition
from rules.games.system.play import Play
from rules.games.system.sheet import Settings, Sheet
from rules.games.system.values import Values
from rules.limits import Name, Number
from rules.model.ruleset import LOST_FIELD
from rules.parsing.durations import parse_duration
from rules.parsing.entries import read_entries, write_entries
from rules.parsing.fields import Field, fields_of
from rules.parsing.names import find, normalize
from rules.refusal import Refusal

CONDITIONS = "conditions"
"""The one column for conditions and the rows of tables, unless the file has a number or a list of that name."""


class _HeldEntry(Struct):
    """A condition, a table's row or an open choice, as people type it."""

    name: str
    left: Name = ""
    """How long it still lasts."""
    option: tuple[str, ...] = ()
    """Those of the check that it brings each turn, such as `dc=15`."""
    open: bool = False


class _HighestFaces(Dice):
    """Gives a condition its longest time, where nobody said how much of it is left."""

    def roll(self, sides: int, cuts: Iterable[int] | None = None) -> int:
        return sides


def current_fields(system: Definition) -> tuple[Field, ...]:
    def column(key: str, kind: Any, *names: str) -> Any:
        return key, Annotated[kind, Meta(extra={"titles": (*names, *(f"{name}s" for name in names))})], None

    columns = [column(key, Number, track.name) for key, track in system.tracks.items()]
    columns += [column(key, str, rules.name) for key, rules in system.named_lists.items()]
    if has_conditions_column(system):
        columns.append(column(CONDITIONS, str, *(table.name for table in system.tables.values())))
    return *fields_of(defstruct("Veteran", columns)), LOST_FIELD


def current_values(values: Values) -> dict[str, Any]:
    system = values.system
    current: dict[str, Any] = {key: values.numbers[key] for key in system.tracks}
    current |= {key: edits.written_entries(values, key) for key in system.named_lists}
    if has_conditions_column(system):
        current[CONDITIONS] = write_entries(_held_entries(values))
    return current | {"lost": values.lost}


def with_current_values(system: Definition, sheet: Sheet, settings: Settings, given: Mapping[str, Any]) -> Sheet:
    """A track that is not given starts from those that are, as a Breaking Point does from SAN."""
    play = Play(system, sheet, settings, _HighestFaces())
    if has_conditions_column(system):
        for entry in read_entries(_HeldEntry, given.get(CONDITIONS, "")):
            _hold(play, entry)
    counted = {table.counted_by: play.value(key) for key, table in system.tables.items() if table.counted_by}
    for key, track in system.tracks.items():
        low, high = play.bounds(key)
        if key in given and not low <= given[key] <= high:
            raise Refusal(edits.OUT_OF_RANGE, name=track.name, low=low, high=high)
        play.numbers[key] = given.get(key, play.clamp(key, play.start(key) + counted.get(key, 0)))
    edits.set_entries(play, given)
    play.lost = given.get("lost", False)
    return play.sheet


def has_conditions_column(system: Definition) -> bool:
    taken = CONDITIONS in system.stats or CONDITIONS in system.tracks or CONDITIONS in system.lists
    return bool(system.conditions or system.tables) and not taken


def _lasting(system: Definition) -> list[edits.Affliction]:
    """List what a character can have, by its plain name. Only rows that share a name get their table's in front."""
    found = [each for each in edits.afflictions(system) if system.lasts(each.key, each.row) != "instant"]
    names = [normalize(each.row or each.name) for each in found]
    return [
        replace(each, name=each.row if names.count(name) == 1 else f"{system.tables[each.key].name}: {each.row}")
        if each.row
        else each
        for each, name in zip(found, names, strict=True)
    ]


def _held_entries(values: Values) -> Iterator[_HeldEntry]:
    names = {(each.key, each.row): each.name for each in _lasting(values.system)}
    for held in values.held:
        left = f"{held.rounds} rounds" if held.rounds else ""
        yield _HeldEntry(names[held.key, held.row], left, tuple(f"{key}={value}" for key, value in held.arguments))
    for key in values.choices:
        if rules := values.system.tables.get(key) or values.system.lists.get(key):
            yield _HeldEntry(rules.name, open=True)


def _hold(play: Play, entry: _HeldEntry) -> None:
    system = play.system
    if entry.open:
        choices = [edits.Affliction(rules.name, key) for key, rules in (system.tables | system.lists).items()]
        play.choices.append(find(choices, entry.name, edits.NO_SUCH_CONDITION).key)
        return
    found = find(_lasting(system), entry.name.removesuffix("."), edits.NO_SUCH_CONDITION)
    options = (option.partition("=") for option in entry.option)
    play.arguments = {key: int(text) if text.removeprefix("-").isdecimal() else text for key, _, text in options}
    play.gain(found.key, found.row)
    if entry.left and play.held[-1].rounds:
        play.held[-1] = replace(play.held[-1], rounds=parse_duration(entry.left))
