"""Asking for tests and rolling them. Button, command and GM's roll all end in `roll_owed`."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from rules.campaign import Character, Owed
from rules.events import Asked, Dropped, RolledFirst, RolledInSecret
from rules.ruleset import Step, Test
from rules.table import Table

Adjust = Callable[[Any], Any]


def call(table: Table, characters: Iterable[Character], test: Test) -> None:
    """Ask a test of each character. A secret call is rolled at once."""
    for character in characters:
        if table.secret:
            roll_new(table, character, test)
        else:
            table.play(character, lambda sheet, around, dice: Step(sheet, owes=(test,)))


def roll_new(table: Table, character: Character, test: Test) -> None:
    """Roll a test that was not owed."""
    table.note(Asked(test), character)
    table.play(character, table.ruleset.roll, test)


def roll_owed(
    table: Table, character: Character, owed: Owed, adjust: Adjust | None = None, *, closing: bool = False
) -> None:
    character = table.now(character)
    if table.secret:
        table.note(RolledInSecret(), character, owed)
    around = table.campaign.around(character, closing=closing)
    test = adjust(owed.test) if adjust else owed.test
    table.take(character, table.ruleset.roll(character.sheet, around, table.dice, test), owed)


def roll_matching(table: Table, character: Character, wanted: Callable[[Owed], bool], *, closing: bool = False) -> int:
    """Roll what the character owes, oldest first, with any wanted tests that follow. Says how many."""
    count = 0
    while owed := next(filter(wanted, table.now(character).owed), None):
        roll_owed(table, character, owed, closing=closing)
        count += owed.call != table.number
    return count


def roll_call(table: Table, character: Character, number: int) -> None:
    """Roll all that one character owes on one card."""
    table.require_in_play(character)
    roll_matching(table, character, lambda owed: owed.call == number)


def roll_first(
    table: Table, characters: Iterable[Character], wanted: Callable[[Owed], bool], *, closing: bool = False
) -> None:
    """Roll the tests that stand in the way of this action, and say so on its card."""
    if count := sum(roll_matching(table, c, wanted, closing=closing) for c in characters):
        table.note(RolledFirst(count))


def drop(table: Table, character: Character, unwanted: Callable[[Owed], bool], *, excused: bool = False) -> None:
    character = table.now(character)
    kept = tuple(owed for owed in character.owed if not unwanted(owed))
    for owed in filter(unwanted, character.owed):
        table.note(Dropped(excused), character, owed)
    if kept != character.owed:
        table.put(replace(character, owed=kept))


def roll_automatic(table: Table) -> None:
    """End an action: where the campaign says so, the bot rolls the tests that it has just asked for."""
    if table.campaign.settings.rolls == "automatic" and table.undoes is None:
        table.secret = False
        for character in table.campaign.owing(table.call):
            roll_matching(table, character, lambda owed: owed.call == table.call)
