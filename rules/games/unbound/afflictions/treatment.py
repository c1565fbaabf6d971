"""The four ways to remove a Trauma or a point of natural Insanity.

The events made here do not say what was treated. The caller fills that in with `TreatmentChange.events_about`.
"""

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.unbound import events
from rules.games.unbound.checks import UnboundCheck, terms_of, treatment_roll
from rules.games.unbound.events import AnyTreatmentEvent
from rules.games.unbound.sheet import Settings, Sheet, Treatment, clamp
from rules.games.unbound.tables import InsanityTrack, Way
from rules.refusal import Refusal


class Attempt(Struct, frozen=True):
    """One attempt at treatment, as a player or GM asked for it."""

    way: Way
    bonus: int = 0
    days: int | None = None
    """How long time takes, or how long a remedy suppresses. A remedy with no days removes."""
    passed: bool | None = None
    """A result from the group's own book, in place of the roll."""
    by_gm: bool = False
    own_dice: bool = False
    """Whether the face was typed in."""

    @property
    def sways_result(self) -> bool:
        return bool(self.bonus) or self.passed is not None


class TreatmentChange(Struct, frozen=True):
    """A treatment after a change, and what happened to it."""

    treatment: Treatment
    events: tuple[AnyTreatmentEvent, ...] = ()
    cured: bool = False
    exposure_failed: bool = False

    def then(self, later: "TreatmentChange") -> "TreatmentChange":
        return replace(self, treatment=later.treatment, events=self.events + later.events)

    def events_about(self, name: str = "", track: InsanityTrack | None = None) -> tuple[AnyTreatmentEvent, ...]:
        return tuple(
            replace(event, name=name, track=track) if isinstance(event, events.TreatmentEvent) else event
            for event in self.events
        )


def treat(treatment: Treatment, sheet: Sheet, settings: Settings, dice: Dice, attempt: Attempt) -> TreatmentChange:
    _require_allowed(treatment, settings, attempt)
    way, days = attempt.way, attempt.days or 0
    if way == "time":
        counting = replace(treatment, fades=days, quiet=min(treatment.quiet, max(0, days - 1)))
        return TreatmentChange(counting, (events.QuietDaysSet(days, name=""),))
    if way == "addressing":
        treatment = replace(treatment, addressed=True)
    attempted = _roll(treatment, sheet, settings, dice, attempt)
    outcome = TreatmentChange(treatment, (attempted,), exposure_failed=way == "exposure" and not attempted.passed)
    if way != "remedy":
        return _count_check(outcome, settings, passed=attempted.passed)
    if attempted.passed and days:
        lasts = max(days, treatment.suppressed)
        return outcome.then(
            TreatmentChange(replace(treatment, suppressed=lasts), (events.SuppressionChanged(lasts, name=""),))
        )
    return replace(outcome, treatment=without_progress(treatment), cured=True) if attempted.passed else outcome


def reset_quiet_days(treatment: Treatment) -> TreatmentChange:
    """Start the quiet days again, after a related failure."""
    reset = (events.QuietDaysSet(treatment.fades, reset=True, name=""),) if treatment.fades else ()
    return TreatmentChange(replace(treatment, quiet=0), reset)


def worsen(treatment: Treatment, settings: Settings, times: int) -> TreatmentChange:
    """Raise the DC so many times, or lower it if `times` is negative."""
    base = treatment.dc or settings.trauma_dc
    before = clamp(base + treatment.worse, 1)
    after = clamp(before + times * settings.worsening, 1)
    return TreatmentChange(replace(treatment, worse=after - base), (events.DcChanged(before, after, name=""),))


def pass_days(treatment: Treatment, days: int) -> tuple[TreatmentChange, int]:
    """Let days pass. Also return how many times the quiet days ran out, each of which is a cure."""
    cures, quiet = divmod(treatment.quiet + days, treatment.fades) if treatment.fades else (0, 0)
    wore_off = (events.SuppressionChanged(0, name=""),) if 0 < treatment.suppressed <= days else ()
    kept = without_progress(treatment) if cures else treatment
    later = replace(kept, quiet=quiet, suppressed=max(0, treatment.suppressed - days), addressed=False)
    return TreatmentChange(later, wore_off), cures


def without_progress(treatment: Treatment) -> Treatment:
    return replace(treatment, passed=0, failed=0, quiet=0)


def _require_allowed(treatment: Treatment, settings: Settings, attempt: Attempt) -> None:
    if not attempt.by_gm:
        if attempt.way == "time":
            raise Refusal("Only a GM says how long time takes to heal. Choose another `way`.")
        if attempt.sways_result and settings.table_dice == "gms":
            raise Refusal(
                "In this campaign only a GM gives a roll a bonus or a result. Leave them empty, or ask a GM to roll."
            )
        if attempt.way == "addressing" and treatment.addressed:
            raise Refusal(
                "They have already addressed it today. Wait for the GM's /rest or /time, or ask a GM to roll it."
            )
    if attempt.way == "time" and attempt.days is None:
        raise Refusal(
            "Fill in `days` with the number of quiet days that heal it, or 0 for never. /time and /rest count them."
        )
    if attempt.way not in ("time", "remedy") and attempt.days is not None:
        raise Refusal("`days` is only for Time or a Remedy, so leave it empty. The GM can make days pass with /time.")


def _roll(
    treatment: Treatment, sheet: Sheet, settings: Settings, dice: Dice, attempt: Attempt
) -> events.TreatmentAttempted:
    if attempt.passed is not None:
        return events.TreatmentAttempted(attempt.way, attempt.passed, None, name="")
    roll = treatment_roll(sheet, settings, treatment, UnboundCheck(modifier=attempt.bonus))
    if attempt.way == "remedy":
        roll = replace(roll, bonuses=(("remedy", attempt.bonus),))
    roll = roll.rolled(dice)
    return events.TreatmentAttempted(attempt.way, roll.passed, roll, name="")


def _count_check(outcome: TreatmentChange, settings: Settings, *, passed: bool) -> TreatmentChange:
    """Count a check of addressing or exposure. Enough passes cure, and enough failed exposures worsen."""
    old, terms = outcome.treatment, terms_of(outcome.treatment, settings)
    new = replace(old, passed=clamp(old.passed + passed), failed=clamp(old.failed + outcome.exposure_failed))
    outcome = outcome.then(TreatmentChange(new, (events.TreatmentProgressed(new.passed, new.failed, terms),)))
    if passed:
        return replace(outcome, treatment=without_progress(new), cured=True) if new.passed >= terms.passes else outcome
    if outcome.exposure_failed and new.failed >= terms.failures:
        outcome = outcome.then(worsen(replace(new, failed=0), settings, 1))
    return outcome.then(reset_quiet_days(outcome.treatment))
