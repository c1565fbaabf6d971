"""/privacy: export or delete what is stored about the caller, on all of this process's servers."""

from discord import app_commands

from cogs.common.privacy import cards
from cogs.common.privacy.user_export import write_user_export
from cogs.core.request.attachments import hand_over, upload_size
from cogs.core.request.context import Context
from cogs.core.request.decorators import Cog, command
from cogs.core.ui.i18n import N_, _
from cogs.core.worker import current_queue
from data.backup.deletions import DeletionList
from data.cleanup import erasure
from data.db.database import NotSaved
from data.records.journal import campaigns_involving
from data.records.sweeping import finish_sweeping
from rules.model.campaign import Campaign, CampaignInfo
from rules.refusal import Refusal

INTERRUPTED = N_(
    "The database failed partway through, so **some of your data is still held**. Use /privacy delete again."
)


class Privacy(Cog):
    privacy = app_commands.Group(name="privacy", description="See or delete the data that the bot has about you.")

    @command("Get a file of the data that the bot has about you.", group=privacy)
    async def export(self, ctx: Context) -> None:
        await ctx.responder.acknowledge()  # an upload can take longer than Discord waits for a first answer
        campaigns = await self._campaigns_of(ctx)
        if not campaigns:
            await ctx.send_private(cards.nothing_held(partial=self._partial))
            return
        held = [(campaign, self.services.games.of(campaign.ruleset).renderer) for campaign in campaigns]
        parts = await self.services.worker.run(write_user_export, ctx.store.path, ctx.person, held, upload_size(ctx))
        await hand_over(ctx, parts, "dismay-my-data", "json", cards.export_panel(campaigns, partial=self._partial))

    @command("Delete the data that the bot has about you. Asks first.", group=privacy)
    async def delete(self, ctx: Context) -> None:
        current_queue.set(ctx.person)  # so that a server's full queue cannot refuse it
        campaigns = await self._campaigns_of(ctx)
        if not campaigns:
            await ctx.send_private(cards.nothing_held(partial=self._partial))
            return
        unshared = {c.id for c in campaigns if await erasure.is_alone_in(ctx.store, c, ctx.person)}
        ctx.confirm(cards.delete_question(campaigns, unshared, ctx.person, partial=self._partial), _("Delete my data"))

        async def erase_all() -> None:
            await DeletionList(ctx.store.path).add_person(ctx.person, ctx.now)
            for campaign in campaigns:
                await self._erase(ctx, campaign.info, whole=campaign.id in unshared)

        try:
            await ctx.store.database.making_room(erase_all)
            await finish_sweeping(ctx.store.database)
        except NotSaved:
            raise Refusal(INTERRUPTED) from None
        ctx.saved = True
        confirmations = self.dispatcher.confirmations
        for key in [key for key, pending in confirmations.items() if pending.person == ctx.person]:
            confirmations.pop(key, None)
        await erasure.empty_wal(ctx.store)
        await ctx.send_private(cards.deleted(campaigns, partial=self._partial))
        for guild in {campaign.info.guild for campaign in campaigns if campaign.id in unshared}:
            await self.services.commands.update(guild)

    @property
    def _partial(self) -> bool:
        """Whether other processes run some of the shards, each with a database of its own."""
        client = self.services.client
        return client.shard_ids is not None and len(client.shard_ids) < (client.shard_count or 1)

    async def _campaigns_of(self, ctx: Context) -> list[Campaign]:
        store, campaigns = ctx.store, []
        for guild, campaign in await campaigns_involving(store.database, ctx.person):
            if info := (await store.server(guild)).campaigns.get(campaign):
                campaigns.append(await store.campaign(info))
        return campaigns

    async def _erase(self, ctx: Context, info: CampaignInfo, *, whole: bool) -> None:
        """Delete the caller from one campaign. Play goes on while the worker plans that."""
        store, person = ctx.store, ctx.person
        async with store.lock(("erasing", info.id)):  # two plans at once would each put back what the other deletes
            planned, plan = None, None
            while True:
                async with store.lock(info.id):
                    try:
                        campaign = await store.load(info)
                    except Refusal:  # it was deleted meanwhile
                        return
                    if whole and await erasure.is_alone_in(store, campaign, person):
                        await store.drop(info)
                        return
                    if planned and plan:
                        plan = erasure.update_plan(store.path, planned, campaign, plan)
                    if plan:
                        await erasure.erase(store, campaign, plan, self.services.dice, ctx.now)
                        return
                planned = campaign
                plan = await self.services.worker.run(erasure.plan_erasure, store.path, planned, person)
