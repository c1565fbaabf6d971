"""Zamani in a recap. It has no track, so the chart follows the worst level of fear in force."""

from cogs.core.ui.i18n import N_, _
from cogs.core.ui.recap_text import Gauge, RecapText, TurningPoint, Weight
from cogs.games.zamani import terms
from rules.games.zamani import events
from rules.games.zamani.sheet import LEVELS, Settings, Sheet, Trait
from rules.model.events import Event

_EFFECTS = {
    "L": (N_("Was shaken."), Weight.PASSING),
    "M": (N_("Panicked."), Weight.PASSING),
    "H": (N_("Became hysterical."), Weight.NOTABLE),
    "X": (N_("Was paralysed with fear."), Weight.NOTABLE),
    "C": (N_("Fainted."), Weight.NOTABLE),
    "C!": (N_("Went into shock."), Weight.LASTING),
}


class ZamaniRecap(RecapText):
    def gauges(self, sheet: Sheet, settings: Settings) -> dict[str, Gauge]:
        words = [_("calm"), *(f"{_(name)} ({letter})" for letter, name in terms.LEVELS.items())]
        ticks = ["0", *LEVELS]
        return {
            "fear": Gauge(_("Fear"), sheet.fear_rank, 0, len(LEVELS), words=words, ticks=ticks, has_amounts=False),
            "fitness": Gauge(_("Fitness"), sheet.stats.fitness),
            "phobias": Gauge(_("Phobias"), sum(trait.kind == "phobia" for trait in sheet.traits)),
        }

    def reading(self, event: Event) -> tuple[str, int] | None:
        return ("fear", LEVELS.index(event.level) + 1) if isinstance(event, events.EffectStarted) else None

    def turning_point(self, event: Event) -> TurningPoint | None:
        match event:
            case events.EffectStarted(level=level):
                text, weight = _EFFECTS[level]
                return TurningPoint(_(text), weight, key=level)
            case events.ShockTookFitness():
                return TurningPoint(_("Was left with **Nightmares**."), Weight.LASTING, key="nightmares")
            case events.TraitGained(trait=trait, by_hand=False):
                text = _("Gained {trait}.", trait=terms.trait_name(trait))
                return TurningPoint(text, Weight.LASTING if trait.kind == "phobia" else Weight.NOTABLE, _key(trait))
            case events.RecoveryRolled(passed=True):
                return TurningPoint(_("Came out of shock."))
            case events.TraitRemoved(trait=trait):
                return TurningPoint(replaces=_key(trait))
            case events.NightmaresEdited(nightmares=False):
                return TurningPoint(replaces="nightmares")
            case events.ShockEdited(shock=False):
                return TurningPoint(replaces="C!")
        return None


def _key(trait: Trait) -> str:
    return ":".join([trait.kind, trait.like])
