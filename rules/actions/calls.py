"""Asking for checks and rolling them. Every roll of an owed check, by any path, ends in `roll_owed`."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from rules.dice.base import Die, RoleDice
from rules.model.campaign import Blind, Campaign, Character, PendingCheck
from rules.model.events import (
    Audience,
    CheckDropped,
    CheckMoved,
    CheckRequested,
    CheckRolled,
    RolledBlind,
    RolledFirst,
    RolledInSecret,
    StillOwed,
)
from rules.model.ruleset import Check, Step
from rules.model.transaction import Transaction
from rules.odds import can_be_lost
from rules.refusal import Refusal

Adjust = Callable[[Any], Any]
Wanted = Callable[[PendingCheck], bool]


def call(tx: Transaction, characters: Iterable[Character], check: Check) -> None:
    """Ask a check of each character. A secret call is rolled at once."""
    for character in characters:
        if tx.secret and not character.away:
            roll_new(tx, character, check)
        else:
            tx.require_in_play(character)
            tx.ask_by_rule(character, lambda sheet, context, dice: Step(sheet, owes=(check,)))


def roll(tx: Transaction, character: Character, check: Check) -> None:
    """Roll a check that someone typed. If the character owes the same check, this settles it."""
    if owed := owed_like(tx.current(character), check):
        repeated = [name for name in check.adjustments if _is_same_number(owed.check, check, name)]
        if repeated and not tx.adds_repeated_modifier():
            check = replace(check, **dict.fromkeys(repeated, 0))
        roll_owed(tx, character, owed, lambda old: old.adjusted_like(check))
    else:
        roll_new(tx, character, check)
        remind(tx, character)


def _is_same_number(owed: Check, typed: Check, name: str) -> bool:
    number = getattr(typed, name, 0)
    return type(number) is int and number != 0 and number == getattr(owed, name)


def require_bonus_allowed(campaign: Campaign, bonus: int, *, by_gm: bool) -> None:
    """Where only GMs enter results, refuse a player's bonus that is so large as to be one."""
    if not by_gm and campaign.settings.table_dice == "gms" and bonus > campaign.ruleset.player_bonus:
        raise Refusal(
            "In this campaign a player can add a bonus of {most} at most. Ask a GM for more.",
            most=campaign.ruleset.player_bonus,
        )


def owed_like(character: Character, check: Check) -> PendingCheck | None:
    """Return the oldest owed check that this one would settle."""
    return next((owed for owed in character.owed if owed.check.matches(check)), None)


def remind(tx: Transaction, character: Character) -> None:
    """After a roll that settled nothing, record what the character still owes on earlier cards."""
    earlier = {owed.call: owed.channel for owed in tx.current(character).owed if owed.call != tx.call}
    for number, channel in earlier.items():
        tx.record(StillOwed(number), character, audience=Audience.EVERYONE if channel == tx.channel else Audience.OWNER)


def roll_new(tx: Transaction, character: Character, check: Check) -> None:
    """Roll a check that was not owed."""
    tx.record(CheckRequested(check), character)
    tx.require_in_play(character)
    roll_keeping_dice(tx, tx.current(character), check)


def roll_owed(
    tx: Transaction,
    character: Character,
    owed: PendingCheck,
    adjust: Adjust | None = None,
    *,
    closing: bool = False,
    given: Iterable[Die] = (),
) -> None:
    """Roll one owed check, using any `given` dice in their roles."""
    character = tx.current(character)
    tx.require_in_play(character)
    if tx.secret:
        tx.record(RolledInSecret(), character, owed)
    roll_keeping_dice(tx, character, adjust(owed.check) if adjust else owed.check, owed, closing=closing, given=given)


