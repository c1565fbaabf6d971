"""Exporting a campaign as a file, and starting one from such a file."""

import discord

from cogs.core.markdown_log import write_markdown_log
from cogs.core.request.attachments import download, hand_over, unformatted, upload_size
from cogs.core.request.context import Context
from cogs.core.request.options import Name
from cogs.core.ui.card import Panel
from cogs.core.ui.markdown import escape
from cogs.core.ui.renderer import Renderer
from data.formats.export import write_campaign
from data.formats.importing import losses, read_campaign, restore_campaign
from data.formats.spreadsheet import write_party
from rules.model.campaign import Campaign
from rules.parsing.names import normalize

FORMATS = {
    "json": "JSON: the whole campaign, to keep or to import",
    "markdown": "Markdown: the log as a chronicle",
    "csv": "CSV: the party, for a spreadsheet",
}
ABOUT = {
    "json": "The settings, the scenes and every character, without the log. /campaign import makes a new campaign "
    "from it on any server.\n**It holds what only GMs may see.**",
    "markdown": "The whole log.\n**It holds secret rolls and hidden names**, so read it before you share it.",
    "csv": "A row for each character. /character import makes fresh characters from it. "
    "To keep all that has happened to them, export JSON.",
}


async def export(ctx: Context, format_: str) -> None:
    campaign_ctx = await ctx.campaign(gm=True)
    campaign, size, run = campaign_ctx.campaign, upload_size(ctx), ctx.services.worker.run
    name = campaign.info.name
    if format_ == "markdown":
        parts = await run(write_markdown_log, ctx.store.path, campaign, campaign_ctx.renderer, size)
    elif format_ == "csv":
        parts = [await run(_party_file, campaign, campaign_ctx.renderer)]
    else:
        parts = [await run(write_campaign, campaign, size)]
    panel = Panel([ABOUT[format_]], escape(name), campaign_ctx.renderer.colour)
    await hand_over(ctx, parts, name, "md" if format_ == "markdown" else format_, panel)


async def import_campaign(ctx: Context, file: discord.Attachment, name: Name | None) -> None:
    await ctx.require_free_channel()
    export = await ctx.services.worker.run(read_campaign, ctx.store.rulesets, await download(file))
    if lost := losses(export):
        ctx.confirm("\n".join(lost), "Import it")
    async with ctx.create_campaign(
        ctx.store.rulesets[export.ruleset], name or export.name, entries=export.entries
    ) as action:
        action.publish.hide_command = True
        restore_campaign(action.tx, export, ctx.person)


def _party_file(campaign: Campaign, renderer: Renderer) -> bytes:
    party = sorted(campaign.characters.values(), key=lambda character: normalize(character.name))
    return write_party(
        campaign.ruleset, ((c, unformatted(renderer.status(c.sheet, campaign.rule_context(c)))) for c in party)
    )
