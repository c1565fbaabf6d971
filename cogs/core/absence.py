"""Finding the characters whom the bot's rolls could lose while their player is not there."""

from collections.abc import Iterable

from data.store import Store
from rules.actions import calls
from rules.model.campaign import PARTY, Campaign, Character


async def at_risk(
    store: Store,
    campaign: Campaign,
    characters: Iterable[Character],
    *,
    call: int | None = None,
    actor: int | None = None,
) -> list[Character]:
    """Return those whom their owed checks could lose, and whose player has done nothing in this scene.

    With `call`, only that call's checks count. The `actor` is acting right now.
    """
    present = {None, actor, *campaign.info.gms}
    owing = [c for c in characters if c.owed and campaign.owner_of(c.id) not in present]
    acted = await store.journal.last_played(campaign) if owing else {}
    return [
        character
        for character in owing
        if acted.get(campaign.owner_of(character.id) or 0, 0) <= campaign.scenes[character.scene or PARTY].first_entry
        and calls.could_lose(campaign, character, call)
    ]