def roll_keeping_dice(
    tx: Transaction,
    character: Character,
    check: Check,
    owed: PendingCheck | None = None,
    *,
    closing: bool = False,
    given: Iterable[Die] = (),
    audience: Audience = Audience.EVERYONE,
) -> None:
    """Roll a check, and record all that a correction needs to judge it again."""
    if owed is None or owed.call == tx.call:
        tx.before_roll.setdefault(character.id, character)
    if owed and owed.blind and not character.blind:
        tx.put(replace(character, blind=Blind(tx.number, character.sheet)))
    if tx.current(character).blind and (character.id, owed) not in tx.unannounced:
        tx.record(RolledBlind(), character, owed, audience=audience)
    context, spare = tx.campaign.rule_context(character, closing=closing), list(given)
    if owed and tx.seems_due(character, owed.check) and not tx.ruleset.due(character.sheet, context, owed.check):
        tx.record(CheckDropped(), character, owed, blind=True)
        tx.apply_step(character, Step(character.sheet), owed)
        return
    rolled: list[Die] = []
    step = tx.ruleset.roll(character.sheet, context, RoleDice(tx.dice, spare, rolled), check)
    tx.record(CheckRolled(check, tuple(rolled), closing, tuple(spare)), character, owed, audience=audience)
    tx.apply_step(character, step, owed, audience=audience)


def roll_matching(tx: Transaction, character: Character, wanted: Wanted, *, closing: bool = False) -> int:
    """Roll the wanted checks that a character owes, oldest first. Returns how many came from earlier cards."""
    count = 0
    while owed := next(filter(wanted, tx.current(character).owed), None):
        roll_owed(tx, character, owed, closing=closing)
        count += owed.call != tx.number
    return count


def roll_call(tx: Transaction, character: Character, number: int) -> None:
    """Roll all that one character owes on one card."""
    roll_matching(tx, character, lambda owed: owed.call == number)


def roll_unannounced(tx: Transaction) -> None:
    """Roll the checks that follow from blind results, and any that follow from those."""
    while tx.unannounced:
        number, owed = next(iter(tx.unannounced))
        character = tx.campaign.characters[number]
        if owed in character.owed:
            roll_keeping_dice(tx, character, owed.check, owed, audience=tx.unannounced[number, owed])
        else:
            del tx.unannounced[number, owed]


def reveal_results(tx: Transaction, characters: Iterable[Character]) -> None:
    """Let the players know these characters' blind rolls."""
    blind = [character for character in characters if character.blind]
    if not blind:
        raise Refusal("There is no blind roll to reveal.")
    for character in blind:
        tx.reveal_results(character)


def roll_first(
    tx: Transaction, characters: Iterable[Character], wanted: Wanted = lambda owed: True, *, closing: bool = False
) -> None:
    """Roll the checks that stand in the way of this action, and say so on its card."""
    if count := sum(roll_matching(tx, c, wanted, closing=closing) for c in characters):
        tx.record(RolledFirst(count))


def drop(tx: Transaction, character: Character, unwanted: Wanted = lambda owed: True, *, excused: bool = False) -> None:
    """Remove owed checks without a roll, and say so on their cards."""
    character = tx.current(character)
    kept = tuple(owed for owed in character.owed if not unwanted(owed))
    for owed in filter(unwanted, character.owed):
        tx.record(CheckDropped(excused), character, owed)
    if kept != character.owed:
        tx.put(replace(character, owed=kept))


def bring_into_view(tx: Transaction, character: Character) -> None:
    """Let the players know an unseen character. What it owes was asked on no public card, so it is asked again."""
    character = tx.current(character)
    if character.unseen:
        for owed in character.owed:
            tx.record(CheckMoved(), character, owed)
        tx.put(replace(character, unseen=False, owed=()))
        checks = tuple(owed.check for owed in character.owed)
        tx.apply_step(character, Step(character.sheet, owes=checks), announced=checks)


def could_lose(campaign: Campaign, character: Character, call: int | None = None) -> bool:
    """Return whether rolling what a character owes, on one call or on all, could lose them."""
    checks = tuple(owed.check for owed in campaign.due_checks(character) if call in (None, owed.call))
    return can_be_lost(campaign.ruleset, character.sheet, campaign.rule_context(character), checks)


def rolled_automatically(tx: Transaction) -> list[Character]:
    """Return those for whom the settings have the bot roll what this action asked for. A pause leaves it owed."""
    if tx.campaign.settings.rolls != "automatic" or tx.undoes is not None:
        return []
    return [character for character in tx.campaign.owing(tx.call) if not tx.is_paused(character)]
