"""World Saga's actions. Each changes an open transaction, for a command, a button or a form alike."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.actions import calls, corrections
from rules.dice.base import ManualDice
from rules.dice.formula import Formula, parse_amount
from rules.games.worldsaga import courage, events, valiant
from rules.games.worldsaga.sheet import AnyCheck, ConfrontFear, OrdinaryCheck, Step, ThreatOptions
from rules.games.worldsaga.tables import FROM_AN_ALLY, Recovery, ValiantAction
from rules.games.worldsaga.valiant import NO_TEST_TO_CHANGE
from rules.model.campaign import Campaign, Character, PendingCheck
from rules.model.events import Audience, CheckDropped, CheckRequested, CheckRolled, ManualDiceUsed, ResultsRevealed
from rules.model.journal import Entry, Fact, Viewer
from rules.model.transaction import Transaction
from rules.refusal import N_, Refusal

CONFRONT_FEAR_FIRST = N_("{name} must Confront Fear first. Press **Roll** on its card, or use /worldsaga check.")
OBSTACLES: dict[events.Obstacle, str] = {
    "full": N_("{name} has full Courage already."),
    "fearless": N_("{name} has no Fear to remove."),
    "steady": N_("{name} is not Losing Control, and needs no calming."),
    "beyond calm": N_("Calm Ally can't help someone Uncontrolled or Unconscious. {name} recovers when the scene ends."),
    "in danger": N_("{name} is not in control, and cannot recover until calmed or until the scene ends."),
    "unconfronted": CONFRONT_FEAR_FIRST,
}


def deal_damage(tx: Transaction, characters: Sequence[Character], amount: Formula) -> None:
    """Roll Spiritual damage once, and deal it to each character."""
    roll = amount.roll(tx.dice)
    tx.record(events.DamageRolled(roll))
    for character in characters:
        tx.run_rule(character, courage.damage, roll.total)
    for character in characters:
        if isinstance(tx.dice, ManualDice) and tx.dice.unused:  # the other real dice are for Confront Fear
            calls.roll_call(tx, character, tx.call)


def call_resolve(tx: Transaction, characters: Sequence[Character], check: OrdinaryCheck) -> None:
    """Ask for a Resolve test of those who can act, or who seem to as long as their blind roll is hidden."""
    able = [c for c in characters if c.sheet.can_act or (tx.seems_due(c, check) and not tx.secret)]
    if not able:
        raise Refusal(
            "None of them can make a test, because they are all Losing Control or Unconscious. See /party show."
        )
    calls.call(tx, able, check)
    for character in characters:
        if character not in able:
            tx.record(events.CheckSkipped(character.sheet.state), character)


def unleash(tx: Transaction, characters: Sequence[Character], threat: ThreatOptions) -> None:
    """Deal a prepared threat's damage, or call for its Resolve test."""
    if threat.damage:
        deal_damage(tx, characters, parse_amount(threat.damage))
    else:
        call_resolve(tx, characters, OrdinaryCheck(banes=threat.banes, boons=threat.boons))


def roll_ordinary(tx: Transaction, character: Character, check: OrdinaryCheck, user: Viewer) -> None:
    """Roll an ordinary test. A test of Resolve settles one that the GM has called for."""
    _require_free_to_act(character, user)
    calls.require_bonus_allowed(tx.campaign, check.boons, by_gm=user.gm)
    calls.roll(tx, character, check)


def recover(
    tx: Transaction, characters: Sequence[Character], action: Recovery, user: Viewer, amount: Formula | None = None
) -> None:
    """Apply a recovery action to each character. It is refused if it would do nothing for any of them."""
    helpers = dict.fromkeys(_helper(tx.campaign, character, action, user) for character in characters)
    for character in characters:
        tx.require_in_play(character)
    obstacles = [_obstacle(tx, character, action) for character in characters]
    if obstacles[0] and all(obstacles):
        raise Refusal(OBSTACLES[obstacles[0]], name=characters[0].name)
    for helper in filter(None, helpers):
        tx.record(events.HelpGiven(action), helper)
    for character, obstacle in zip(characters, obstacles, strict=True):
        if obstacle:
            tx.record(events.RecoverySkipped(obstacle), character)
        else:
            tx.run_rule(character, courage.recover, action, amount)


def calm_ally(tx: Transaction, character: Character, user: Viewer) -> None:
    """Calm someone else's character. Unlike `recover`, this does not take an owner's word that an ally helped."""
    own = not user.gm and tx.campaign.owner_of(character.id) == user.person
    if own and character.sheet.state == "losing-control" and not _able_ally(tx.campaign, character, user):
        raise Refusal(
            "{name} cannot calm themselves. An ally presses this after passing Inspire, or you can record their help "
            "with /worldsaga recover.",
            name=character.name,
        )
    recover(tx, [character], "calm-ally", user)


def earlier_entry(entry: Entry, character: Character) -> int | None:
    """Return the entry that changed the character before this one, or None if this one first rolled a test.

    Following this from the character's version gives the `history` that a Valiant Action needs.
    """
    if _facts(entry, character, events.D20Rolled) and not _facts(entry, character, events.ValiantActionUsed):
        return None
    before = _before(entry, character)
    return before.version if before and before.sheet.latest else None


