"""Giving a campaign in play another file, and carrying over all that the new one still has."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from rules.actions import calls
from rules.games.system.arguments import accept, values_of
from rules.games.system.definition import Definition, Value
from rules.games.system.ruleset import System
from rules.games.system.sheet import ChoiceDropped, Ended, EntryChanged, FileReplaced, Held, Sheet, SystemCheck
from rules.model.campaign import Character, Threat
from rules.model.events import Edited, Event
from rules.model.ruleset import Step
from rules.model.transaction import Transaction
from rules.parsing.fields import shown
from rules.refusal import Refusal

Options = dict[str, Value]


class Misfit(Struct, frozen=True):
    """How some stored options of a check fail to fit a file."""

    unknown: Options
    """Those that the file does not take. `kind` is among them if it lacks the check itself."""
    missing: list[str]
    """The parameters that it requires, and that are not given."""

    def __bool__(self) -> bool:
        return bool(self.unknown or self.missing)


class Replacement(Struct):
    """What a new file changes besides the sheets, which the entry's events tell."""

    settings: list[Edited]
    calls: dict[int, Misfit] = {}
    """The calls whose waiting rolls are called off, by number."""
    threats: dict[str, Misfit] = {}
    conditions: list[tuple[Character, Held, Misfit]] = []
    """Those whose roll each turn goes on with the new file's own values."""


def replace_file(tx: Transaction, new: System) -> Replacement:
    """Play on by another file. Sheets keep what it still has, within its bounds, and new values take their start."""
    old, old_settings = tx.ruleset, tx.campaign.settings
    assert isinstance(old, System)
    tx.record(FileReplaced(new.definition.name, new.key))
    replacement = Replacement(_carry_settings(tx, old, new))
    for character in tx.before.characters.values():
        _call_off_misfits(tx, new.definition, character, replacement)
        was = old.values(character.sheet, old_settings).sheet
        sheet = replace(new.values(was, tx.campaign.settings).sheet, reactions=())  # the old file's rolls are final
        tx.apply_step(character, Step(sheet, _differences(was, sheet)))
        tx.put(tx.current(character))  # so that no undo or correction brings back a check of the old file
        for held in sheet.held:
            condition = new.definition.conditions.get(held.key)
            if condition and condition.each_turn:
                misfit = _misfit(new.definition, condition.each_turn, held.arguments)
                if misfit and misfit != _misfit(old.definition, condition.each_turn, held.arguments):
                    replacement.conditions.append((character, held, misfit))
    for threat in tx.before.threats.values():
        if misfit := _carry_threat(tx, old.definition, new.definition, threat):
            replacement.threats[threat.name] = misfit
    return replacement


def _carry_settings(tx: Transaction, old: System, new: System) -> list[Edited]:
    """Keep the settings that a GM chose. One that was left at its default follows the new file's."""
    before, rules = tx.campaign.settings, old.definition.settings
    chosen = tuple((key, number) for key, number in before.values if key in rules and number != rules[key].default)
    after = new.pack(new.unpack(replace(before, values=chosen)))
    tx.put(replace(tx.campaign.setup, settings=after))
    return _edits(before.values, after.values)


def _call_off_misfits(tx: Transaction, rules: Definition, character: Character, replacement: Replacement) -> None:
    """Drop each waiting roll that could not be made as its card shows it."""
    misfits = {}
    for owed in character.owed:
        check: SystemCheck = owed.check
        if misfit := _misfit(rules, check.key, values_of(check).items()):
            misfits[owed] = replacement.calls[owed.call] = misfit
    calls.drop(tx, character, misfits.__contains__)


def _carry_threat(tx: Transaction, old: Definition, new: Definition, threat: Threat) -> Misfit:
    """Keep the options of a threat that still fit. If its check is gone, it gets the new file's first."""
    given = dict(threat.options.arguments)
    kind = str(given.pop("kind", next(iter(old.callable_checks))))
    new_kind = kind if kind in new.callable_checks else next(iter(new.callable_checks))
    misfit = _misfit(new, new_kind, given.items())
    kept = {key: value for key, value in given.items() if key not in misfit.unknown}
    if new_kind != next(iter(new.callable_checks)):
        kept = {"kind": new_kind} | kept
    tx.put(replace(threat, options=replace(threat.options, arguments=tuple(kept.items()))))
    return misfit if new_kind == kind else replace(misfit, unknown={"kind": kind} | misfit.unknown)


def _misfit(rules: Definition, kind: str, options: Iterable[tuple[str, Value]]) -> Misfit:
    if (check := rules.checks.get(kind)) is None:
        return Misfit({"kind": kind}, [])
    given = dict(options)
    unknown = {
        key: value for key, value in given.items() if key not in check.parameters or not _takes(rules, key, value)
    }
    required = [key for key in check.parameters if rules.parameters[key].required]
    return Misfit(unknown, [key for key in required if key not in given or key in unknown])


def _takes(rules: Definition, key: str, value: Value) -> bool:
    try:
        accept(rules.parameters[key], value)
    except Refusal:
        return False
    return True


def _differences(before: Sheet, after: Sheet) -> tuple[Event, ...]:
    ended = (Ended(held) for held in before.held if held not in after.held)
    dropped = (ChoiceDropped(key) for key in before.choices if key not in after.choices)
    scores = {(entry.key, entry.name): entry.score for entry in after.entries}
    entries = (EntryChanged(e.key, e.name, e.score, scores.get((e.key, e.name))) for e in before.entries)
    return (*_edits(before.values, after.values), *ended, *dropped, *(e for e in entries if e.before != e.after))


def _edits(before: Iterable[tuple[str, Value]], after: Iterable[tuple[str, Value]]) -> list[Edited]:
    old, new = dict(before), dict(after)
    changed = [key for key in old | new if old.get(key) != new.get(key)]
    return [Edited(key, shown(old.get(key)), shown(new.get(key))) for key in changed]
