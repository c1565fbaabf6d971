"""Finding who owes on a call, with a refusal where a card is outdated."""

from collections.abc import Iterable

from cogs.core.request.context import ActionContext, CampaignContext
from rules.actions import calls
from rules.model.campaign import Character
from rules.model.journal import Entry
from rules.refusal import Refusal


def all_owing(campaign_ctx: CampaignContext, call: int) -> list[Character]:
    if waiting := campaign_ctx.campaign.owing(call):
        return waiting
    raise Refusal("That card is outdated: nobody has to roll on it any more.")


def own_owing(campaign_ctx: CampaignContext, call: int) -> list[Character]:
    if own := [
        c for c in all_owing(campaign_ctx, call) if campaign_ctx.campaign.owner_of(c.id) == campaign_ctx.ctx.person
    ]:
        return own
    if campaign_ctx.gm:
        raise Refusal(
            "None of your own characters has to roll here. To roll for the players, press **Roll for the rest**."
        )
    raise Refusal("You have nothing to roll on this card.")


def open_calls(campaign_ctx: CampaignContext) -> dict[int, int | None]:
    """This channel's open calls, each with its channel. If it has none, those that its scene owes elsewhere."""
    campaign = campaign_ctx.campaign
    here = [
        o for character in campaign.characters.values() for o in character.owed if o.channel == campaign_ctx.ctx.channel
    ]
    if owed := here or [o for character in campaign.members(campaign_ctx.nearest_scene.id) for o in character.owed]:
        return {pending.call: pending.channel for pending in owed}
    raise Refusal("No call is open in this channel. /party show lists who still has to roll.")


def excuse_from(action: ActionContext, characters: Iterable[Character], numbers: set[int]) -> None:
    for character in characters:
        calls.drop(action.tx, character, lambda owed: owed.call in numbers, excused=True)


def still_owing(campaign_ctx: CampaignContext, call: int, character_id: int) -> Character:
    character = campaign_ctx.clicked(character_id)
    if not any(owed.call == call for owed in character.owed):
        raise Refusal("{name} has no roll left on that card, so nothing was rolled.", name=character.name)
    return character


async def card_entries(campaign_ctx: CampaignContext, call: int) -> list[Entry]:
    if entries := await campaign_ctx.ctx.store.journal.call(campaign_ctx.campaign, call):
        return entries
    raise Refusal("That card is outdated. /help shows what you can do now.")
