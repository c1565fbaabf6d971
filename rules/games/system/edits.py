"""Changing a sheet by hand, and choosing a table's row."""

from collections.abc import Mapping

from msgspec import Struct

from rules.games.system.definition import Definition
from rules.games.system.play import Play, Values
from rules.games.system.sheet import ChoiceDropped, Step
from rules.model import ruleset
from rules.model.events import Edited
from rules.parsing.fields import shown
from rules.parsing.names import find
from rules.refusal import N_, Refusal

NOTHING_TO_CHOOSE = N_("That choice is no longer open. /sheet shows how things stand.")


class Affliction(Struct, frozen=True):
    """A condition or a table's row, under the name by which a GM adds or removes it."""

    name: str
    key: str
    row: str = ""


def afflictions(system: Definition) -> list[Affliction]:
    conditions = [Affliction(condition.name, key) for key, condition in system.conditions.items()]
    rows = [Affliction(f"{row.name} ({t.name})", key, row.name) for key, t in system.tables.items() for row in t.rows]
    return conditions + rows


def removable(values: Values) -> list[Affliction]:
    """List what a character has, and the tables from which they have yet to choose."""
    held = {(held.key, held.row) for held in values.held}
    choices = [Affliction(values.system.tables[key].name, key) for key in dict.fromkeys(values.choices)]
    return [found for found in afflictions(values.system) if (found.key, found.row) in held] + choices


def edit(play: Play, changes: Mapping[str, object]) -> Step:
    """Set stats, tracks and `lost`, and `add` or `remove` a condition. No threshold and no row's effects follow."""
    system = play.system
    for key, rules in (system.stats | system.tracks).items():
        low, high = play.bounds(key)
        before, typed = play.numbers[key], changes.get(key)
        if isinstance(typed, int) and not low <= typed <= high:
            raise Refusal("{name} goes from {low} to {high} for this character.", name=rules.name, low=low, high=high)
        play.numbers[key] = after = play.clamp(key, typed if isinstance(typed, int) else before)
        if after != before:
            play.events.append(Edited(key, str(before), str(after)))
    if isinstance(name := changes.get("remove"), str):
        gone = find(removable(play), name, N_("There is no condition called “{name}”."))
        play.end([held for held in play.held if (held.key, held.row) == (gone.key, gone.row)])
        if not gone.row and gone.key in play.choices:
            play.choices.remove(gone.key)
            play.events.append(ChoiceDropped(gone.key))
    if isinstance(name := changes.get("add"), str):
        added = find(afflictions(system), name, N_("There is no condition called “{name}”."))
        play.gain(added.key, added.row)
    if isinstance(lost := changes.get("lost"), bool) and lost != play.lost:
        play.events.append(Edited("lost", shown(play.lost), shown(lost)))
        play.lost = lost
    return ruleset.Step(play.sheet, tuple(play.events))


def choose(play: Play, key: str, name: str) -> Step:
    """Settle an owed choice with the row of this name, and apply the row's effects."""
    row = next((row for row in play.open_rows(key) if row.name == name), None) if key in play.choices else None
    if row is None:
        raise Refusal(NOTHING_TO_CHOOSE)
    play.choices.remove(key)
    play.gain(key, row.name)
    play.apply(row.then)
    return play.finish()
