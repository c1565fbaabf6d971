"""How a Trauma is gained: the GM proposes it, and the player accepts or declines."""

from msgspec.structs import replace

from rules import limits
from rules.dice.base import Dice
from rules.games.unbound import emotions, events
from rules.games.unbound.checks import terms_of
from rules.games.unbound.sheet import MAX_PROPOSALS, TRAUMA_EXISTS, Proposal, RuleContext, Sheet, Step, Trauma
from rules.parsing.names import named, normalize
from rules.refusal import Refusal


def proposal_named(sheet: Sheet, name: str) -> Proposal | None:
    return next((p for p in sheet.proposals if normalize(p.trauma.name) == normalize(name)), None)


def can_accept(sheet: Sheet) -> bool:
    return len(sheet.traumas) < limits.TRAITS


def propose(sheet: Sheet, context: RuleContext, dice: Dice, proposal: Proposal) -> Step:
    trauma = proposal.trauma
    if "," in trauma.name:
        raise Refusal("A Trauma's name can't have a comma in it. Please choose another name.")
    _require_room(sheet, trauma)
    others = [other for other in sheet.proposals if other.id != proposal.id]
    if len(others) >= MAX_PROPOSALS:
        raise Refusal(
            "A character can have {limit} unanswered Trauma offers at most. Withdraw one with /unbound trauma remove.",
            limit=MAX_PROPOSALS,
        )
    proposed = events.TraumaProposed(proposal.id, trauma, terms_of(trauma.treatment, context.settings))
    return Step(replace(sheet, proposals=(*others, proposal), offer_open=False), (proposed,))


def accept(sheet: Sheet, context: RuleContext, dice: Dice, proposal_id: int) -> Step:
    trauma, answered = _take(sheet, proposal_id)
    _require_room(sheet, trauma)
    trauma = replace(trauma, parts=tuple(part for part in trauma.parts if named(sheet.traumas, part)))
    after = replace(answered, traumas=(*sheet.traumas, trauma))
    accepted = events.TraumaAccepted(trauma.name, len(after.traumas), sheet.stats.breaking_point)
    return Step(sheet, (accepted,)).then(emotions.apply_holds(sheet, after))


def decline(sheet: Sheet, context: RuleContext, dice: Dice, proposal_id: int, *, withdrawn: bool) -> Step:
    trauma, answered = _take(sheet, proposal_id)
    return Step(answered, (events.TraumaDeclined(trauma.name, withdrawn),))


def dismiss_offer(sheet: Sheet, context: RuleContext, dice: Dice) -> Step:
    """Close what a failed Mind Save or an extreme Trigger offered the GM, with neither Trauma nor Insanity."""
    if not sheet.offer_open:
        raise Refusal("That choice has already been made.")
    return Step(replace(sheet, offer_open=False), (events.OfferDismissed(),))


def _take(sheet: Sheet, proposal_id: int) -> tuple[Trauma, Sheet]:
    """Return a proposal's Trauma, and the sheet without the proposal."""
    for proposal in sheet.proposals:
        if proposal.id == proposal_id:
            return proposal.trauma, replace(sheet, proposals=tuple(p for p in sheet.proposals if p is not proposal))
    raise Refusal("That card is outdated: the offer has been answered or withdrawn.")


def _require_room(sheet: Sheet, trauma: Trauma) -> None:
    if named(sheet.traumas, trauma.name):
        raise Refusal(TRAUMA_EXISTS, name=trauma.name)
    if not can_accept(sheet):
        raise Refusal(
            "A character's Traumas are limited to {limit}. /unbound trauma remove makes room.", limit=limits.TRAITS
        )
