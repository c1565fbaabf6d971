"""Unbound in a recap."""

from cogs.core.ui.i18n import _
from cogs.core.ui.markdown import bold
from cogs.core.ui.recap_text import Gauge, RecapText, TurningPoint, Weight
from cogs.games.unbound.afflictions.insanity_text import other_self
from cogs.games.unbound.terms import at_level, name_of
from rules.games.unbound import events
from rules.games.unbound.sheet import Settings, Sheet
from rules.model.events import Event

_OFFER = "offer"
"""The key of a failed Mind Save, until the GM has chosen what comes of it."""


class UnboundRecap(RecapText):
    def gauges(self, sheet: Sheet, settings: Settings) -> dict[str, Gauge]:
        sheet = sheet.public
        if settings.emotional_health:
            first = {"health": Gauge(_("Emotional Health"), sheet.health, sheet.stats.full_health, 0)}
        else:
            first = {"emotions": Gauge(_("Emotions"), sum(sheet.felt.values()), 0, 20)}
        return first | {
            "traumas": Gauge(_("Traumas"), len(sheet.traumas)),
            "insanity": Gauge(_("Insanity"), sheet.corruption),
        }

    def reading(self, event: Event) -> tuple[str, int] | None:
        return ("health", event.health) if isinstance(event, events.HealthChanged) else None

    def turning_point(self, event: Event) -> TurningPoint | None:
        match event:
            case events.UrgeFailed(emotion=emotion):
                return TurningPoint(_("Gave in to {emotion}.", emotion=name_of(emotion)), Weight.PASSING)
            case events.MindSaveFailed():
                return TurningPoint(_("Failed a Mind Save."), key=_OFFER)
            case events.OfferDismissed():
                return TurningPoint(_("Failed a Mind Save, and took no lasting harm."), replaces=_OFFER)
            case events.TraumaAccepted(name=name):
                text = _("Suffered a Trauma: {rows}.", rows=bold(name))
                return TurningPoint(text, Weight.LASTING, f"trauma:{name}", _OFFER)
            case events.TraumaRemoved(name=name, way=None):
                return TurningPoint(replaces=f"trauma:{name}")
            case events.TraumaRemoved(name=name):
                return TurningPoint(_("Overcame the Trauma {trauma}.", trauma=bold(name)), Weight.LASTING)
            case events.TraumaTypeChanged(name=name, chronic=True):
                return TurningPoint(_("The Trauma {trauma} became Chronic.", trauma=bold(name)))
            case events.TraumaTypeChanged(name=name):
                return TurningPoint(_("The Trauma {trauma} eased to Acute.", trauma=bold(name)))
            case events.TriggerFired(name=name):
                return TurningPoint(_("Relived the Trauma {trauma}.", trauma=bold(name)), Weight.PASSING)
            case events.InsanityChanged():
                return _insanity(event)
            case events.ManiaChanged(emotion=str(emotion)):
                return TurningPoint(_("Turned manic with **{emotion}**.", emotion=name_of(emotion)))
            case events.PersonalitySwitched(forward=True):
                return TurningPoint(_("Lost control to {other}.", other=other_self(event.other_self)))
        return None


def _insanity(event: events.InsanityChanged) -> TurningPoint | None:
    insanity = at_level(event.track, event.after)
    if event.after > event.before:
        return TurningPoint(_("Fell into **{insanity}**.", insanity=insanity), Weight.LASTING, replaces=_OFFER)
    if event.after == event.before:
        return None
    if event.after:
        return TurningPoint(_("Recovered a little, to **{insanity}**.", insanity=insanity))
    return TurningPoint(_("Was freed of {insanity}.", insanity=name_of(event.track)), Weight.LASTING)
