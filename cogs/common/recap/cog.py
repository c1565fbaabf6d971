"""/recap, and the button that posts it."""

from discord import app_commands

from cogs.common.recap.card import draw_recap
from cogs.common.recap.dates import parse_since
from cogs.core.request.context import CampaignContext, Context
from cogs.core.request.decorators import Cog, command, control
from cogs.core.request.menus import MenuEntry, Place
from cogs.core.request.options import option
from cogs.core.ui.card import Button, Card, control_id, text_card
from cogs.core.ui.i18n import _, format_number, in_language_of
from rules.model.events import RecapPosted
from rules.model.journal import Entry
from rules.refusal import Refusal

MOST_ENTRIES = 5000
"""How far back a recap reads. A long evening has a few hundred entries."""


class Recap(Cog):
    @command(
        "GM: sum up what happened since the last recap, with a chart. You see it before it is posted.",
        menus=[MenuEntry(Place.SESSION, "Recap the evening")],
    )
    async def recap(
        self,
        ctx: Context,
        since: app_commands.Range[str, 1, 50] | None = option(
            "From when: 3 March, friday, 5 hours ago, or start. Leave empty to go on from the last recap."
        ),
    ) -> None:
        campaign_ctx = await ctx.campaign(gm=True)
        campaign, journal = campaign_ctx.campaign, ctx.store.journal
        if since is None:
            after = await _last_recap(campaign_ctx, _oldest(campaign_ctx))
        else:
            time = parse_since(since, ctx.interaction.created_at)
            after = await journal.last_before(campaign, int(time.timestamp()), _oldest(campaign_ctx))
        card = await _draw(ctx, campaign_ctx, after)
        card.panels[0].footer = _("Only you can see this preview. It has no secrets in it, so it is safe to post here.")
        card.controls = [Button(_("Post the recap"), control_id("recap", campaign.id, after, campaign.entries), True)]
        await ctx.send_private(card)

    @control("recap", "Post the recap")
    async def post(self, ctx: Context, after: int, previewed_at: int) -> None:
        """Draw the recap anew, as something in it may have been undone since the preview."""
        campaign_ctx = await ctx.campaign(gm=True)
        if await _last_recap(campaign_ctx, max(previewed_at, _oldest(campaign_ctx))):
            raise Refusal("Another recap has been posted here since that preview. Use /recap to make a new one.")
        card = await _draw(ctx, campaign_ctx, after)
        async with ctx.transaction(gm=True) as action:
            if action.tx.before.entries != campaign_ctx.campaign.entries:
                raise Refusal("Something happened just now, so the recap was not posted. Press the button again.")
            action.publish.private = True
            action.tx.record(RecapPosted())
        await self.services.cards.send_note(ctx.responder, action.campaign, card)
        await ctx.responder.update(text_card(_("Posted. Use /undo to remove it.")))


def _oldest(campaign_ctx: CampaignContext) -> int:
    return max(0, campaign_ctx.campaign.entries - MOST_ENTRIES)


async def _last_recap(campaign_ctx: CampaignContext, after: int) -> int:
    """Return the number of the entry that posted this channel's last recap, or 0."""
    ctx = campaign_ctx.ctx
    entry = await ctx.store.journal.latest_with(campaign_ctx.campaign, RecapPosted, ctx.channel, after)
    return entry.number if entry else 0


async def _draw(ctx: Context, campaign_ctx: CampaignContext, after: int) -> Card:
    """Draw what everyone in this channel may know of the entries after a given one."""
    await ctx.responder.acknowledge()
    campaign, journal, oldest = campaign_ctx.campaign, ctx.store.journal, _oldest(campaign_ctx)
    after = max(after, oldest)
    channels = set(filter(campaign_ctx.is_visible_here, await journal.channels(campaign, after)))
    last = await journal.entry(campaign, after)
    with in_language_of(campaign):
        period = _period(last, is_limit=after == oldest)
        arguments = (ctx.store.path, campaign, campaign_ctx.renderer, after, channels, period)
        card = await ctx.services.worker.run(draw_recap, *arguments)
    if card is None:
        raise Refusal("There is nothing to recap here for that time. Set `since` to an earlier date, or to `start`.")
    return card


def _period(last: Entry | None, *, is_limit: bool) -> str:
    """Say what time a recap covers, given the last entry before it."""
    if last is None:
        return _("Since the campaign began.")
    if any(isinstance(fact.event, RecapPosted) for fact in last.facts):
        return _("Since the last recap, of <t:{time}:f>.", time=last.at)
    if is_limit:
        return _("The last {count} actions, since <t:{time}:f>.", count=format_number(MOST_ENTRIES), time=last.at)
    return _("Everything since <t:{time}:f>.", time=last.at)
