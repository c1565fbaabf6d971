"""What passing days do to Traumas: remedies wear off, Chronic ones worsen, and quiet days remove them.

The work depends on the number of Traumas, never on the number of days, and the sheet is rebuilt once.
"""

from msgspec import Struct
from msgspec.structs import replace

from rules.games.unbound import emotions
from rules.games.unbound.afflictions import treatment
from rules.games.unbound.afflictions.trauma import as_acute, without
from rules.games.unbound.events import TraumaRemoved, TraumaTypeChanged
from rules.games.unbound.sheet import Settings, Sheet, Step, Trauma, held, strongest_holds
from rules.model.events import Event
from rules.parsing.names import normalize


class _Hold(Struct, frozen=True):
    """The days on which a Trauma holds its emotion."""

    trauma: Trauma
    days: range


def pass_days(sheet: Sheet, settings: Settings, days: int) -> Step:
    aged, events, holds = list[Trauma](), list[Event](), list[_Hold]()
    removed_on: dict[str, int] = {}
    for old in sheet.traumas:
        # A Complex Trauma's days count from when its last part went. Parts are older, so that day is known.
        start = max(removed_on.get(normalize(part), days) for part in old.parts) if old.parts else 0
        trauma, lasted = _age(old, settings, days - start, events)
        aged.append(trauma)
        if lasted is not None:
            removed_on[normalize(old.name)] = start + lasted
        if old.holds:
            first = start + old.treatment.suppressed if old.treatment.suppressed else 0
            holds.append(_Hold(old, range(first, days + 1 if lasted is None else start + lasted)))
    after = replace(sheet, traumas=without(aged, removed_on), tracks=_follow_holds(sheet.tracks, holds, days))
    return Step(sheet, tuple(events)).then(emotions.apply_holds(sheet, after))


def _age(trauma: Trauma, settings: Settings, days: int, events: list[Event]) -> tuple[Trauma, int | None]:
    """Age one Trauma, adding to `events`. If time removes it, also return after how many days."""
    passed = 0
    while passed < days:  # at most twice: a Chronic Trauma eases to Acute before it goes
        old = trauma.treatment
        span = min(days - passed, max(1, old.fades - old.quiet) if old.fades else days)
        passed += span
        outcome, cures = treatment.pass_days(old, span)
        untreated = trauma.untreated
        if trauma.worsens:
            times, untreated = divmod(untreated + max(0, span - old.suppressed), trauma.worsens)
            outcome = outcome.then(treatment.worsen(outcome.treatment, settings, times)) if times else outcome
        trauma = replace(trauma, untreated=untreated, treatment=outcome.treatment)
        events += outcome.events_about(trauma.name)
        if cures and trauma.type != "chronic":
            events.append(TraumaRemoved(trauma.name, "time"))
            return trauma, passed
        if cures:
            events.append(TraumaTypeChanged(trauma.name, chronic=False))
            trauma = as_acute(trauma)
    return trauma, None


def _follow_holds(tracks: tuple[int, ...], holds: list[_Hold], days: int) -> tuple[int, ...]:
    """Move the tracks on each day that a hold began or ended, since a track stays where a hold left it."""
    for day in sorted({day for hold in holds for day in (hold.days.start, hold.days.stop) if 0 < day < days}):
        tracks = held(tracks, strongest_holds(hold.trauma for hold in holds if day in hold.days))
    return tracks
