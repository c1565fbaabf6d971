"""/campaign: create and delete campaigns, and choose their channels, GMs and settings."""

from typing import Literal

import discord
from discord import app_commands

from cogs.common.campaigns import settings, transfer
from cogs.core import visibility
from cogs.core.request import autocomplete
from cogs.core.request.context import CampaignContext, Context, require_person
from cogs.core.request.decorators import Cog, command, control
from cogs.core.request.dispatcher import Dispatcher
from cogs.core.request.options import Name, option
from cogs.core.ui.card import text_card
from cogs.core.ui.i18n import _, and_list, in_language_of, ngettext, translate
from cogs.core.ui.markdown import bold
from rules.actions import campaigns
from rules.model.campaign import CampaignInfo
from rules.refusal import Refusal

FORUM = option("In a forum post: play the campaign in every post of this forum.", default=False)
BY_NAME = option("Which campaign. Leave empty for the one in this channel.", autocomplete=autocomplete.campaigns)


class Campaigns(Cog):
    campaign = app_commands.Group(name="campaign", description="Start a campaign, and set it up.")

    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        games = [app_commands.Choice(name=game.ruleset.listing, value=key) for key, game in self.services.games.items()]
        app_commands.choices(ruleset=games)(self.create)

    @command("Start a campaign in this channel, with you as its GM.", group=campaign)
    async def create(
        self,
        ctx: Context,
        name: Name = option("What the campaign is called."),
        ruleset: str | None = option("Which game you play."),
        file: discord.Attachment | None = option(
            "Or attach your own rules, as a TOML file. /system download gives you a file to start from."
        ),
        forum: bool = FORUM,
    ) -> None:
        games = self.services.games
        if (ruleset is None) == (file is None):
            raise Refusal("Choose a game with `ruleset`, or attach a system of your own as `file`, but not both.")
        chosen = await games.from_files.read(file) if file else games[ruleset or ""].ruleset
        async with ctx.create_campaign(chosen, name) as action:
            if forum:
                campaigns.add_forum(action.tx, await _free_forum(ctx))

    @command("List the campaigns that you run, play in or can see.", group=campaign, name="list")
    async def list_(self, ctx: Context) -> None:
        known = sorted(await ctx.visible_campaigns(), key=lambda info: info.name)
        lines = [await self._listing(info) for info in known]
        empty = _("There are none yet. Start one with /campaign create.")
        await ctx.send_private(text_card(*lines or [empty], title=_("Campaigns")))

    @command("GM: play one of your campaigns in this channel too.", group=campaign)
    async def use(
        self,
        ctx: Context,
        name: str = option("Which campaign.", autocomplete=autocomplete.campaigns),
        forum: bool = FORUM,
    ) -> None:
        async with ctx.transaction(gm=True, info=await ctx.find_campaign(name)) as action:
            whole_forum = await _free_forum(ctx) if forum else None
            if not (forum and ctx.channel in action.campaign.info.channels):
                await ctx.require_free_channel()
            if whole_forum:
                campaigns.add_forum(action.tx, whole_forum)
            else:
                campaigns.add_channel(action.tx)

    @command("GM: stop playing the campaign in this channel. Nothing is deleted.", group=campaign)
    async def release(
        self,
        ctx: Context,
        forum: bool = option("In a forum post: stop playing the campaign in the whole forum.", default=False),
    ) -> None:
        channel = ctx.require_forum() if forum else ctx.channel
        async with ctx.transaction(info=(await ctx.server()).channels.get(channel)) as action:
            _require_gm_or_manager(action)
            if channel not in action.campaign.info.channels:
                if forum:
                    raise Refusal("No campaign is played in this whole forum. Leave out `forum` to release this post.")
                if ctx.forum:
                    raise Refusal(
                        "This post uses its forum's campaign. To release the whole forum, set the `forum` option to "
                        "True."
                    )
                raise Refusal("This thread uses its channel's campaign. Use /campaign release in that channel.")
            campaigns.drop_channel(action.tx, channel, forum=forum)
        board, guild = action.campaign.board, ctx.interaction.guild
        if board and channel in (board.channel, guild and visibility.parent_of(guild, board.channel)):
            await self.services.cards.remove_board(action.campaign.info, board)

    @command("GM: add or remove a GM, who can be a person or a role.", group=campaign)
    async def gm(
        self,
        ctx: Context,
        action_: Literal["add", "remove"] = option("Add or remove."),
        person: discord.User | None = option("The person."),
        role: discord.Role | None = option("Or a role."),
        name: str | None = BY_NAME,
    ) -> None:
        async with ctx.transaction(info=await ctx.find_campaign(name)) as action:
            _require_gm_or_manager(action)
            holder = person or role
            if holder is None or (person and role):
                raise Refusal("Give either a `person` or a `role`.")
            if person:
                require_person(person)
            campaigns.set_gm(action.tx, holder.id, role=role is not None, add=action_ == "add")

    @command("Show the campaign's settings. A GM can change one.", group=campaign, name="settings")
    async def settings_(
        self,
        ctx: Context,
        setting: str | None = option(
            "The setting to explain or change.", autocomplete=autocomplete.from_campaign(settings.suggest_names)
        ),
        value: str | None = option("The new value. Type default to reset it.", autocomplete=settings.suggest_values),
    ) -> None:
        if value is None:
            campaign_ctx = await ctx.campaign()
            chosen = None if setting is None else campaigns.find_setting(campaign_ctx.campaign, setting)
            await ctx.send_private(settings.settings_card(campaign_ctx, chosen))
            return
        async with ctx.transaction(gm=True) as action:
            if setting is None:
                raise Refusal("Say which `setting` gets that value. /campaign settings lists them.")
            campaigns.change_setting(action.tx, setting, settings.read_value(action.campaign, setting, value))

    @control("setting", "Explain a setting")
    async def explain_setting(self, ctx: Context) -> None:
        campaign_ctx = await ctx.campaign()
        chosen = settings.settings_of(campaign_ctx.campaign).get(ctx.chosen[0])
        await ctx.responder.update(settings.settings_card(campaign_ctx, chosen))

    @command("GM: rename this channel's campaign.", group=campaign)
    async def rename(self, ctx: Context, name: Name = option("Its new name.")) -> None:
        async with ctx.store.lock(("founding", ctx.guild)), ctx.transaction(gm=True) as action:
            campaigns.rename(action.tx, (await ctx.server()).campaigns.values(), name)

    @command("GM: delete a campaign for good, with its characters and its log. Asks first.", group=campaign)
    async def delete(self, ctx: Context, name: str | None = BY_NAME) -> None:
        campaign_ctx = await ctx.campaign(info=await ctx.find_campaign(name))
        _require_gm_or_manager(campaign_ctx)
        info = campaign_ctx.campaign.info
        question = ngettext(
            "Delete {campaign}, with {count} character and its whole log? **This cannot be undone.** A GM can keep a "
            "copy first with /campaign export.",
            "Delete {campaign}, with {count} characters and its whole log? **This cannot be undone.** A GM can keep a "
            "copy first with /campaign export.",
            len(campaign_ctx.campaign.characters),
            campaign=bold(info.name),
        )
        ctx.confirm(question, _("Delete it"))
        with in_language_of(campaign_ctx.campaign):
            await ctx.store.delete(info)
            ctx.saved = True
            deleted = _(
                "{person} deleted the campaign {campaign}.", person=f"<@{ctx.person}>", campaign=bold(info.name)
            )
        await ctx.responder.send(text_card(deleted), private=False)
        await self.services.commands.update(info.guild)

    @command("GM: get the campaign as a file, for your eyes only.", group=campaign)
    async def export(
        self,
        ctx: Context,
        format_: str = option(
            "What to export. Leave empty for the whole campaign, as JSON.", choices=transfer.FORMATS, default="json"
        ),
    ) -> None:
        await transfer.export(ctx, format_)

    @command(
        "Start a campaign in this channel from an exported file, with you as its GM.", group=campaign, name="import"
    )
    async def import_campaign(
        self,
        ctx: Context,
        file: discord.Attachment = option("The JSON file from /campaign export."),
        name: Name | None = option("What to call it. Leave empty to keep its name."),
    ) -> None:
        await transfer.import_campaign(ctx, file, name)

    async def _listing(self, info: CampaignInfo) -> str:
        ruleset = await self.services.store.ruleset_of(info)
        gms = [f"<@{gm}>" for gm in sorted(info.gms)] + [f"<@&{role}>" for role in sorted(info.gm_roles)]
        channels = [f"<#{channel}>" for channel in sorted(info.channels)]
        no_gm = _("It has no GM. Someone with Manage Server can add one with /campaign gm.")
        no_channel = _("It has no channel. A GM can give it one with /campaign use.")
        run_by = _("Run by {gms}.", gms=and_list(gms)) if gms else no_gm
        played_in = _("Played in {channels}.", channels=and_list(channels)) if channels else no_channel
        return f"{bold(info.name)} · {translate(ruleset.title)}\n{run_by}\n{played_in}\n"


def _require_gm_or_manager(campaign_ctx: CampaignContext) -> None:
    """Refuse all but GMs and those with Manage Server, which does not otherwise make anyone a GM."""
    if not campaign_ctx.ctx.interaction.permissions.manage_guild:
        campaign_ctx.require_gm()


async def _free_forum(ctx: Context) -> int:
    """Return the forum that this post is in, unless a campaign is bound to it already."""
    if taken := (await ctx.server()).channels.get(ctx.require_forum()):
        raise Refusal(
            "{campaign} is already played in this forum. Its GM can free the forum with /campaign release, with "
            "`forum` set to True.",
            campaign=taken.name,
        )
    return ctx.require_forum()
