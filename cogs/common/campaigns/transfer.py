"""Exporting a campaign as a file, and starting one from such a file."""

from functools import partial

import discord

from cogs.core.request.attachments import hand_over, read_upload, upload_size
from cogs.core.request.context import Context
from cogs.core.request.options import Name
from cogs.core.text_exports import write_markdown_log, write_party_csv
from cogs.core.ui.card import Panel
from cogs.core.ui.i18n import N_, _
from cogs.core.ui.markdown import escape
from data.formats.export import Export, write_campaign
from data.formats.importing import OWED_ON_ONE_CARD, ends_sources, owes_too_much, read_campaign, restore_campaign

FORMATS = {
    "json": "JSON: the whole campaign, to keep or to import",
    "markdown": "Markdown: the log as a chronicle",
    "csv": "CSV: the party, for a spreadsheet",
}
ABOUT = {
    "json": N_(
        "The settings, the scenes and every character, without the log. /campaign import makes a new campaign from it "
        "on any server.\n"
        "**It contains GM secrets, so do not share it with players.**"
    ),
    "markdown": N_("The whole log.\n**It contains secret rolls and hidden names**, so read it before you share it."),
    "csv": N_(
        "One row for each character, including those that players cannot see. /character import adds them to any "
        "campaign of this game. To keep the scene and the bestiary too, export JSON.\n"
        "**It contains GM secrets, so do not share it with players.**"
    ),
}


async def export(ctx: Context, format_: str) -> None:
    campaign_ctx = await ctx.campaign(gm=True)
    campaign, size, worker = campaign_ctx.campaign, upload_size(ctx), ctx.services.worker
    name = campaign.info.name
    if format_ == "markdown":
        parts = await worker.run(write_markdown_log, ctx.store.path, campaign, campaign_ctx.renderer, size)
    elif format_ == "csv":
        parts = [await worker.run(write_party_csv, campaign, campaign_ctx.renderer)]
    else:
        parts = [write_campaign(campaign, size)]
    panel = Panel([_(ABOUT[format_])], escape(name), campaign_ctx.renderer.colour)
    await hand_over(ctx, parts, name, "md" if format_ == "markdown" else format_, panel)


async def import_campaign(ctx: Context, file: discord.Attachment, name: Name | None) -> None:
    await ctx.require_free_channel()
    export = await read_upload(ctx.services.worker, file, partial(read_campaign, ctx.store.rulesets))
    if losses := _losses(export):
        ctx.confirm("\n".join(losses), _("Import it"))
    async with ctx.create_campaign(
        ctx.store.rulesets[export.ruleset].configured(export.settings), name or export.name, entries=export.entries
    ) as action:
        action.publish.hide_command = True
        restore_campaign(action.tx, export, ctx.person)


def _losses(export: Export) -> list[str]:
    """Describe what a new campaign cannot take over from this file."""
    losses = []
    if ends_sources(export):
        losses.append(
            _(
                "The party was split when this was exported. Here everyone starts in one scene, and the auras and "
                "sources in the other groups' scenes will end."
            )
        )
    if owes_too_much(export):
        losses.append(
            _(
                "More than {limit} rolls are waiting, which is too many to import, so everyone will be excused from "
                "them.",
                limit=OWED_ON_ONE_CARD,
            )
        )
    return losses
