"""What players and GMs can do in Unbound. Each function changes an open transaction.

An action that is a single rule needs nothing here: pass the rule to `Transaction.run_rule`.
"""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.actions import calls
from rules.games.unbound import checks
from rules.games.unbound.afflictions import insanity, trauma
from rules.games.unbound.afflictions.treatment import Attempt
from rules.games.unbound.checks import ComposureCheck, UnboundCheck
from rules.games.unbound.sheet import Proposal, Step, Trauma
from rules.games.unbound.tables import BOON_LEVEL, TRACK_NAMES, Emotion, InsanityTrack
from rules.model.campaign import Character, PendingCheck
from rules.model.transaction import Transaction
from rules.refusal import Refusal, Term

Cards = Mapping[int, int | None]
"""The channel of each open proposal's card, by its id. An imported proposal has no card."""


def call_composure(tx: Transaction, characters: Sequence[Character], check: ComposureCheck) -> None:
    """Ask for a Composure check. Whoever suppresses its source passes at once."""
    check = _with_full_name(check, characters).with_defaults()
    for character in characters:
        if checks.is_suppressed(character.blind.sheet if character.blind else character.sheet, check):
            calls.roll_new(tx, character, check)
        else:
            calls.call(tx, [character], check)


def roll_composure(tx: Transaction, character: Character, check: ComposureCheck) -> None:
    """Roll a Composure check. It settles an owed one that agrees with all that was given."""
    check = _with_full_name(check, [character])
    calls.roll(tx, character, check if calls.owed_like(character, check) else check.with_defaults())


def resist_urge(tx: Transaction, character: Character, emotion: Emotion, modifier: int, *, roll_now: bool) -> None:
    if emotion not in character.sheet.felt:
        raise Refusal(
            "They feel no {emotion}, so it has no urge to resist. /sheet shows what they feel.",
            emotion=Term(TRACK_NAMES[emotion]),
        )
    _roll_or_ask(tx, character, checks.UrgeCheck(emotion, modifier=modifier), roll_now=roll_now)


def suppress_fear(tx: Transaction, character: Character, source: str, dc: int, modifier: int, *, by_gm: bool) -> None:
    sheet, settings = character.sheet, tx.campaign.settings
    if (courage := sheet.felt.get("courage", 0)) < BOON_LEVEL:
        raise Refusal(
            "Suppressing a Fear source takes Courage {needed}, and they have {courage}. Face it with /unbound check.",
            needed=BOON_LEVEL,
            courage=courage,
        )
    if sheet.suppressing:
        raise Refusal("They already suppress a Fear source, and can suppress only one in each scene.")
    check = checks.SuppressCheck(dc, source, modifier=modifier, against=("fear",))
    if not by_gm and settings.table_dice == "gms" and checks.roll_for(sheet, settings, check).needed <= 1:
        raise Refusal("That check cannot fail, and in this campaign only a GM decides a result. Ask a GM to roll it.")
    calls.roll(tx, character, check)


def propose_trauma(tx: Transaction, character: Character, proposed: Trauma, cards: Cards) -> None:
    """Offer a Trauma to the character's player. It replaces an unanswered proposal of the same name."""
    if old := trauma.proposal_named(character.sheet, proposed.name):
        decline_trauma(tx, character, old.id, cards, withdrawn=True)
    tx.run_rule(character, trauma.propose, Proposal(tx.number, proposed))


def accept_trauma(tx: Transaction, character: Character, proposal: int, cards: Cards, person: int) -> None:
    if tx.campaign.owner_of(character.id) not in (person, None):
        raise Refusal(
            "Only the player of {name} can accept a Trauma. To withdraw the offer, press **Decline**.",
            name=character.name,
        )
    tx.require_in_play(character)
    step = trauma.accept(character.sheet, tx.campaign.rule_context(character), tx.dice, proposal)
    _record_answer(tx, character, proposal, cards, step)


def decline_trauma(tx: Transaction, character: Character, proposal: int, cards: Cards, *, withdrawn: bool) -> None:
    """Turn a proposal down, or withdraw it. Either is allowed in a pause."""
    context = tx.campaign.rule_context(character)
    step = trauma.decline(character.sheet, context, tx.dice, proposal, withdrawn=withdrawn)
    _record_answer(tx, character, proposal, cards, step)


