"""Forms. Like buttons, they carry what they need in their ids, so a restart does not lose an open one."""

from collections.abc import Iterator, Sequence
from typing import Any

import discord
from msgspec import Struct

from rules.names import shorten


class Blank(Struct, frozen=True):
    key: str
    label: str
    hint: str = ""
    value: str = ""
    required: bool = False
    longest: int = 200


class Form(Struct, frozen=True):
    title: str
    control: str
    blanks: Sequence[Blank]

    def modal(self) -> discord.ui.Modal:
        modal = discord.ui.Modal(title=shorten(self.title, 45), custom_id=self.control)
        for blank in self.blanks:
            box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
                custom_id=blank.key,
                placeholder=shorten(blank.hint, 100) or None,
                default=blank.value or None,
                required=blank.required,
                max_length=blank.longest,
                style=discord.TextStyle.paragraph if blank.longest > 200 else discord.TextStyle.short,
            )
            modal.add_item(discord.ui.Label(text=shorten(blank.label, 45), component=box))
        modal.stop()
        return modal


def filled_in(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    """The key and the text of each blank in a submitted form."""
    for label in components:
        yield label["component"]["custom_id"], label["component"].get("value") or ""
