"""Which facts of the journal still count.

No entry is ever rewritten. An undo flags whole entries, and a correction, a reroll or a GM's choice adds facts to the
card of those that it replaces. `mark_replaced` works out what that leaves, for cards, the log, exports and the recap.
"""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from rules.model.events import Audience, CommonEvent, RollReplaced
from rules.model.journal import Entry, Fact
from rules.model.ruleset import Ruleset

_Place = tuple[int, int]
"""An entry's number, and the index of one of its facts."""


def mark_replaced(ruleset: Ruleset, entries: Sequence[Entry]) -> list[Entry]:
    """Return the entries, with `replaced_by` set on each fact whose place a later one among them has taken.

    To learn the truth about an entry, give it together with all that came later on its `cards`.
    """
    if len(entries) < 2:
        return list(entries)
    cards: dict[tuple[int, int], dict[_Place, Fact]] = defaultdict(dict)
    marks: dict[int, dict[int, int]] = defaultdict(dict)
    for entry in sorted(entries, key=lambda entry: entry.number):
        for index, fact in enumerate(() if entry.undone else entry.facts):
            if not fact.character:
                continue
            standing = cards[fact.call or entry.number, fact.character]
            for number, old in _replaced_by(ruleset, standing, fact):
                if number != entry.number:
                    del standing[number, old]
                    marks[number][old] = entry.number
            standing[entry.number, index] = fact
    return [_with_marks(entry, marks[entry.number]) if entry.number in marks else entry for entry in entries]


def _replaced_by(ruleset: Ruleset, standing: dict[_Place, Fact], new: Fact) -> list[_Place]:
    """Of the facts about one character on one card, return those that a new one replaces."""
    match new.event:
        case RollReplaced(cause="repeated"):
            return []
        case RollReplaced(whole=whole):
            # A secret call is never owed, so its facts name no call.
            return [p for p, fact in standing.items() if whole or fact.call or fact.audience is Audience.ROLLER]
        case CommonEvent():
            return []
    replaced = ruleset.replaced_events([fact.event for fact in standing.values()], new.event) if standing else ()
    return [place for place, fact in standing.items() if any(fact.event is event for event in replaced)]


def _with_marks(entry: Entry, marks: dict[int, int]) -> Entry:
    facts = (replace(fact, replaced_by=marks[i]) if i in marks else fact for i, fact in enumerate(entry.facts))
    return replace(entry, facts=tuple(facts))