def remove_trauma(tx: Transaction, character: Character, name: str, cards: Cards) -> None:
    """Remove a Trauma outright, or withdraw the proposal of one."""
    sheet = character.sheet
    name = trauma.find_trauma([*sheet.traumas, *(proposal.trauma for proposal in sheet.proposals)], name).name
    if proposal := trauma.proposal_named(sheet, name):
        decline_trauma(tx, character, proposal.id, cards, withdrawn=True)
    else:
        tx.force_rule(character, trauma.remove, name)


def fire_trigger(tx: Transaction, character: Character, name: str, *, roll_now: bool) -> None:
    """Fire a Trigger, after a check if it is resistible."""
    trigger = trauma.find_trigger(character.sheet, name)
    if trigger.resistible:
        _roll_or_ask(tx, character, checks.TriggerCheck(trigger.name), roll_now=roll_now)
    else:
        tx.run_rule(character, trauma.fire, trigger.name)


def add_insanity_point(tx: Transaction, character: Character, track: InsanityTrack, to: int) -> None:
    """Add one point, unless the track is no longer one short of `to`."""
    if character.sheet.public.insanity(track).points != to - 1:
        raise Refusal("That card is outdated: their Insanity has changed since. Use /unbound insanity set.")
    tx.run_rule(character, insanity.set_track, track, None, gain=1)


def check_insanity(
    tx: Transaction, character: Character, track: InsanityTrack, modifier: int, *, by_gm: bool, roll_now: bool
) -> None:
    """Check against Emotional or Personality Insanity."""
    insanity.require_active(character.sheet, track)
    check = checks.ManiaCheck() if track == "emotional" else checks.personality_check_for(character.sheet)
    if isinstance(check, checks.ReturnCheck) and not (by_gm or calls.owed_like(character, check)):
        raise Refusal("They get one check a day to regain control, after /rest. A GM can allow another.")
    _roll_or_ask(tx, character, replace(check, modifier=modifier), roll_now=roll_now)


def check_psychosis(tx: Transaction, character: Character, modifier: int, delusion: str) -> None:
    tx.run_rule(character, insanity.psychosis_check, modifier, delusion)
    _mark_changed(tx, character)


def treat_insanity(tx: Transaction, character: Character, track: InsanityTrack, attempt: Attempt) -> None:
    if track == "psychosis" and not attempt.by_gm and (attempt.sways_result or attempt.own_dice):
        raise Refusal(
            "Only a GM knows how Psychosis responds, so only a GM gives `bonus`, `rolled` or `result` for it."
        )
    tx.run_rule(character, insanity.treat, track, attempt)
    _mark_changed(tx, character)


def end_episode(tx: Transaction, character: Character, track: InsanityTrack) -> None:
    tx.force_rule(character, insanity.end_episode, track)
    _mark_changed(tx, character)


def _roll_or_ask(tx: Transaction, character: Character, check: UnboundCheck, *, roll_now: bool) -> None:
    """Roll a check, or ask the player for it."""
    if roll_now or tx.secret:
        calls.roll(tx, character, check)
    else:
        calls.call(tx, [character], check)


def _with_full_name(check: ComposureCheck, characters: Sequence[Character]) -> ComposureCheck:
    """Complete the name of the Trauma that a check relates to, from those that these characters have."""
    if not check.trauma:
        return check
    traumas = (each for character in characters for each in character.sheet.traumas)
    return replace(check, trauma=trauma.find_trauma(traumas, check.trauma).name)


def _record_answer(tx: Transaction, character: Character, proposal: int, cards: Cards, step: Step) -> None:
    """Keep an answer to a proposal, with its events on the proposal's card."""
    for event in step.events:
        tx.record(event, character, PendingCheck(None, proposal, cards[proposal]) if proposal in cards else None)
    tx.apply_step(character, Step(step.sheet))


def _mark_changed(tx: Transaction, character: Character) -> None:
    """Save the character even if nothing changed, or an undo that reached past this entry would show that."""
    tx.put(tx.current(character))
