"""Changing a sheet by hand, and settling an open choice."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules.games.system import definition
from rules.games.system.definition import Definition
from rules.games.system.formulas import expression
from rules.games.system.play import Play
from rules.games.system.sheet import ChoiceDropped, Ended, EntryChanged, Step
from rules.games.system.values import Values
from rules.limits import Name, Number
from rules.model import ruleset
from rules.model.events import Edited
from rules.parsing.entries import read_entries, write_entries
from rules.parsing.fields import shown
from rules.parsing.names import find, parse_name
from rules.refusal import N_, Refusal

NOTHING_TO_CHOOSE = N_("That choice is no longer open. /sheet shows how things stand.")
OUT_OF_RANGE = N_("{name} goes from {low} to {high} for this character.")
NO_SUCH_CONDITION = N_("There is no condition called “{name}”.")
_NO_SCORE = -1
_REMOVALS = (Ended, ChoiceDropped, EntryChanged)


class _Unscored(Struct):
    """A list's entry as people type it."""

    name: Name


class _Scored(_Unscored):
    score: Number = _NO_SCORE


class Affliction(Struct, frozen=True):
    """A condition, a table's row or a list's entry, under the name by which a GM adds or removes it."""

    name: str
    key: str
    row: str = ""


def afflictions(system: Definition) -> list[Affliction]:
    conditions = [Affliction(rules.name, key) for key, rules in system.conditions.items()]
    rows = [Affliction(f"{row.name} ({t.name})", key, row.name) for key, t in system.tables.items() for row in t.rows]
    return conditions + rows


def removable(values: Values) -> list[Affliction]:
    """List what a character has, and the choices that are open."""
    system, held = values.system, {(held.key, held.row) for held in values.held}
    found = [each for each in afflictions(system) if (each.key, each.row) in held]
    for key, rules in system.named_lists.items():
        found += [Affliction(f"{name} ({rules.name})", key, name) for name in values.entries[key]]
    return found + [
        Affliction(choice.name, key) for key in dict.fromkeys(values.choices) if (choice := system.choice(key))
    ]


def written_entries(values: Values, key: str) -> str:
    """Write a list as `edit` reads it: `Anna 11; The old unit 9`."""
    scores = values.entries[key]
    if values.system.lists[key].has_scores:
        return write_entries(_Scored(name, score) for name, score in scores.items())
    return write_entries(map(_Unscored, scores))


def edit(play: Play, changes: Mapping[str, object]) -> Step:
    """Set stats, tracks, lists and `lost`, and `add` or `remove` a condition. No threshold and no effect follows."""
    _set_numbers(play, changes)
    set_entries(play, changes)
    remove, add, lost = changes.get("remove"), changes.get("add"), changes.get("lost")
    if isinstance(remove, str):
        gone = find(removable(play), remove, NO_SUCH_CONDITION)
        _remove(play, gone)
        _count_row(play, gone.key, -1, changes)
    if isinstance(add, str):
        added = find(afflictions(play.system), add, NO_SUCH_CONDITION)
        rows_before = play.value(added.key)
        play.gain(added.key, added.row)
        if added.key in play.choices:
            play.settle_choice(added.key)
        else:
            _count_row(play, added.key, play.value(added.key) - rows_before, changes)
    if isinstance(lost, bool) and lost != play.lost:
        play.events.append(Edited("lost", shown(play.lost), shown(lost)))
        play.lost = lost
    events = (replace(event, by_hand=True) if isinstance(event, _REMOVALS) else event for event in play.events)
    return ruleset.Step(play.sheet, tuple(events))


def set_entries(play: Play, changes: Mapping[str, object]) -> None:
    """Add or change the entries that are typed under each list's key."""
    for key, rules in play.system.named_lists.items():
        text = changes.get(key)
        if isinstance(text, str):
            for entry in read_entries(_Scored if rules.has_scores else _Unscored, text):
                _add_entry(play, key, parse_name(entry.name), getattr(entry, "score", _NO_SCORE))


def choose(play: Play, key: str, name: str) -> Step:
    """Settle an open choice: of a table's row, whose effects follow, or of a name for a list's new entry."""
    if key not in play.choices:
        raise Refusal(NOTHING_TO_CHOOSE)
    play.settle_choice(key)
    if key in play.system.lists:
        _add_entry(play, key, parse_name(name))
    elif key in play.system.tables and (row := next((r for r in play.open_rows(key) if r.name == name), None)):
        play.gain(key, row.name)
        play.apply(row.then)
    else:
        raise Refusal(NOTHING_TO_CHOOSE)
    return play.finish()


def _set_numbers(play: Play, changes: Mapping[str, object]) -> None:
    """Set stats and tracks. A track that is still at its start follows a corrected stat to its new start."""
    system = play.system
    before = {key: play.stored(key) for key in (*system.stats, *system.tracks)}
    at_start = [key for key in system.tracks if play.numbers[key] == play.start(key)]
    corrected: set[str] = set()
    for key, rules in (system.stats | system.tracks).items():
        typed = changes.get(key)
        if isinstance(typed, str):
            play.numbers[key] = system.constants[typed]
        elif isinstance(typed, int):
            low, high = play.bounds(key)
            if not low <= typed <= high:
                raise Refusal(OUT_OF_RANGE, name=rules.name, low=low, high=high)
            play.numbers[key] = typed
        elif key in system.tracks:
            track = system.tracks[key]
            names = {name for formula in (track.start, track.min, track.max) for name in expression(formula).names}
            follows = key in at_start and not corrected.isdisjoint(names)
            play.numbers[key] = play.start(key) if follows else play.clamp(key, play.numbers[key])
        if play.stored(key) != before[key]:
            play.events.append(Edited(key, str(before[key]), str(play.stored(key))))
            if key in system.stats or (key in at_start and typed is None):
                corrected.add(key)
    play.clamp_scores()


def _add_entry(play: Play, key: str, name: str, score: int = _NO_SCORE) -> None:
    """Add an entry or set its score. Without a score, a new one takes the list's start and an old one keeps its own."""
    rules, scores, name = play.system.lists[key], play.entries[key], play.entry_named(key, name)
    low, high = play.bounds(key)
    if score > high and play.hides_numbers:
        raise Refusal("That score is too high for {name}. Leave it out, or try a lower one.", name=name)
    if score > high:
        raise Refusal(OUT_OF_RANGE, name=f"{name} ({rules.name})", low=low, high=high)
    if name not in scores and len(scores) >= definition.ENTRIES:
        raise Refusal("{name} can hold {limit} entries. Remove one first.", name=rules.name, limit=definition.ENTRIES)
    play.set_score(key, name, scores.get(name, play.start(key)) if score == _NO_SCORE else score)


def _remove(play: Play, gone: Affliction) -> None:
    if not gone.row and gone.key in play.choices:
        play.settle_choice(gone.key)
        play.events.append(ChoiceDropped(gone.key))
    elif gone.key in play.entries:
        play.events.append(EntryChanged(gone.key, gone.row, play.entries[gone.key].pop(gone.row), None))
    else:
        play.end([held for held in play.held if (held.key, held.row) == (gone.key, gone.row)])


def _count_row(play: Play, key: str, change: int, changes: Mapping[str, object]) -> None:
    """Move the track that counts a table's rows, unless the same edit sets that track."""
    track = play.system.tables[key].counted_by if key in play.system.tables else None
    if track and changes.get(track) is None:
        before = play.numbers[track]
        play.numbers[track] = after = play.clamp(track, before + change)
        if after != before:
            play.events.append(Edited(track, str(before), str(after)))
