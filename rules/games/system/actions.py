"""What can be done in a file's system, on an open transaction."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.actions import calls, corrections
from rules.dice.base import Dice, ManualDice
from rules.games.system.arguments import NEEDS_OPTION, UNUSED_OPTION, accept, build_check, typed_check, values_of
from rules.games.system.definition import Definition
from rules.games.system.ruleset import System
from rules.games.system.sheet import RuleContext, Sheet, Spread, Step, SystemCheck, Taken
from rules.model.call_history import CallHistory
from rules.model.campaign import Character
from rules.model.transaction import Transaction
from rules.parsing.names import find
from rules.refusal import N_, Refusal


def adjusted(tx: Transaction, system: Definition, owed: SystemCheck, typed: Mapping[str, object]) -> SystemCheck:
    """Give an owed check the roller's own adjustments. A number adds to the call's."""
    values: dict[str, object] = dict(values_of(owed))
    for key, value in typed.items():
        parameter, old = system.parameters[key], values.get(key)
        if old is None:
            name = system.checks[owed.key].name if owed.key in system.checks else owed.key
            raise Refusal(UNUSED_OPTION, option=key, check=name)
        values[key] = accept(parameter, value)
        if (
            type(value) is int
            and type(old) is int
            and old != parameter.default
            and (old != value or tx.adds_repeated_modifier())
        ):
            values[key] = max(parameter.min, min(parameter.max, old + value))
    check = build_check(system, owed.key, values)
    return replace(owed, arguments=check.arguments, adjusted=check.adjusted)


def roll(tx: Transaction, system: Definition, character: Character, typed: Mapping[str, object]) -> None:
    """Roll the check that was typed. If the character owes one that agrees with all that was typed, this settles it."""
    own = {key: value for key, value in typed.items() if key in system.parameters and system.parameters[key].adjusts}
    for owed in tx.current(character).owed:
        asked = {"kind": owed.check.key, "creature": owed.check.threat, **values_of(owed.check)}
        if all(_same(asked.get(key), value) for key, value in typed.items() if key not in own):
            calls.roll_owed(tx, character, owed, lambda check: adjusted(tx, system, check, own))
            return
    calls.roll_new(tx, character, typed_check(system, typed))
    calls.remind(tx, character)


def react(tx: Transaction, history: CallHistory, character: Character, key: str, entry: str | None) -> None:
    """Judge a character's latest roll on a card again, with its own dice and one more reaction."""
    assert isinstance(tx.ruleset, System)
    reaction = tx.ruleset.definition.reactions[key]
    entries = [each for each in character.sheet.entries if each.key == reaction.pick]
    if entry is not None and entries:
        entries = [find(entries, entry, N_("The character has nothing called “{name}”."))]
    if len(entries) > 1:
        raise Refusal(NEEDS_OPTION, check=reaction.name, option=reaction.pick)
    roll = history.rolls(character.id)[-1]
    taken = Taken(key, entries[0].name if entries else "")
    check, dice = roll.check, roll.dice
    assert isinstance(check, SystemCheck)
    if isinstance(tx.dice, ManualDice):  # the new real dice are told, and the card needs only one such mark
        dice = tuple(replace(die, typed=False) for die in dice)
    corrections.roll_again(tx, history, character, roll, replace(check, taken=(*check.taken, taken)), dice)


def spread(tx: Transaction, system: System, source: Character, key: str, reached: Sequence[Character]) -> None:
    """Settle a character's open choice of who is nearby, and apply its effects to each of those."""
    settled = system.play(source.sheet, tx.campaign.rule_context(source), tx.dice)
    settled.settle_choice(key)
    settled.events.append(Spread(key, len(reached)))
    tx.run_rule(source, lambda *state: settled.finish())

    def apply(sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
        play = system.play(sheet, context, dice)
        play.numbers.update((name, settled.value(name)) for name in system.definition.values)
        play.apply(system.definition.effects[key].then)
        return play.finish()

    for character in reached:
        tx.run_rule(character, apply)


def _same(asked: object, typed: object) -> bool:
    return str(asked).lower().replace(" ", "") == str(typed).lower().replace(" ", "")
