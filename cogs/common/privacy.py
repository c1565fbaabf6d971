"""/privacy: a copy of all that is held on the caller, or an end to it. Both reach every server, from anywhere."""

from contextlib import suppress

from discord import app_commands

from cogs.common.attachments import hand_over, upload_size
from cogs.common.dossier import write_dossier
from cogs.kit.card import Panel, note
from cogs.kit.commands import Cog, command
from cogs.kit.text import bold, counted
from cogs.kit.visit import Visit
from data import erasure
from data.database import NotSaved
from data.history import campaigns_involving
from data.sweeping import finish_sweeping
from rules.campaign import Campaign, Charter
from rules.names import listed
from rules.refusal import Refusal
from rules.table import Table

NOTHING_HELD = "The bot holds nothing on you."
WHAT_REMAINS = (
    "Messages already posted in Discord stay there, as do files that people have exported. "
    "The bot's own backups normally keep older data for 30 days at most."
)
SOME_SERVERS = "This bot runs in several parts, and this reached only one. Use the command in each server you play in."


class Privacy(Cog):
    privacy = app_commands.Group(name="privacy", description="See or delete what the bot holds on you.")

    @command("Get a file of all that the bot holds on you, on every server.", group=privacy)
    async def export(self, visit: Visit) -> None:
        held = [(campaign, self.road.games[campaign.ruleset.key].voice) for campaign in await self._involving(visit)]
        if not held:
            await visit.show(note(NOTHING_HELD, *self._reach()))
            return
        parts = await self.road.worker.run(write_dossier, visit.store.path, visit.person, held, upload_size(visit))
        text = (
            f"Your characters, your actions and what was done to your characters, in {counted(len(held), 'campaign')}. "
            "What the game keeps from you, such as other people's secret rolls, is left out. "
            "/privacy delete removes it all."
        )
        await hand_over(visit, parts, "dismay-my-data", "json", Panel([text, *self._reach()], "What is held on you"))

    @command("Delete all that the bot holds on you, on every server. Asks first.", group=privacy)
    async def delete(self, visit: Visit) -> None:
        campaigns = await self._involving(visit)
        if not campaigns:
            await visit.show(note(NOTHING_HELD, *self._reach()))
            return
        alone = {c.id for c in campaigns if await erasure.is_alone_in(visit.store, c, visit.person)}
        visit.confirm(_question(campaigns, alone, visit.person), "Delete my data")
        try:
            for campaign in campaigns:
                with suppress(Refusal):  # it was deleted meanwhile
                    await self._erase(visit, campaign.charter, whole=campaign.id in alone)
            await finish_sweeping(visit.store.database)
        except NotSaved:
            raise Refusal(
                "The database failed part of the way, so **some of your data is still held**. "
                "Use /privacy delete again to finish."
            ) from None
        visit.saved = True
        for question in [asked for asked, pending in self.road.questions.items() if pending.person == visit.person]:
            self.road.questions.pop(question, None)
        await erasure.empty_the_log(visit.store)
        await visit.show(note(WHAT_REMAINS, *self._reach(), title="Your data has been deleted"))

    async def _involving(self, visit: Visit) -> list[Campaign]:
        store, campaigns = visit.store, []
        for guild, campaign in await self.road.worker.run(campaigns_involving, store.path, visit.person):
            if charter := (await store.server(guild)).charters.get(campaign):
                campaigns.append(await store.campaign(charter))
        return campaigns

    async def _erase(self, visit: Visit, charter: Charter, *, whole: bool) -> None:
        store, person = visit.store, visit.person
        async with store.lock(charter.id):
            table = Table(await store.load(charter), self.road.dice)
            if whole and await erasure.is_alone_in(store, table.before, person):
                await store.drop(charter)
                return
            rows = await self.road.worker.run(erasure.journal_without, store.path, table.before, person)
            await erasure.erase(store, table, person, rows, int(visit.interaction.created_at.timestamp()))
        self.road.boards.touch(table.campaign)
        for call in {owed.call for character in table.before.owned_by(person) for owed in character.owed}:
            await self.road.cards.redraw(charter, call, news=False)

    def _reach(self) -> list[str]:
        client = self.road.client
        return [SOME_SERVERS] if client.shard_ids and len(client.shard_ids) < (client.shard_count or 1) else []


def _question(campaigns: list[Campaign], alone: set[int], person: int) -> str:
    lines = ["Delete all that is held on you, the log included? **No undo brings it back.**"]
    for campaign in campaigns:
        charter, names = campaign.charter, [bold(character.name) for character in campaign.owned_by(person)]
        goes = [*names[:10], *([f"{len(names) - 10} more"] if names[10:] else []), "your part in the log"]
        line = "the whole campaign, since nobody else has played in it" if campaign.id in alone else listed(goes)
        if campaign.id not in alone and charter.gms == {person} and not charter.gm_roles:
            line += ". It is left with no GM, until someone with Manage Server uses /campaign gm"
        lines.append(f"- In {bold(charter.name)}: {line}.")
    lines += ["", "To keep a character in play, first hand them on with /character give. /privacy export makes a copy."]
    return "\n".join(lines)
