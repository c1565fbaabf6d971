"""A bestiary as a spreadsheet: a row for each threat, and a column for each option of `prepare`."""

from typing import Any

from msgspec import defstruct
from msgspec.structs import asdict, replace

from data.formats.table import Table, read_table
from rules import limits
from rules.model.ruleset import Ruleset

_COMMON: dict[str, Any] = {"read_aloud": limits.Note, "notes": limits.Note, "hidden": bool}


def read_threats(ruleset: Ruleset, body: bytes) -> Table[Any]:
    """Read a spreadsheet. Each row's values are what `bestiary.prepare` is given."""
    common = [(name, kind | None, None) for name, kind in _COMMON.items()]
    columns = defstruct("Columns", common, bases=(ruleset.threat_fields,), kw_only=True)
    table = read_table(body, columns, limit=limits.THREATS, name_titles=("threat", "creature", "source"))

    def given(values: Any) -> Any:
        return {name: value for name, value in asdict(values).items() if value is not None}

    return replace(table, rows=[replace(row, values=given(row.values)) for row in table.rows])
