"""A GM's say over a game's tables: choosing a row in place of the rolled one, and giving rows other words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from rules.model.campaign import Campaign, Character, OwnRow, PendingCheck
from rules.model.edits import amend
from rules.model.events import Audience, CheckRequested, DeadlinePassed, Event, RolledFirst, narrowest
from rules.model.journal import Entry, Fact, Replacements
from rules.model.ruleset import Ruleset
from rules.model.transaction import Transaction
from rules.parsing.names import clean_text, normalize, parse_name
from rules.refusal import Refusal


def latest_result(
    campaign: Campaign, history: Sequence[Entry], character: Character, wanted: Callable[[Event], bool]
) -> tuple[Entry, Fact] | None:
    """Find the newest wanted fact about a character that nothing has cancelled. `history` is oldest first."""
    entries = map(Replacements(history).standing, history)
    told = [(e, fact) for e in entries if not e.undone for fact in e.facts if fact.character == character.id]
    standing = [event for event in campaign.ruleset.still_standing([f.event for _e, f in told]) if wanted(event)]
    return next(((entry, fact) for entry, fact in told if standing and fact.event is standing[-1]), None)


@contextmanager
def on_card_of(tx: Transaction, entry: Entry, fact: Fact) -> Iterator[None]:
    """Put the events of this block on the card that shows an earlier fact, and keep them as secret as that is."""
    secret, first = fact.audience is Audience.ROLLER, len(tx.facts)
    yield
    for index, new in enumerate(tx.facts[first:], first):
        if secret and not new.event.always_public and not isinstance(new.event, CheckRequested):
            tx.facts[index] = replace(new, audience=narrowest(new.audience, fact.audience))
    if fact.call or not secret:  # a secret roll outside a call has only a private answer, and gets a new one
        card, channel = fact.call or entry.number, fact.channel or entry.channel
        elsewhere = None if channel == tx.channel else channel
        tx.facts[first:] = [f if f.call else replace(f, call=card, channel=elsewhere) for f in tx.facts[first:]]


def is_repeated(entry: Entry, fact: Fact) -> bool:
    """Return whether a fact on a call's card is shown again on its own entry's, as when a turn rolled what was owed."""
    rolled_first = any(isinstance(other.event, RolledFirst | DeadlinePassed) for other in entry.facts)
    return rolled_first and fact.call not in (None, entry.number)


def repeat_on_other_cards(tx: Transaction, character: Character, entry: Entry, fact: Fact, event: Event) -> None:
    """Record an event on every further card that tells of the fact which it replaces."""
    cards = [(entry.number, entry.channel)] if is_repeated(entry, fact) else []
    for other in entry.facts:
        if other.call and other.call != fact.call and (other.character, other.event) == (character.id, fact.event):
            cards.append((other.call, other.channel or entry.channel))
    for card, channel in cards:
        tx.record(event, character, PendingCheck(None, card, channel), audience=fact.audience)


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
