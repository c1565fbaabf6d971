"""Forms. Like buttons, they carry what they need in their ids, so a restart does not lose an open one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from zlib import crc32

import discord
from msgspec import Struct

from rules.parsing.names import truncate

MOST_FIELDS = 5
MOST_CHOICES = 25


class TextField(Struct, frozen=True):
    key: str
    label: str
    hint: str = ""
    value: str = ""
    required: bool = False
    longest: int = 200
    description: str = ""

    def item(self) -> discord.ui.Item[discord.ui.Modal]:
        return discord.ui.TextInput(
            custom_id=_field_id(self.key, self.value),
            placeholder=truncate(self.hint, 100) or None,
            default=self.value or None,
            required=self.required,
            max_length=self.longest,
            style=discord.TextStyle.paragraph if self.longest > 200 else discord.TextStyle.short,
        )


class SelectField(Struct, frozen=True):
    key: str
    label: str
    choices: Mapping[str, str]
    """The label of each value."""
    value: str = ""
    required: bool = False
    many: bool = False
    description: str = ""

    def item(self) -> discord.ui.Item[discord.ui.Modal]:
        options = [
            discord.SelectOption(label=truncate(label, 100), value=value, default=value == self.value)
            for value, label in list(self.choices.items())[:MOST_CHOICES]
        ]
        return discord.ui.Select(
            custom_id=_field_id(self.key, self.value),
            options=options,
            required=self.required,
            min_values=int(self.required),
            max_values=len(options) if self.many else 1,
        )


class Form(Struct, frozen=True):
    title: str
    control: str
    fields: Sequence[TextField | SelectField]

    def modal(self, serial: int) -> discord.ui.Modal:
        """`serial` makes the id unique, as a phone fills a form with the text that it first saw under that id."""
        modal = discord.ui.Modal(title=truncate(self.title, 45), custom_id=f"{self.control}#{serial}")
        for field in self.fields:
            description = truncate(field.description, 100) or None
            modal.add_item(
                discord.ui.Label(text=truncate(field.label, 45), description=description, component=field.item())
            )
        modal.stop()  # so that discord.py does not keep it: the dispatcher routes the answer by its id
        return modal


class FormNotOpened(Exception):
    """Discord opens a form only as the first answer, and never to another form. The dispatcher offers a button."""

    def __init__(self, form: Form) -> None:
        super().__init__(form.title)
        self.form = form


def filled_in(components: list[dict[str, Any]], *, only_changed: bool = False) -> Iterator[tuple[str, str]]:
    """Yield the key and the text of each field in a submitted form. Several choices are joined by commas."""
    for label in components:
        field = label["component"]
        key = field["custom_id"].partition("#")[0]
        text = field.get("value") or ",".join(field.get("values") or ())
        if not only_changed or field["custom_id"] != _field_id(key, text):
            yield key, text


def _field_id(key: str, text: str) -> str:
    """Make a field's id, with a checksum of the text that it opens with. That tells later whether it was changed."""
    return f"{key}#{crc32(text.strip().encode())}" if text.strip() else key
