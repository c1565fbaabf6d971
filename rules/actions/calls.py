"""Asking for tests and rolling them. Button, command and GM's roll all end in `roll_owed`."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from rules.model.campaign import Character, PendingCheck
from rules.model.events import CheckDropped, CheckRequested, RolledFirst, RolledInSecret
from rules.model.ruleset import Check, Step
from rules.model.transaction import Transaction

Adjust = Callable[[Any], Any]


def call(tx: Transaction, characters: Iterable[Character], check: Check) -> None:
    """Ask a test of each character. A secret call is rolled at once."""
    for character in characters:
        if tx.secret:
            roll_new(tx, character, check)
        else:
            tx.run_rule(character, lambda sheet, context, dice: Step(sheet, owes=(check,)))


def roll_new(tx: Transaction, character: Character, check: Check) -> None:
    """Roll a test that was not owed."""
    tx.record(CheckRequested(check), character)
    tx.run_rule(character, tx.ruleset.roll, check)


def roll_owed(
    tx: Transaction, character: Character, owed: PendingCheck, adjust: Adjust | None = None, *, closing: bool = False
) -> None:
    character = tx.current(character)
    if tx.secret:
        tx.record(RolledInSecret(), character, owed)
    context = tx.campaign.rule_context(character, closing=closing)
    check = adjust(owed.check) if adjust else owed.check
    tx.apply_step(character, tx.ruleset.roll(character.sheet, context, tx.dice, check), owed)


def roll_matching(
    tx: Transaction, character: Character, wanted: Callable[[PendingCheck], bool], *, closing: bool = False
) -> int:
    """Roll what the character owes, oldest first, with any wanted tests that follow. Says how many."""
    count = 0
    while owed := next(filter(wanted, tx.current(character).owed), None):
        roll_owed(tx, character, owed, closing=closing)
        count += owed.call != tx.number
    return count


def roll_call(tx: Transaction, character: Character, number: int) -> None:
    """Roll all that one character owes on one card."""
    tx.require_in_play(character)
    roll_matching(tx, character, lambda owed: owed.call == number)


def roll_first(
    tx: Transaction, characters: Iterable[Character], wanted: Callable[[PendingCheck], bool], *, closing: bool = False
) -> None:
    """Roll the tests that stand in the way of this action, and say so on its card."""
    if count := sum(roll_matching(tx, c, wanted, closing=closing) for c in characters):
        tx.record(RolledFirst(count))


def drop(
    tx: Transaction, character: Character, unwanted: Callable[[PendingCheck], bool], *, excused: bool = False
) -> None:
    character = tx.current(character)
    kept = tuple(owed for owed in character.owed if not unwanted(owed))
    for owed in filter(unwanted, character.owed):
        tx.record(CheckDropped(excused), character, owed)
    if kept != character.owed:
        tx.put(replace(character, owed=kept))


def roll_automatic(tx: Transaction) -> None:
    """End an action: where the campaign says so, the bot rolls the tests that it has just asked for."""
    if tx.campaign.settings.rolls == "automatic" and tx.undoes is None:
        tx.secret = False
        for character in tx.campaign.owing(tx.call):
            roll_matching(tx, character, lambda owed: owed.call == tx.call)
