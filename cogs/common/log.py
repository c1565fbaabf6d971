"""/log: who did what, with the dice, a page at a time."""

from collections.abc import AsyncIterator

from cogs.kit.card import Button, Card, Control, control_id, note
from cogs.kit.commands import Cog, command, control
from cogs.kit.look import Look
from cogs.kit.telling import logged
from cogs.kit.text import plain
from cogs.kit.visit import Visit

ENTRIES_A_PAGE = 8
PAGE = 3200
"""A page takes no more entries once it is this long. One long entry runs on into further messages."""


class Log(Cog):
    @command(
        "Page through who did what, with the dice.",
        options={"character": "Only the entries about this character."},
    )
    async def log(self, visit: Visit, character: str | None = None) -> None:
        look = await visit.look()
        about = None if character is None else look.character(character).id
        await visit.show(await _page(look, about, look.campaign.entries, newer=False))

    @control("log", "a page of the log")
    async def turn_the_page(self, visit: Visit, character: int, start: int, newer: int) -> None:
        await visit.reply.update(await _page(await visit.look(), character or None, start, newer=bool(newer)))


async def _page(look: Look, character: int | None, start: int, *, newer: bool) -> Card:
    texts: dict[int, str] = {}
    more = False
    async for number, text in _visible(look, character, start, newer):
        if more := bool(texts) and (len(texts) == ENTRIES_A_PAGE or sum(map(len, (text, *texts.values()))) > PAGE):
            break
        texts[number] = text
    campaign = look.campaign
    title = f"Log of {plain(campaign.name_of(character) if character else campaign.charter.name)}"
    controls: list[Control] = []
    if texts and (more if newer else start < campaign.entries):
        controls.append(Button("Newer", control_id("log", campaign.id, character or 0, max(texts) + 1, 1)))
    if texts and (newer or more):
        controls.append(Button("Older", control_id("log", campaign.id, character or 0, min(texts) - 1, 0)))
    page = "\n\n".join(text for _, text in sorted(texts.items(), reverse=True))
    return note(page or "Nothing to show.", title=title, colour=look.voice.colour, controls=controls)


async def _visible(look: Look, character: int | None, start: int, newer: bool) -> AsyncIterator[tuple[int, str]]:
    journal, campaign, viewer = look.caller.store.journal, look.campaign, look.viewer
    async for entry in journal.walk(campaign, viewer, character, start, newer=newer):
        facts = [
            fact for fact in viewer.sees(campaign, entry) if character is None or fact.character in (None, character)
        ]
        if any(character in (None, fact.character) for fact in facts):
            who = f"<@{entry.actor}>" if entry.actor else "someone"
            head = f"**#{entry.number}** `{entry.action}` · {who} · <t:{entry.at}:R>"
            head += f" · <#{entry.channel}>" if viewer.gm and entry.channel not in (None, viewer.channel) else ""
            yield entry.number, "\n".join([head, *logged(campaign, look.voice, entry, facts, viewer)])
