"""Turning a card into the Discord messages that carry it."""

from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from typing import Any

import discord

from cogs.core.ui.card import DESCRIPTION, MESSAGE, Button, Card, Control, Menu, Panel, width_of
from cogs.core.ui.markdown import link_commands
from rules.parsing.names import truncate

EMBEDS = 10


def messages_of(card: Card, commands: Mapping[str, int]) -> list[dict[str, Any]]:
    """Return the arguments for as many messages as it takes. The first has the pings, controls and files."""
    messages: list[dict[str, Any]] = [{"embeds": []}]
    room = MESSAGE
    for panel in card.panels:
        for embed, width in _embeds(panel, commands):
            if width > room or len(messages[-1]["embeds"]) == EMBEDS:
                messages.append({"embeds": []})
                room = MESSAGE
            messages[-1]["embeds"].append(embed)
            room -= width
    first = messages[0]
    if card.controls:
        first["view"] = _view(card.controls)
    if card.pings:
        people = card.pings[:80]  # as many mentions as a message's content holds
        first["content"] = " ".join(f"<@{person}>" for person in people)
        users = [discord.Object(person) for person in people]
        first["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
    if card.files:
        first["files"] = [discord.File(BytesIO(body), name) for name, body in card.files.items()]
    return messages


def as_edit(message: dict[str, Any]) -> dict[str, Any]:
    """The same arguments for an edit, which keeps whatever it is not told to drop."""
    edit = {"content": None, "view": None, **message}
    edit["attachments"] = edit.pop("files", [])
    return edit


def _embeds(panel: Panel, commands: Mapping[str, int]) -> Iterator[tuple[discord.Embed, int]]:
    parts = list(_parts(link_commands("\n".join(panel.lines), commands)))
    for index, part in enumerate(parts, 1):
        embed = discord.Embed(description=part or None, colour=panel.colour)
        if index == 1 and panel.title:
            embed.title = truncate(panel.title, 250)
        if index == len(parts) and panel.footer:
            embed.set_footer(text=panel.footer)
        if index == len(parts) and panel.image:
            embed.set_image(url=panel.image)
        yield embed, width_of(panel.title + part + panel.footer)


def _parts(text: str) -> Iterator[str]:
    """Break at the ends of lines, or inside a line that is too long by itself."""
    while len(text) > DESCRIPTION // 2 and (width := width_of(text[: DESCRIPTION + 1])) > DESCRIPTION:
        room = max(DESCRIPTION // 2, DESCRIPTION - (width - min(len(text), DESCRIPTION + 1)))
        cut = text.rfind("\n", 1, room) + 1 or room
        yield text[:cut].rstrip()
        text = text[cut:]
    yield text


def _view(controls: Sequence[Control]) -> discord.ui.View:
    """Lay out controls in a View, stopped so that discord.py does not keep it. The dispatcher routes the clicks."""
    view = discord.ui.View(timeout=None)
    for control in sorted(controls, key=lambda control: isinstance(control, Menu)):
        view.add_item(_button(control) if isinstance(control, Button) else _select(control))
    view.stop()
    return view


def _button(button: Button) -> discord.ui.Button[discord.ui.View]:
    style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
    if button.danger:
        style = discord.ButtonStyle.danger
    return discord.ui.Button(label=truncate(button.label, 80), custom_id=button.control, style=style, row=button.row)


def _select(menu: Menu) -> discord.ui.Select[discord.ui.View]:
    options = [
        discord.SelectOption(label=truncate(option.label, 100), value=str(option.value), default=option.chosen)
        for option in menu.options
    ]
    return discord.ui.Select(
        custom_id=menu.control,
        placeholder=truncate(menu.placeholder, 150),
        options=options,
        min_values=0 if menu.many else 1,
        max_values=len(options) if menu.many else 1,
    )
