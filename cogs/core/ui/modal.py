"""Forms. Like buttons, they carry what they need in their ids, so a restart does not lose an open one."""

from collections.abc import Iterator, Sequence
from typing import Any

import discord
from msgspec import Struct

from rules.parsing.names import truncate


class TextField(Struct, frozen=True):
    key: str
    label: str
    hint: str = ""
    value: str = ""
    required: bool = False
    longest: int = 200


class Form(Struct, frozen=True):
    title: str
    control: str
    fields: Sequence[TextField]

    def modal(self) -> discord.ui.Modal:
        modal = discord.ui.Modal(title=truncate(self.title, 45), custom_id=self.control)
        for text_field in self.fields:
            box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
                custom_id=text_field.key,
                placeholder=truncate(text_field.hint, 100) or None,
                default=text_field.value or None,
                required=text_field.required,
                max_length=text_field.longest,
                style=discord.TextStyle.paragraph if text_field.longest > 200 else discord.TextStyle.short,
            )
            modal.add_item(discord.ui.Label(text=truncate(text_field.label, 45), component=box))
        modal.stop()
        return modal


def filled_in(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    """The key and the text of each blank in a submitted form."""
    for label in components:
        yield label["component"]["custom_id"], label["component"].get("value") or ""
