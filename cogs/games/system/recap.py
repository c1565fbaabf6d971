"""A file's system in a recap. The chart follows the first track that has a `worst` end."""

import re

from cogs.core.ui.i18n import _
from cogs.core.ui.markdown import escape
from cogs.core.ui.recap_text import Gauge, RecapText, TurningPoint, Weight
from cogs.games.system.terms import held_name, label
from rules.games.system import sheet as events
from rules.games.system.ruleset import System
from rules.games.system.sheet import Held, Settings, Sheet
from rules.games.system.values import Values
from rules.model.events import Edited, Event

_COMPARISON = re.compile(r"\s*(\w+)\s*(?:<=|>=|=|<|>)\s*(\w+)\s*")


class SystemRecap(RecapText):
    def __init__(self, system: System) -> None:
        self._system, self._rules = system, system.shown

    def gauges(self, sheet: Sheet, settings: Settings) -> dict[str, Gauge]:
        values = self._system.values(sheet, settings)
        gauges: dict[str, Gauge] = {}
        tracks = [(key, track) for key, track in self._rules.tracks.items() if not track.quiet]
        for key, track in sorted(tracks, key=lambda pair: not pair[1].worst):
            low, high = values.bounds(key)
            best, worst = (high, low) if track.worst == "min" else (low, high)
            thresholds = [] if gauges else self._thresholds(values, key, worst)
            gauges[key] = Gauge(label(self._rules, key), values.numbers[key], best, worst, thresholds)
        if not gauges:
            gauges["conditions"] = Gauge(_("Conditions"), len(values.held), 0, 4, has_amounts=False)
        return gauges

    def reading(self, event: Event) -> tuple[str, int] | None:
        return (event.key, event.after) if isinstance(event, events.Changed) else None

    def turning_point(self, event: Event) -> TurningPoint | None:
        match event:
            case events.ChoiceOwed(table=key, major=True):
                return TurningPoint(f"**{label(self._rules, key)}**.", self._weight(key), key=key)
            case events.Gained(held=held, major=major):
                text = f"**{held_name(self._rules, held)}**."
                if held.row:
                    text = f"{label(self._rules, held.key)}: {text}"
                weight = self._weight(held.key, held.row) if major else Weight.PASSING
                return TurningPoint(text, weight, _key(held), replaces=held.key)
            case events.EntryChanged(name=name) if name:
                return self._entry_changed(event)
            case events.Reacted(reaction=key):
                return TurningPoint(f"{label(self._rules, key)}.", Weight.PASSING)
            case events.CharacterLost():
                return TurningPoint(_("**Was lost for good.**"), Weight.LOST, key="lost")
            case events.Ended(held=held, by_hand=True):
                return TurningPoint(replaces=_key(held))
            case events.ChoiceDropped(table=key, by_hand=True):
                return TurningPoint(replaces=key)
            case Edited(field="lost", after="off"):
                return TurningPoint(replaces="lost")
        return None

    def _entry_changed(self, event: events.EntryChanged) -> TurningPoint | None:
        name, listed, key = escape(event.name), label(self._rules, event.key), f"{event.key}:{event.name}"
        if event.by_hand:
            return TurningPoint(replaces=key) if event.after is None else None
        if event.before is None:
            return TurningPoint(f"{listed}: **{name}**.", Weight.LASTING, key)
        if event.after is None:
            return TurningPoint(_("Lost **{name}** ({list}).", name=name, list=listed), Weight.LASTING)
        return TurningPoint(f"{name} {event.before} → {event.after}.", Weight.PASSING)

    def _weight(self, key: str, row: str = "") -> Weight:
        return Weight.NOTABLE if self._rules.lasts(key, row) else Weight.LASTING

    def _thresholds(self, values: Values, key: str, worst: int) -> list[tuple[str, int]]:
        """Return those thresholds that plainly compare a track with a number or another value."""
        found = []
        for threshold in self._rules.thresholds:
            comparison = _COMPARISON.fullmatch(threshold.when)
            if comparison and comparison[1] == key:
                limit = comparison[2]
                if not limit.isdigit():
                    found.append((label(self._rules, limit), values.evaluate(limit)))
                elif int(limit) != worst:
                    found.append(("", int(limit)))
        return found


def _key(held: Held) -> str:
    return f"{held.key}:{held.row}"
