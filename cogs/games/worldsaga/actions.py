"""The actions that reach several characters at once, or that a command and a button share."""

from collections.abc import Sequence

from cogs.games.worldsaga.rights import ally_for
from cogs.games.worldsaga.terms import OBSTACLES
from cogs.kit.act import Act
from rules import calls
from rules.campaign import Character
from rules.dice import Formula, parse_formula
from rules.games.worldsaga import courage, recovery
from rules.games.worldsaga.events import Barred, Helped, Struck
from rules.games.worldsaga.sheet import OrdinaryTest
from rules.games.worldsaga.tables import Recovery
from rules.refusal import Refusal


def parse_amount(text: str) -> Formula:
    amount = parse_formula(text)
    if sum(count * sides if count > 0 else count for count, sides in amount.dice) + amount.bonus < 1:
        raise Refusal("The amount must be able to reach 1. Give a number such as `3`, or dice such as `2d6+1`.")
    return amount


def strike(act: Act, victims: Sequence[Character], amount: Formula, rolled: str | None) -> None:
    """One throw for all. Where the bot rolls tests at once, further typed faces go to Confront Fear."""
    table = act.table
    with act.rolled(rolled, victims[0]):
        throw = amount.throw(table.dice)
        table.note(Struck(throw))
        for character in victims:
            table.play(character, courage.damage, throw.total)
        calls.roll_automatic(table)


def call_resolve(act: Act, called: Sequence[Character], test: OrdinaryTest) -> None:
    able = [character for character in called if character.sheet.can_act]
    if not able:
        raise Refusal("Nobody called can act: each is Losing Control or Unconscious. /party show says which.")
    calls.call(act.table, able, test)
    for character in called:
        if not character.sheet.can_act:
            act.table.note(Barred(character.sheet.state), character)


def give(act: Act, characters: Sequence[Character], action: Recovery, amount: Formula | None = None) -> None:
    """Apply a recovery action. It is refused if it would do nothing for anyone."""
    allies = dict.fromkeys(ally_for(act, character, action) for character in characters)
    for character in characters:
        act.table.require_in_play(character)
    obstacles = [recovery.obstacle(character.sheet, act.campaign.settings, action) for character in characters]
    if obstacles[0] and all(obstacles):
        others = " It would do nothing for the others either." * (len(characters) > 1)
        raise Refusal(f"{{}} {OBSTACLES[obstacles[0]]}{others}", characters[0].name)
    for ally in filter(None, allies):
        act.table.note(Helped(action), ally)
    for character in characters:
        act.table.play(character, recovery.recover, action, amount)
