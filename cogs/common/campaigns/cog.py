"""/campaign: making one, and saying where it is played, by whom and how."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.campaigns import transfer
from cogs.core.request import autocomplete
from cogs.core.request.base_context import require_person
from cogs.core.request.campaign_context import CampaignContext
from cogs.core.request.context import Context
from cogs.core.request.decorators import Cog, command
from cogs.core.request.dispatcher import Dispatcher
from cogs.core.request.options import Name
from cogs.core.ui.card import Card, text_card
from cogs.core.ui.markdown import bold, counted, escape
from rules.actions import campaigns, party
from rules.model.campaign import CampaignInfo
from rules.model.transaction import Transaction
from rules.parsing.fields import fields_of, shown
from rules.parsing.names import find, listed
from rules.refusal import Refusal

BY_NAME = {"name": "Which campaign. This channel's, if left out."}


async def setting_values(ctx: Context, typed: str) -> list[autocomplete.Suggestion]:
    fields = fields_of((await ctx.campaign()).campaign.ruleset.settings)
    field = find(fields, str(autocomplete.remove_hint(ctx.interaction.namespace.setting or "")), "setting")
    return autocomplete.matching([*(field.choices or [shown(field.default)]), "default"], typed)


def setting_names(campaign_ctx: CampaignContext) -> list[autocomplete.Suggestion]:
    return [autocomplete.with_hint(f.name, f.meaning) for f in fields_of(campaign_ctx.campaign.ruleset.settings)]


class Campaigns(Cog):
    campaign = app_commands.Group(name="campaign", description="Start a campaign, and set it up.")

    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        games = [app_commands.Choice(name=game.ruleset.title, value=key) for key, game in self.services.games.items()]
        app_commands.choices(ruleset=games)(self.create)

    @command(
        "Start a campaign in this channel, with you as its GM.",
        group=campaign,
        describe={"name": "What the campaign is called.", "ruleset": "Which game it plays."},
    )
    async def create(self, ctx: Context, name: Name, ruleset: str) -> None:
        async with ctx.create_campaign(self.services.games[ruleset].ruleset, name):
            pass

    @command("List the campaigns that you run, play in or can see.", group=campaign, name="list")
    async def list_(self, ctx: Context) -> None:
        known = sorted(await ctx.visible_campaigns(), key=lambda info: info.name)
        lines = [self._listing(info) for info in known] or ["None yet. Start one with /campaign create."]
        await ctx.send_private(text_card(*lines, title="Campaigns"))

    @command(
        "GM: play one of your campaigns in this channel too.",
        group=campaign,
        autocomplete={"name": autocomplete.campaigns},
        describe={"name": "Which campaign."},
    )
    async def use(self, ctx: Context, name: str) -> None:
        async with ctx.transaction(gm=True, info=await ctx.find_campaign(name)) as action:
            await ctx.require_free_channel()
            campaigns.add_channel(action.tx)

    @command("GM: stop playing the campaign in this channel. Nothing is deleted.", group=campaign)
    async def release(self, ctx: Context) -> None:
        async with ctx.transaction() as action:
            _require_steward(action)
            if ctx.channel not in action.campaign.info.channels:
                raise Refusal("This thread only inherits its campaign. Use /campaign release in its channel.")
            campaigns.drop_channel(action.tx, ctx.channel)
        board, guild = action.campaign.board, ctx.interaction.guild
        thread = guild.get_thread(board.channel) if guild and board else None
        if board and ctx.channel in (board.channel, thread and thread.parent_id):
            await self.services.cards.remove_board(action.campaign.info, board)

    @command(
        "GM: add or remove a GM, who can be a person or a role.",
        group=campaign,
        autocomplete={"name": autocomplete.campaigns},
        describe={"action_": "Add or remove.", "person": "The person.", "role": "Or a role.", **BY_NAME},
    )
    async def gm(
        self,
        ctx: Context,
        action_: Literal["add", "remove"],
        person: discord.User | None = None,
        role: discord.Role | None = None,
        name: str | None = None,
    ) -> None:
        async with ctx.transaction(info=await ctx.find_campaign(name)) as action:
            _require_steward(action)
            holder = person or role
            if holder is None or (person and role):
                raise Refusal("Give either a `person` or a `role`.")
            if person:
                require_person(person)
            campaigns.set_gm(action.tx, holder.id, role=role is not None, add=action_ == "add")

    @command(
        "Show the campaign's settings. A GM can change one.",
        group=campaign,
        autocomplete={"setting": autocomplete.from_campaign(setting_names), "value": setting_values},
        describe={"setting": "The setting to change.", "value": "Its new value, or: default"},
    )
    async def settings(self, ctx: Context, setting: str | None = None, value: str | None = None) -> None:
        if value is None:
            await ctx.send_private(_settings_card(await ctx.campaign()))
            return
        async with ctx.transaction(gm=True) as action:
            if setting is None:
                raise Refusal("Say which `setting` gets that value. /campaign settings lists them.")
            campaigns.change_setting(action.tx, setting, value)

    @command("GM: rename this channel's campaign.", group=campaign, describe={"name": "Its new name."})
    async def rename(self, ctx: Context, name: Name) -> None:
        async with ctx.store.lock(("founding", ctx.guild)), ctx.transaction(gm=True) as action:
            campaigns.rename(action.tx, (await ctx.server()).campaigns.values(), name)

    @command(
        "GM: delete a campaign for good, with its characters and its log. Asks first.",
        group=campaign,
        autocomplete={"name": autocomplete.campaigns},
        describe=BY_NAME,
    )
    async def delete(self, ctx: Context, name: str | None = None) -> None:
        campaign_ctx = await ctx.campaign(info=await ctx.find_campaign(name))
        _require_steward(campaign_ctx)
        info = campaign_ctx.campaign.info
        ctx.confirm(
            f"Delete {bold(info.name)}, with {counted(len(campaign_ctx.campaign.characters), 'character')} and its "
            "whole log? **No undo brings it back.** A GM can keep a copy first with /campaign export.",
            "Delete it",
        )
        await ctx.store.delete(info)
        ctx.saved = True
        await ctx.responder.send(text_card(f"<@{ctx.person}> deleted the campaign {bold(info.name)}."), private=False)
        await self.services.commands.update(info.guild)

    @command(
        "GM: get the campaign as a file, for your eyes only.",
        group=campaign,
        choices={"format_": transfer.FORMATS},
        describe={"format_": "What to export. JSON, if left out."},
    )
    async def export(self, ctx: Context, format_: str = "json") -> None:
        await transfer.export(ctx, format_)

    @command(
        "Start a campaign in this channel from an exported file, with you as its GM.",
        group=campaign,
        name="import",
        describe={"file": "The JSON file from /campaign export.", "name": "What to call it. As before, if left out."},
    )
    async def import_campaign(self, ctx: Context, file: discord.Attachment, name: Name | None = None) -> None:
        await transfer.import_campaign(ctx, file, name)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._forget(channel.guild.id, channel.id, None)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._forget(thread.guild_id, thread.thread_id, thread.parent_id)

    async def _forget(self, guild: int, channel: int, parent: int | None) -> None:
        """A deleted channel strands no character: whoever played there returns to the party."""
        store = self.services.store
        if info := (await store.server(guild)).playing_in(channel, parent):
            async with store.lock(info.id):
                tx = Transaction(await store.load(info), self.services.dice, channel)
                if channel in info.channels or party.groups_under(tx.campaign, channel):
                    campaigns.drop_channel(tx, channel)
                    await store.save(tx, tx.entry("a deleted channel", at=int(discord.utils.utcnow().timestamp())))

    def _listing(self, info: CampaignInfo) -> str:
        gms = [f"<@{gm}>" for gm in sorted(info.gms)] + [f"<@&{role}>" for role in sorted(info.gm_roles)]
        channels = listed(f"<#{channel}>" for channel in sorted(info.channels)) or "no channel"
        title = self.services.games[info.ruleset].ruleset.title
        return f"{bold(info.name)}: {title}, run by {listed(gms) or 'nobody'} in {channels}"


def _require_steward(campaign_ctx: CampaignContext) -> None:
    """Manage Server can change GMs, release and delete. That does not make anyone a GM."""
    if not campaign_ctx.ctx.interaction.permissions.manage_guild:
        campaign_ctx.require_gm()


def _settings_card(campaign_ctx: CampaignContext) -> Card:
    lines = []
    for field in fields_of(campaign_ctx.campaign.ruleset.settings):
        choices = f" Choices: {', '.join(field.choices)}." if field.choices else ""
        lines.append(f"**{field.name}**: {escape(shown(getattr(campaign_ctx.campaign.settings, field.attribute)))}")
        lines.append(f"{field.meaning}{choices} Default: {escape(shown(field.default))}.\n")
    lines.append("A GM changes one by giving /campaign settings a `setting` and a `value`.")
    return text_card(
        *lines, title=f"Settings of {escape(campaign_ctx.campaign.info.name)}", colour=campaign_ctx.renderer.colour
    )
