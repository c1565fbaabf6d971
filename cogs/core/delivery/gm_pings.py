"""The one ping that tells a GM, who may not be watching, that it is their move."""

from msgspec.structs import replace

from cogs.core.ui.card import Card, text_card
from cogs.core.ui.i18n import _, in_language_of
from cogs.core.ui.renderer import Renderer
from data.records.journal import Journal
from data.store import Store
from rules.model.campaign import Campaign
from rules.model.journal import Entry
from rules.model.transaction import Transaction

LIVE_SECONDS = 10 * 60
"""A table at which things happen within this time is live, and its GM needs no ping."""


async def gm_ping(store: Store, tx: Transaction, entry: Entry, renderer: Renderer) -> tuple[Card, int | None] | None:
    """Return a ping if a player's action finished a slow call, or left a decision to a GM who is not there.

    It comes with the channel of the call's card, if there is one.
    """
    campaign, call = tx.campaign, await _finished_slow_call(store.journal, tx, entry)
    decision = any(_gm_decisions(campaign, renderer, i) - _gm_decisions(tx.before, renderer, i) for i in tx.changed)
    if not (call or decision) or not (gms := gms_to_ping(campaign, call)):
        return None
    if not call and await store.journal.acted_since(campaign, gms, entry.at - LIVE_SECONDS):
        return None
    lines = []
    with in_language_of(campaign):
        if call:
            link = await store.cards.link(campaign, call.number)
            lines.append(_("**Your move.** All the rolls on {card} are in.", card=link))
        if decision:
            lines.append(_("You have a decision to make in /gm."))
    posted = await store.cards.get(campaign.id, call.number) if call else None
    return replace(text_card(*lines), pings=gms), posted.channel if posted else None


async def first_call(journal: Journal, campaign: Campaign, call: int) -> Entry | None:
    """Return the entry of a call or, if a player's roll on an earlier call asked for it, of the call that began it."""
    entry = await journal.entry(campaign, call)
    while entry and entry.earlier_calls and not _is_by_gm(campaign, entry):
        entry = await journal.entry(campaign, min(entry.earlier_calls))
    return entry


def gms_to_ping(campaign: Campaign, call: Entry | None) -> list[int]:
    """Return the GM who made a call, or else all who are GMs by name."""
    return [call.actor] if call and call.actor and _is_by_gm(campaign, call) else sorted(campaign.info.gms)


async def _finished_slow_call(journal: Journal, tx: Transaction, entry: Entry) -> Entry | None:
    """Return the slow call that this action finished, along with all the rolls that followed from it."""
    closed = [call for call in sorted(entry.earlier_calls) if not tx.campaign.owing(call)]
    for number in closed:
        call = await first_call(journal, tx.campaign, number) if tx.before.owing(number) else None
        if call and entry.at - call.at > LIVE_SECONDS:
            still_open = tx.campaign.open_calls().items()
            if not any(other >= call.number and channel == call.channel for other, channel in still_open):
                return call
    return None


def _is_by_gm(campaign: Campaign, entry: Entry) -> bool:
    """Whether a GM made an entry. The journal holds no roles, so a GM by role is known by using others' characters."""
    owners = (campaign.owner_of(fact.character) for fact in entry.facts if fact.character)
    by_role = bool(campaign.info.gm_roles and entry.actor) and any(owner != entry.actor for owner in owners)
    return by_role or entry.actor in campaign.info.gms


def _gm_decisions(campaign: Campaign, renderer: Renderer, entity: int) -> set[str]:
    character = campaign.characters.get(entity)
    if character is None or character.blind:  # the ping is public, and would tell how a blind roll went
        return set()
    return {d.text for d in renderer.decisions(campaign, character) if d.for_gm}
