"""What can be done in a file's system, on an open transaction."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.actions import calls
from rules.games.system.arguments import UNUSED_OPTION, accept, build_check, typed_check, values_of
from rules.games.system.definition import Definition
from rules.games.system.sheet import SystemCheck
from rules.model.campaign import Character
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


def _same(asked: object, typed: object) -> bool:
    return str(asked).lower().replace(" ", "") == str(typed).lower().replace(" ", "")
