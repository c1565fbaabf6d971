"""What can be done in a file's system, on an open transaction."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.actions import calls
from rules.games.system.arguments import UNUSED_OPTION, accept, build_check, typed_check, values_of
from rules.games.system.definition import Definition
from rules.games.system.ruleset import System
from rules.games.system.sheet import ChoiceDropped, Ended, FileReplaced, Sheet, SystemCheck
from rules.model.campaign import Character
from rules.model.events import Edited, Event
from rules.model.ruleset import Step
from rules.model.transaction import Transaction
from rules.refusal import Refusal


def adjusted(system: Definition, owed: SystemCheck, typed: Mapping[str, object]) -> SystemCheck:
    """Give an owed check the roller's own adjustments. A number adds to the call's, unless it only repeats it."""
    values: dict[str, object] = dict(values_of(owed))
    for key, value in typed.items():
        parameter, old = system.parameters[key], values.get(key)
        if old is None:
            name = system.checks[owed.key].name if owed.key in system.checks else owed.key
            raise Refusal(UNUSED_OPTION, option=key, check=name)
        values[key] = accept(parameter, value)
        if type(value) is int and type(old) is int and old not in (value, parameter.default):
            values[key] = max(parameter.min, min(parameter.max, old + value))
    return replace(build_check(system, owed.key, values), cause=owed.cause)


def roll(tx: Transaction, system: Definition, character: Character, typed: Mapping[str, object]) -> None:
    """Roll the check that was typed. If the character owes one that agrees with all that was typed, this settles it."""
    own = {key: value for key, value in typed.items() if key != "kind" and system.parameters[key].adjusts}
    for owed in tx.current(character).owed:
        asked = {"kind": owed.check.key, **values_of(owed.check)}
        if all(_same(asked.get(key), value) for key, value in typed.items() if key not in own):
            calls.roll_owed(tx, character, owed, lambda check: adjusted(system, check, own))
            return
    calls.roll_new(tx, character, typed_check(system, typed))
    calls.remind(tx, character)


def replace_file(tx: Transaction, new: System) -> None:
    """Play on by another file. Sheets keep what it still has, within its bounds, and new values take their start."""
    old, before = tx.ruleset, tx.campaign.settings
    assert isinstance(old, System)
    # A setting that was left at its default follows the new file's.
    rules = old.definition.settings
    kept = tuple((key, n) for key, n in before.values if key in rules and n != rules[key].default)
    settings = new.pack(new.unpack(replace(before, values=kept)))
    tx.put(replace(tx.campaign.setup, settings=settings))
    tx.record(FileReplaced(new.title, new.key))
    for character in tx.before.characters.values():
        was = old.values(character.sheet, before).sheet
        sheet = new.values(was, settings).sheet
        tx.apply_step(character, Step(sheet, _differences(was, sheet)))


def _differences(before: Sheet, after: Sheet) -> tuple[Event, ...]:
    old, new = dict(before.values), dict(after.values)
    edits = (Edited(key, str(old.get(key, "none")), str(new.get(key, "none"))) for key in old | new)
    ended = (Ended(held) for held in before.held if held not in after.held)
    dropped = (ChoiceDropped(key) for key in before.choices if key not in after.choices)
    return (*(edit for edit in edits if edit.before != edit.after), *ended, *dropped)


def _same(asked: object, typed: object) -> bool:
    return str(asked).lower().replace(" ", "") == str(typed).lower().replace(" ", "")
