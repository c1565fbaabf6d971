"""Preparing many threats from a spreadsheet."""

from functools import partial

import discord

from cogs.common.characters.importing import MAX_LISTED, confirm_names, unread_notes
from cogs.core.request.attachments import read_upload
from cogs.core.request.context import ActionContext, Context
from cogs.core.ui.card import text_card
from cogs.core.ui.i18n import _, ngettext
from cogs.core.ui.markdown import bold
from data.formats.spreadsheets import read_threats
from data.formats.table import Spreadsheet, in_row
from rules.actions import bestiary
from rules.model.campaign import Threat


async def import_threats(ctx: Context, file: discord.Attachment) -> None:
    campaign = (await ctx.campaign(gm=True)).campaign
    table = await read_upload(ctx.services.worker, file, partial(read_threats, campaign.ruleset))
    if table.encoding_guessed:
        confirm_names(ctx, [row.name for row in table.rows])
    async with ctx.transaction(gm=True, info=campaign.info) as action:
        action.publish.private = True
        before = action.campaign.threats
        for row in table.rows:
            with in_row(row.number):
                bestiary.prepare(action.tx, row.name, row.values)
        changes = {old.name: _changes(action, old, action.campaign.threats[old.id]) for old in before.values()}
        if changed := [f"{bold(name)}: {' · '.join(parts)}" for name, parts in changes.items() if parts]:
            ctx.confirm(_update_question(changed, table), _("Update"))
    if notes := list(unread_notes(table)):
        await ctx.send_private(text_card(*notes))


def _changes(action: ActionContext, old: Threat, new: Threat) -> list[str]:
    """Describe each of a threat's values that the file changes."""
    if old is new:
        return []
    ruleset, renderer = action.campaign.ruleset, action.renderer
    was, now = (dict(bestiary.options_in_use(ruleset, threat)) for threat in (old, new))
    parts = []
    for name in was | now:
        if was.get(name) != now.get(name):
            before, after = (
                renderer.threat_options(((name, values[name]),)) if name in values else "–" for values in (was, now)
            )
            parts.append(f"{before} → {after}")
    if old.read_aloud != new.read_aloud:
        parts.append(_("new text to read aloud"))
    if old.image != new.image:
        parts.append(_("new picture"))
    if old.notes != new.notes:
        parts.append(_("new notes"))
    return parts


def _update_question(changed: list[str], table: Spreadsheet) -> str:
    lines = [
        ngettext(
            "Update {count} threat that is in the bestiary already?",
            "Update {count} threats that are in the bestiary already?",
            len(changed),
        ),
        *changed[:MAX_LISTED],
    ]
    if more := len(changed[MAX_LISTED:]):
        lines.append(ngettext("… and {count} more.", "… and {count} more.", more))
    return "\n".join([*lines, _("Where a cell is empty, the old value stays."), *unread_notes(table)])
