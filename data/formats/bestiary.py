"""A bestiary as a spreadsheet: a row for each threat, and a column for each option of `prepare`."""

from typing import Annotated

from msgspec import Meta, Struct

from data.formats.table import Spreadsheet, read_table
from rules import limits
from rules.model.ruleset import Ruleset
from rules.parsing.fields import fields_of


class _CommonColumns(Struct):
    read_aloud: limits.Note = ""
    notes: limits.Note = ""
    hidden: bool = False
    image: Annotated[str, Meta(extra={"titles": ("picture", "image url", "image link")})] = ""


def read_threats(ruleset: Ruleset, body: bytes) -> Spreadsheet:
    """Read a spreadsheet. Each row's values are what `bestiary.prepare` is given."""
    fields = (*fields_of(ruleset.threat_fields), *fields_of(_CommonColumns))
    return read_table(body, fields, limit=limits.THREATS, name_titles=("threat", "creature", "monster", "source"))
