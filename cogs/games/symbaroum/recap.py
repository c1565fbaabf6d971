"""Symbaroum in a recap."""

from cogs.core.ui.i18n import _, and_list
from cogs.core.ui.recap_text import Gauge, RecapText, TurningPoint, Weight
from cogs.games.symbaroum.terms import RowText
from rules.games.symbaroum import events
from rules.games.symbaroum.sheet import Settings, Sheet
from rules.model.events import Edited, Event


class SymbaroumRecap(RecapText):
    def __init__(self, rows: RowText) -> None:
        self._rows = rows

    def gauges(self, sheet: Sheet, settings: Settings) -> dict[str, Gauge]:
        threshold = (_("the Threshold for Trauma"), sheet.stats.threshold)
        return {
            "despair": Gauge(_("Despair"), sheet.despair, 0, sheet.stats.maximum, [threshold]),
            "permanent": Gauge(_("Permanent Despair"), sheet.permanent),
        }

    def reading(self, event: Event) -> tuple[str, int] | None:
        match event:
            case events.DespairGained() | events.DespairRemoved() | events.TraumaGained(chosen=()):
                return "despair", event.total
        return None

    def turning_point(self, event: Event) -> TurningPoint | None:
        match event:
            case events.TraumaGained(reaction=reaction, condition=condition):
                rows = and_list(f"**{self._rows.name(row)}**" for row in (reaction, condition))
                return TurningPoint(_("Suffered a Trauma: {rows}.", rows=rows), Weight.LASTING, key="trauma")
            case events.DespairRemoved(permanent=True) if event.amount:
                return TurningPoint(_("Was healed of permanent Despair."))
            case events.CharacterLost():
                return TurningPoint(_("**Was lost to Complete Despair.**"), Weight.LOST, key="lost")
            case events.AttributeTested(final=True, passed=passed):
                return TurningPoint(_("Succeeded at one final action.") if passed else _("Failed at one final action."))
            case Edited(field="traumatised", after="off"):
                return TurningPoint(replaces="trauma")
            case Edited(field="lost", after="off"):
                return TurningPoint(replaces="lost")
        return None
