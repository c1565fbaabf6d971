"""A GM's own words for the rows of a game's tables."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.model.campaign import OwnRow
from rules.model.edits import amend
from rules.model.ruleset import Ruleset
from rules.model.transaction import Transaction
from rules.parsing.names import clean_text, normalize, parse_name
from rules.refusal import Refusal


def reword(tx: Transaction, key: str, name: str | None, text: str | None, *, reset: bool = False) -> OwnRow | None:
    """Give a row its own name or text, after any `reset` to the game's. Return the row, or None if nothing changed."""
    setup = tx.campaign.setup
    old = next((row for row in setup.rows if row.key == key), OwnRow(key))
    name = name and free_name(tx.ruleset, setup.rows, key, name)
    row, _edits = amend(OwnRow(key) if reset else old, name="" if name == key else name, text=text and clean_text(text))
    if row == old:
        return None
    others = tuple(other for other in setup.rows if other is not old)
    tx.put(replace(setup, rows=(*others, row) if row.name or row.text else others))
    return row


def free_name(ruleset: Ruleset, rows: Iterable[OwnRow], key: str, typed: str) -> str:
    """Return a name for a row. Another's stock name is refused too, so that a reset never makes two alike."""
    name = parse_name(typed)
    taken = [*(other for other in ruleset.own_rows if other != key), *(row.name for row in rows if row.key != key)]
    if normalize(name) in map(normalize, taken):
        raise Refusal("{name} is the name of another row. Choose another name.", name=name)
    return name
