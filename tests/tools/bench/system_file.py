"""A fear system from a file, as large and as costly as the bot accepts."""

from rules.games.system import definition
from tests.support.loopback import Upload
from tests.tools.bench.campaigns import NOTE

COMMAND = "costly"
_RULES = """
name = "Costly"
command = "costly"
credit = "Made to be slow."

[stats]
nerve = { name = "Nerve", min = 1, max = 99 }

[tracks]
stress = { name = "Stress", worst = "max" }
dread = { name = "Dread", worst = "max" }

[checks.save]
name = "Save"
roll = "1d100"
at_most = "nerve"
on_fail = [{ change = "stress", by = "1d100" }, { change = "dread", by = "1d20" }]
"""


def costliest_system():
    """Return the file with all the rows allowed, and a check whose odds use up all the work that they are allowed."""
    text = NOTE[: definition.FILE_BYTES // definition.ROWS_IN_ALL - 45]
    rows = "".join(f'{{ name = "Row {number}", text = "{text}" }},\n' for number in range(definition.ROWS))
    tables = "".join(
        f'[tables.table{number}]\nname = "Table {number}"\nrows = [\n{rows}]\n'
        for number in range(definition.ROWS_IN_ALL // definition.ROWS)
    )
    return Upload("costly.toml", (_RULES + tables).encode())
