"""A bestiary as a spreadsheet: a row for each threat, and a column for each option of `prepare`."""

from typing import Any

from msgspec import defstruct
from msgspec.structs import asdict, fields, replace

from data.formats.table import Table, read_table
from rules import limits
from rules.model.ruleset import Ruleset

_COMMON: dict[str, Any] = {"read_aloud": limits.Note, "notes": limits.Note, "hidden": bool}


def read_threats(ruleset: Ruleset, body: bytes) -> Table[Any]:
    """Read a spreadsheet. Each row's values are the keywords of `bestiary.prepare`."""
    common = [(name, kind | None, None) for name, kind in _COMMON.items()]
    columns = defstruct("Columns", common, bases=(ruleset.threat_fields,), kw_only=True)
    table = read_table(body, columns, limit=limits.THREATS, name_titles=("threat", "creature", "source"))

    def keywords(values: dict[str, Any]) -> Any:
        options = ruleset.threat_fields(
            **{field.name: values.pop(field.name) for field in fields(ruleset.threat_fields)}
        )
        return {"options": options, **values}

    return replace(table, rows=[replace(row, values=keywords(asdict(row.values))) for row in table.rows])
