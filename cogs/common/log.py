"""/log: who did what, with the dice, a page at a time."""

from collections.abc import AsyncIterator

from cogs.core.request.context import CampaignContext, Context
from cogs.core.request.decorators import Cog, command, control
from cogs.core.request.menus import MenuEntry, Place
from cogs.core.request.options import option
from cogs.core.ui.card import Button, Card, Control, control_id, text_card
from cogs.core.ui.event_text import log_lines
from cogs.core.ui.i18n import _, translate
from cogs.core.ui.layout import truncate_lines
from cogs.core.ui.markdown import escape
from rules.model.events import DeadlinePassed
from rules.model.journal import Entry

ENTRIES_A_PAGE = 8
PAGE = 3200
"""A page takes no more entries once it is this long. One longer entry is cut short, so that a page is one message."""


class Log(Cog):
    @command(
        "Read the log of who did what, and what the dice showed.",
        menus=[MenuEntry(Place.SESSION, "Read the log"), MenuEntry(Place.SHEET, "Read this character's log")],
    )
    async def log(self, ctx: Context, character: str | None = option("Only the entries about this character.")) -> None:
        campaign_ctx = await ctx.campaign()
        about = None if character is None else campaign_ctx.character(character).id
        await ctx.send_private(await _page(campaign_ctx, about, campaign_ctx.campaign.entries, newer=False))

    @control("log", "a page of the log")
    async def turn_page(self, ctx: Context, character: int, start: int, newer: int) -> None:
        await ctx.responder.update(await _page(await ctx.campaign(), character or None, start, newer=bool(newer)))


async def _page(campaign_ctx: CampaignContext, character: int | None, start: int, *, newer: bool) -> Card:
    texts: dict[int, str] = {}
    more = False
    async for number, text in _visible(campaign_ctx, character, start, newer):
        size = len(text) + sum(map(len, texts.values()))
        if len(texts) == ENTRIES_A_PAGE or (texts and size > PAGE):
            more = True
            break
        texts[number] = text
    campaign = campaign_ctx.campaign
    title = _("Log of {name}", name=escape(campaign.name_of(character) if character else campaign.info.name))
    controls: list[Control] = []
    has_newer = more if newer else start < campaign.entries
    if texts and has_newer:
        controls.append(Button(_("Newer"), control_id("log", campaign.id, character or 0, max(texts) + 1, 1)))
    if texts and (newer or more):
        controls.append(Button(_("Older"), control_id("log", campaign.id, character or 0, min(texts) - 1, 0)))
    page = "\n\n".join(text for _number, text in sorted(texts.items(), reverse=True))
    return text_card(page or _("Nothing to show."), title=title, colour=campaign_ctx.renderer.colour, controls=controls)


async def _visible(
    campaign_ctx: CampaignContext, character: int | None, start: int, newer: bool
) -> AsyncIterator[tuple[int, str]]:
    store, campaign, viewer = campaign_ctx.ctx.store, campaign_ctx.campaign, campaign_ctx.viewer
    async for entry in store.journal.walk(campaign, viewer, character, start, newer=newer):
        facts = viewer.sees(campaign, entry)
        if character:
            facts = [fact for fact in facts if fact.character in (None, character)]
        if not any(character in (None, fact.character) for fact in facts):
            continue
        head = f"**#{entry.number}** `{translate(entry.action)}` · {_actor(entry)} · <t:{entry.at}:R>"
        if viewer.gm and entry.channel not in (None, viewer.channel):
            head += f" · <#{entry.channel}>"
        lines = log_lines(campaign, campaign_ctx.renderer, entry, facts, viewer)
        lines = truncate_lines(lines, PAGE, _("A GM can download the whole log with /campaign export."))
        yield entry.number, "\n".join([head, *lines])


def _actor(entry: Entry) -> str:
    if entry.actor:
        return f"<@{entry.actor}>"
    return _("the bot") if any(isinstance(fact.event, DeadlinePassed) for fact in entry.facts) else _("someone")
