"""Preparing many threats from a spreadsheet."""

from functools import partial

import discord

from cogs.common.characters.importing import confirm_names, unread_notes
from cogs.core.request.attachments import read_upload
from cogs.core.request.context import Context
from cogs.core.ui.card import text_card
from cogs.core.ui.i18n import _, ngettext
from data.formats.bestiary import read_threats
from data.formats.table import in_row
from rules.actions import bestiary
from rules.parsing.names import named


async def import_threats(ctx: Context, file: discord.Attachment) -> None:
    campaign = (await ctx.campaign(gm=True)).campaign
    table = await read_upload(ctx.services.worker, file, partial(read_threats, campaign.ruleset))
    if table.encoding_guessed:
        confirm_names(ctx, [row.name for row in table.rows])
    if count := sum(bool(named(campaign.threats.values(), row.name)) for row in table.rows):
        question = ngettext(
            "{count} of these is in the bestiary already. Give it the values from the file?",
            "{count} of these are in the bestiary already. Give them the values from the file?",
            count,
        )
        ctx.confirm(question, _("Update"))
    async with ctx.transaction(gm=True, info=campaign.info) as action:
        action.publish.private = True
        for row in table.rows:
            with in_row(row.number):
                bestiary.prepare(action.tx, row.name, row.values)
    if notes := list(unread_notes(table)):
        await ctx.send_private(text_card(*notes))