def use_valiant_action(
    tx: Transaction,
    character: Character,
    history: Sequence[Entry],
    action: ValiantAction,
    user: Viewer,
    *,
    most: int | None = None,
    button: tuple[int, int] | None = None,
) -> None:
    """Change the character's latest test, on the card that shows it. Tests that its result dropped are owed again.

    `button` is the card that was clicked, and the character's version when it was drawn.
    """
    tx.require_in_play(character)
    rolls = [(entry, facts[-1]) for entry in history if (facts := _facts(entry, character, events.D20Rolled))]
    # The same refusal for both, so that it does not give away a GM's secret roll.
    if not rolls or rolls[0][1] not in user.sees(tx.campaign, rolls[0][0]):
        raise Refusal(NO_TEST_TO_CHANGE)
    entry, fact = rolls[0]
    card = fact.call or entry.number
    if button and (button[0] != card or button[1] < entry.number):
        raise Refusal("That card is outdated: {name} has rolled again since.", name=character.name)
    waits = action == "reroll" and _used_real_dice(entry, fact) and not isinstance(tx.dice, ManualDice)
    with corrections.replacing(tx, character, entry, fact):
        if waits:  # for the new die, which Roll or My dice then gives
            tx.run_rule(character, valiant.give_up, most)
            owed = PendingCheck(character.sheet.latest.check, card, fact.channel or entry.channel)
            tx.put(replace(tx.current(character), owed=(owed, *tx.current(character).owed)))
            tx.record(CheckRequested(owed.check), character, owed)
        else:
            tx.run_rule(character, valiant.lower if action == "lower" else valiant.reroll, most)
    character = tx.current(character)
    context = tx.campaign.rule_context(character)
    dropped = _dropped(history, character)
    again = [check for check in dropped if tx.ruleset.due(character.sheet, context, check)]
    tx.apply_step(character, Step(character.sheet, owes=tuple(again)))


def _obstacle(tx: Transaction, character: Character, action: Recovery) -> events.Obstacle | None:
    if action == "comfort-fears" and _owes_confront_fear(character):
        return "unconfronted"
    return courage.obstacle(character.sheet, tx.campaign.settings, action)


def _used_real_dice(entry: Entry, roll: Fact) -> bool:
    """Return whether a roll was made in the open, with dice from the table."""
    own = [fact.event for fact in entry.facts if (fact.character, fact.call) == (roll.character, roll.call)]
    dice = [die for event in own if isinstance(event, CheckRolled | ManualDiceUsed) for die in event.dice]
    return roll.audience is Audience.EVERYONE and any(die.typed for die in dice)


def _dropped(history: Sequence[Entry], character: Character) -> list[AnyCheck]:
    """Return the owed tests that a roll, its reveal or its rerolls (newest first) dropped, unless asked again since."""
    for entry in history:
        if not _facts(entry, character, events.D20Rolled) and not _facts(entry, character, ResultsRevealed):
            continue
        dropped = {fact.call for fact in _facts(entry, character, CheckDropped)}
        if dropped and (before := _before(entry, character)):
            return [owed.check for owed in before.owed if owed.call in dropped]
        if _facts(entry, character, CheckRequested):
            break
    return []


def _facts(entry: Entry, character: Character, kind: type) -> list[Fact]:
    return [fact for fact in entry.facts if fact.character == character.id and isinstance(fact.event, kind)]


def _before(entry: Entry, character: Character) -> Character | None:
    snapshot = entry.snapshot_of(character.id)
    return snapshot.before if snapshot and isinstance(snapshot.before, Character) else None


def _owes_confront_fear(character: Character) -> bool:
    return any(isinstance(owed.check, ConfrontFear) for owed in character.owed)


def _require_free_to_act(character: Character, user: Viewer) -> None:
    """Refuse an ordinary test to someone who cannot act, or who has a Fear to confront."""
    state = character.sheet.state
    if not character.sheet.can_act:
        problem = (
            N_(
                "{name} is Losing Control, and can't act until an ally calms them, they roll a critical success or "
                "the scene ends."
            )
            if state == "losing-control"
            else N_("{name} is Unconscious, and takes no actions until the scene ends.")
        )
        raise Refusal(problem, name=character.name)
    if state == "uncontrolled" and not user.gm:
        raise Refusal("{name} is Uncontrolled, so the GM rolls for them until the scene ends.", name=character.name)
    if _owes_confront_fear(character):
        raise Refusal(CONFRONT_FEAR_FIRST, name=character.name)


def _helper(campaign: Campaign, character: Character, action: Recovery, user: Viewer) -> Character | None:
    """Return the user's character who gives this help. A GM needs none, nor does an owner who records help given."""
    if user.gm or campaign.owner_of(character.id) == user.person:
        return None
    if action not in FROM_AN_ALLY:
        raise Refusal(
            "{name} is not yours, and nobody can Assess Conviction for another. Try Share Spirit.", name=character.name
        )
    if ally := _able_ally(campaign, character, user):
        return ally
    raise Refusal(
        "To help {name}, you need a character who is in the same scene and in control. Or ask a GM to record the help.",
        name=character.name,
    )


def _able_ally(campaign: Campaign, character: Character, user: Viewer) -> Character | None:
    """Find a character of the user's who is in control and in the same scene, their active one if possible."""
    if user.person is None or character.scene is None:
        return None
    own = campaign.living(campaign.owned_by(user.person))
    able = [ally for ally in own if ally.scene == character.scene and ally.sheet.state == "steady"]
    active = campaign.active_for(user.person)
    return active if active in able else next(iter(able), None)
