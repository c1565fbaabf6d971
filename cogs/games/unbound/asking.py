"""Who throws the die of a check that is about one character."""

from msgspec.structs import replace

from cogs.kit.act import Act
from rules import calls
from rules.campaign import Character, Owed
from rules.games.unbound.checks import Check


def ask(act: Act, character: Character, check: Check, rolled: str | None) -> None:
    """A player's own command rolls at once. A GM's gives the player a button, unless it brings dice or is secret."""
    table = act.table
    table.require_in_play(character)
    with act.rolled(rolled, character):
        if not (rolled or table.secret or act.campaign.owner_of(character.id) == act.caller.person):
            calls.call(table, [character], check)
        elif owed := already_owed(character, check):
            calls.roll_owed(table, character, owed, lambda test: test.adjusted(check.modifier))
        else:
            calls.roll_new(table, character, check)


def already_owed(character: Character, check: Check) -> Owed | None:
    alike = (owed for owed in character.owed if type(owed.test) is type(check))
    return next((owed for owed in alike if check.single or replace(owed.test, modifier=check.modifier) == check), None)
