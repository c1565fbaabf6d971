"""/privacy: a copy of all that is held on the caller, or an end to it. Both reach every server, from anywhere."""

from contextlib import suppress

from discord import app_commands

from cogs.common.privacy.user_export import write_user_export
from cogs.core.request.attachments import hand_over, upload_size
from cogs.core.request.context import Context
from cogs.core.request.decorators import Cog, command
from cogs.core.ui.card import Panel, text_card
from cogs.core.ui.markdown import bold, counted
from data.backup.deletions import DeletionList
from data.cleanup import erasure
from data.db.database import NotSaved
from data.records.history import campaigns_involving
from data.records.sweeping import finish_sweeping
from rules.model.campaign import Campaign, CampaignInfo
from rules.model.transaction import Transaction
from rules.parsing.names import listed
from rules.refusal import Refusal

NOTHING_HELD = "The bot holds nothing on you."
WHAT_REMAINS = (
    "Messages already posted in Discord stay there, as do files that people have exported. "
    "The bot's own backups normally keep older data for 30 days at most."
)
SOME_SERVERS = "This bot runs in several parts, and this reached only one. Use the command in each server you play in."


class Privacy(Cog):
    privacy = app_commands.Group(name="privacy", description="See or delete what the bot holds on you.")

    @command("Get a file of all that the bot holds on you, on every server.", group=privacy)
    async def export(self, ctx: Context) -> None:
        held = [
            (campaign, self.services.games[campaign.ruleset.key].renderer) for campaign in await self._involving(ctx)
        ]
        if not held:
            await ctx.send_private(text_card(NOTHING_HELD, *self._reach()))
            return
        parts = await self.services.worker.run(write_user_export, ctx.store.path, ctx.person, held, upload_size(ctx))
        text = (
            f"Your characters, your actions and what was done to your characters, in {counted(len(held), 'campaign')}. "
            "What the game keeps from you, such as other people's secret rolls, is left out. "
            "/privacy delete removes it all."
        )
        await hand_over(ctx, parts, "dismay-my-data", "json", Panel([text, *self._reach()], "What is held on you"))

    @command("Delete all that the bot holds on you, on every server. Asks first.", group=privacy)
    async def delete(self, ctx: Context) -> None:
        campaigns = await self._involving(ctx)
        if not campaigns:
            await ctx.send_private(text_card(NOTHING_HELD, *self._reach()))
            return
        alone = {c.id for c in campaigns if await erasure.is_alone_in(ctx.store, c, ctx.person)}
        ctx.confirm(_question(campaigns, alone, ctx.person), "Delete my data")
        try:
            await DeletionList(ctx.store.path).add_person(ctx.person, int(ctx.interaction.created_at.timestamp()))
            for campaign in campaigns:
                with suppress(Refusal):  # it was deleted meanwhile
                    await self._erase(ctx, campaign.info, whole=campaign.id in alone)
            await finish_sweeping(ctx.store.database)
        except NotSaved:
            raise Refusal(
                "The database failed part of the way, so **some of your data is still held**. "
                "Use /privacy delete again to finish."
            ) from None
        ctx.saved = True
        for question in [
            asked for asked, pending in self.dispatcher.confirmations.items() if pending.person == ctx.person
        ]:
            self.dispatcher.confirmations.pop(question, None)
        await erasure.empty_the_log(ctx.store)
        await ctx.send_private(text_card(WHAT_REMAINS, *self._reach(), title="Your data has been deleted"))

    async def _involving(self, ctx: Context) -> list[Campaign]:
        store, campaigns = ctx.store, []
        for guild, campaign in await self.services.worker.run(campaigns_involving, store.path, ctx.person):
            if info := (await store.server(guild)).campaigns.get(campaign):
                campaigns.append(await store.campaign(info))
        return campaigns

    async def _erase(self, ctx: Context, info: CampaignInfo, *, whole: bool) -> None:
        store, person = ctx.store, ctx.person
        async with store.lock(info.id):
            tx = Transaction(await store.load(info), self.services.dice)
            if whole and await erasure.is_alone_in(store, tx.before, person):
                await store.drop(info)
                return
            rows = await self.services.worker.run(erasure.journal_without, store.path, tx.before, person)
            await erasure.erase(store, tx, person, rows, int(ctx.interaction.created_at.timestamp()))

    def _reach(self) -> list[str]:
        client = self.services.client
        return [SOME_SERVERS] if client.shard_ids and len(client.shard_ids) < (client.shard_count or 1) else []


def _question(campaigns: list[Campaign], alone: set[int], person: int) -> str:
    lines = ["Delete all that is held on you, the log included? **No undo brings it back.**"]
    for campaign in campaigns:
        info, names = campaign.info, [bold(character.name) for character in campaign.owned_by(person)]
        goes = [*names[:10], *([f"{len(names) - 10} more"] if names[10:] else []), "your part in the log"]
        line = "the whole campaign, since nobody else has played in it" if campaign.id in alone else listed(goes)
        if campaign.id not in alone and info.gms == {person} and not info.gm_roles:
            line += ". It is left with no GM, until someone with Manage Server uses /campaign gm"
        lines.append(f"- In {bold(info.name)}: {line}.")
    lines += ["", "To keep a character in play, first hand them on with /character give. /privacy export makes a copy."]
    return "\n".join(lines)
