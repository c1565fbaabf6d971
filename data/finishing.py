"""The one way in which an action is finished and saved, whoever took it: a user, a deadline or the bot's upkeep."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from data.records.cards import PostedCard, own_card
from data.store import Store
from rules.actions import calls, deadlines, party
from rules.model.campaign import PARTY, Campaign, Character
from rules.model.journal import Entry
from rules.model.transaction import Transaction


async def finish_action(
    store: Store,
    tx: Transaction,
    action: str,
    *,
    at: int,
    interaction: int | None = None,
    actor: int | None = None,
    reason: str | None = None,
    snapshots: bool = True,
    post: bool = False,
    review: Callable[[Entry], None] | None = None,
) -> tuple[Entry, PostedCard | None]:
    """Do what follows from any action, and save it as a journal entry. The caller holds the campaign's lock.

    `review` sees the entry last, and may refuse it. Without `snapshots`, nothing is kept of the state before it.
    With `post`, the caller is going to post its public card, whose row is returned with the entry if it has one.
    """
    if automatic := calls.rolled_automatically(tx):
        spared = await at_risk(store, tx.campaign, automatic, call=tx.call, actor=actor, public=True)
        for character in automatic:
            if character not in spared:
                calls.roll_call(tx, character, tx.call)
    calls.roll_unannounced(tx)
    party.release_away(tx)
    party.close_empty_groups(tx)
    deadlines.update(tx, at)
    entry = tx.entry(action, at=at, interaction=interaction, actor=actor, reason=reason)
    if not snapshots:
        entry = replace(entry, snapshots=(), undoable=False)
    if review:
        review(entry)
    card = own_card(tx.campaign, entry) if post else None
    await store.save(tx, entry, card)
    if tx.campaign.deadlines is not tx.before.deadlines:
        store.on_deadlines_changed()
    return entry, card


async def at_risk(
    store: Store,
    campaign: Campaign,
    characters: Iterable[Character],
    *,
    call: int | None = None,
    actor: int | None = None,
    public: bool = False,
) -> list[Character]:
    """Return those whom their owed checks could lose, and whose player has done nothing in this scene.

    With `call`, only that call's checks count. The `actor` is acting right now. An answer that will be `public`
    includes everyone absent whose blind roll is hidden, since their true risk would tell how that went.
    """
    present = {None, actor, *campaign.info.gms}
    owing = [c for c in characters if c.owed and campaign.owner_of(c.id) not in present]
    acted = await store.journal.last_played(campaign) if owing else {}
    return [
        character
        for character in owing
        if acted.get(campaign.owner_of(character.id) or 0, 0) <= campaign.scenes[character.scene or PARTY].first_entry
        and ((public and character.blind) or calls.could_lose(campaign, character, call))
    ]
