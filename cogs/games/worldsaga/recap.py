"""World Saga in a recap."""

from cogs.core.ui.i18n import _
from cogs.core.ui.recap_text import Gauge, RecapText, TurningPoint, Weight
from cogs.games.worldsaga.terms import trauma_name
from rules.games.worldsaga import events
from rules.games.worldsaga.sheet import Settings, Sheet
from rules.model.events import Edited, Event


class WorldSagaRecap(RecapText):
    def gauges(self, sheet: Sheet, settings: Settings) -> dict[str, Gauge]:
        return {
            "courage": Gauge(_("Courage"), sheet.courage_left(settings), sheet.maximum(settings), 0, [(_("Fear"), 0)]),
            "fear": Gauge(_("Fear"), sheet.fear),
            "traumas": Gauge(_("Traumas"), len(sheet.traumas)),
        }

    def reading(self, event: Event) -> tuple[str, int] | None:
        match event:
            case (
                events.DamageTaken()
                | events.CourageSurged()
                | events.CourageSpent()
                | events.CourageRecovered()
                | events.ValiantActionUsed()
            ):
                return "courage", event.courage.left
        return None

    def turning_point(self, event: Event) -> TurningPoint | None:
        match event:
            case events.FearGained():
                return TurningPoint(_("Was struck by Fear."), Weight.PASSING)
            case events.CourageSurged():
                return TurningPoint(_("Confronted their Fear, and took heart."))
            case events.TraumaGained(trauma=trauma, resurfaced=True):
                return TurningPoint(_("An old Trauma came back: **{trauma}**.", trauma=trauma_name(trauma)))
            case events.TraumaGained(trauma=trauma) | events.TraumaEdited(trauma=trauma, added=True):
                text = _("Suffered a Trauma: **{trauma}**.", trauma=trauma_name(trauma))
                return TurningPoint(text, Weight.LASTING, key=trauma)
            case events.TraumaEdited(trauma=trauma):
                return TurningPoint(replaces=trauma)
            case events.TraumaTreated(trauma=trauma, suppressed=True):
                return TurningPoint(_("Was treated for **{trauma}**.", trauma=trauma_name(trauma)))
            case events.StateChanged(state="losing-control"):
                return TurningPoint(_("Began to lose control."), Weight.PASSING)
            case events.StateChanged(state="uncontrolled"):
                return TurningPoint(_("Lost all control."))
            case events.StateChanged(state="unconscious"):
                return TurningPoint(_("Fell unconscious."))
            case events.StateChanged():
                return TurningPoint(_("Regained control."), Weight.PASSING)
            case events.Calmed():
                return TurningPoint(_("Was calmed by an ally."), Weight.PASSING)
            case events.ValiantActionUsed():
                if event.spared:
                    return TurningPoint(_("Avoided a Trauma with a Valiant Action."))
                return TurningPoint(_("Took a Valiant Action."), Weight.PASSING)
            case events.CharacterLost():
                return TurningPoint(_("**Was lost to madness.**"), Weight.LOST, key="lost")
            case Edited(field="lost", after="off"):
                return TurningPoint(replaces="lost")
        return None
