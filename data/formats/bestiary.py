"""A bestiary as a spreadsheet: a row for each threat, and a column for each option of `prepare`."""

from data.formats.table import Spreadsheet, read_table
from rules import limits
from rules.actions.bestiary import CommonOptions
from rules.model.ruleset import Ruleset
from rules.parsing.fields import fields_of


def read_threats(ruleset: Ruleset, body: bytes) -> Spreadsheet:
    """Read a spreadsheet. Each row's values are what `bestiary.prepare` is given."""
    fields = (*fields_of(ruleset.threat_fields), *fields_of(CommonOptions))
    return read_table(body, fields, limit=limits.THREATS, name_titles=("threat", "creature", "monster", "source"))
