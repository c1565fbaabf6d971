"""The checks that a character can owe, the arithmetic of each, and the threat that a GM can prepare."""

from typing import Annotated, ClassVar, Self, assert_never

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.games.unbound.events import Roll, Terms
from rules.games.unbound.sheet import Positive, Settings, Sheet, Treatment, clamp
from rules.games.unbound.tables import (
    EFFECTS,
    INSANITY_DC,
    MIND_SAVE_DC,
    RESISTS,
    URGE_DC,
    Effect,
    Emotion,
    InsanityTrack,
    bonus_at,
    usual_effects,
)
from rules.limits import Count, Name, Number, Tally
from rules.model.ruleset import Check
from rules.parsing.names import find_all, named, normalize
from rules.refusal import N_, InvalidValue, Refusal


class UnboundCheck(Check, frozen=True, kw_only=True):
    adjustments = ("modifier", "against")
    modifier: Number = 0
    against: Annotated[tuple[Effect, ...], Meta(max_length=len(EFFECTS))] = ()

    def adjusted_like(self, typed: Self) -> Self:
        """Add the typed kinds of effect to the call's own, which a player cannot take away."""
        kinds = tuple(dict.fromkeys(self.against + typed.against))
        return replace(self, modifier=clamp(self.modifier + typed.modifier), against=kinds)


class ComposureCheck(UnboundCheck, frozen=True, tag="ComposureCheck"):
    difficulty = ("dc", "steps", "modifier")
    source_field: ClassVar = "source"
    secret_fields: ClassVar = ("source",)
    dc: Positive
    emotion: Emotion | None = None
    steps: Count = 0
    source: Name = ""
    trauma: Name = ""

    def matches(self, typed: Check) -> bool:
        """A typed check is this one if it has the same DC, and differs in nothing else that it gives."""
        if not isinstance(typed, ComposureCheck) or typed.dc != self.dc:
            return False
        names = ((typed.source, self.source), (typed.trauma, self.trauma))
        return (
            typed.emotion in (None, self.emotion)
            and typed.steps in (0, self.steps)
            and all(normalize(own).startswith(normalize(given)) for given, own in names)
        )

    def with_defaults(self) -> Self:
        """Fill in what a new check leaves out: one step, and the usual kind of effect."""
        if self.emotion:
            return replace(self, steps=self.steps or 1, against=self.against or usual_effects(self.emotion))
        if self.steps:
            raise Refusal("You gave `steps`, so also choose the `emotion` that rises.")
        return self


class UrgeCheck(UnboundCheck, frozen=True, tag="UrgeCheck"):
    emotion: Emotion


class SuppressCheck(UnboundCheck, frozen=True, tag="SuppressCheck"):
    source_field: ClassVar = "source"
    secret_fields: ClassVar = ("source",)
    dc: Positive
    source: Name


class TriggerCheck(UnboundCheck, frozen=True, tag="TriggerCheck"):
    trauma: Name


class MindSave(UnboundCheck, frozen=True, tag="MindSave"):
    dc: Tally


class ManiaCheck(UnboundCheck, frozen=True, tag="ManiaCheck"):
    single = True
    waking: bool = False


class PersonalityCheck(UnboundCheck, frozen=True, tag="PersonalityCheck"):
    """The check that keeps the other self from taking over."""

    single = True


class ReturnCheck(UnboundCheck, frozen=True, tag="ReturnCheck"):
    """The daily check that takes control back from the other self."""

    single = True


AnyCheck = (
    ComposureCheck | UrgeCheck | SuppressCheck | TriggerCheck | MindSave | ManiaCheck | PersonalityCheck | ReturnCheck
)


class _Kind(Struct, frozen=True):
    name: Effect


def parse_effects(typed: str | None) -> tuple[Effect, ...]:
    """Read kinds of effect, such as `Fear, mind affecting`."""
    if not typed:
        return ()
    hyphenated = ",".join("-".join(part.split()) for part in typed.split(","))
    return tuple(
        kind.name
        for kind in find_all(map(_Kind, EFFECTS), hyphenated, N_("There is no kind of effect called “{name}”."))
    )


def personality_check_for(sheet: Sheet) -> PersonalityCheck | ReturnCheck:
    """Return the check that keeps control, or the one that regains it if the other self has it."""
    return ReturnCheck() if sheet.switched else PersonalityCheck()


def is_due(sheet: Sheet, settings: Settings, check: AnyCheck) -> bool:
    """Whether the cause of a check still stands."""
    match check:
        case UrgeCheck():
            return check.emotion in sheet.felt
        case MindSave():
            return settings.emotional_health and not sheet.health
        case TriggerCheck():
            trauma = named(sheet.traumas, check.trauma)
            return trauma is not None and trauma.type == "trigger" and not trauma.treatment.suppressed
        case ManiaCheck():
            return sheet.emotional.active
        case PersonalityCheck() | ReturnCheck():
            return sheet.personality.active and sheet.switched == isinstance(check, ReturnCheck)
    return not is_suppressed(sheet, check)


def is_suppressed(sheet: Sheet, check: AnyCheck) -> bool:
    """Whether the check is against the Fear of a source that Courage suppresses. Its other effects still count."""
    if (
        not isinstance(check, ComposureCheck)
        or not check.source
        or normalize(check.source) != normalize(sheet.suppressing)
    ):
        return False
    return check.emotion in (None, "fear") or "fear" in check.against


def terms_of(treatment: Treatment, settings: Settings) -> Terms:
    return Terms(
        clamp((treatment.dc or settings.trauma_dc) + treatment.worse, 1),
        treatment.passes or settings.trauma_passes,
        treatment.failures or settings.trauma_failures,
        house=None in (treatment.dc, treatment.passes, treatment.failures),
    )


def roll_for(sheet: Sheet, settings: Settings, check: AnyCheck) -> Roll:
    """Work out a check's DC and bonuses, without rolling it."""
    match check:
        case ComposureCheck() | SuppressCheck():
            return Roll(check.dc, _composure(sheet, check))
        case UrgeCheck(emotion=emotion):
            return Roll(URGE_DC + sheet.felt.get(emotion, 0), _composure(sheet, check), (URGE_DC, emotion))
        case TriggerCheck():
            trauma = named(sheet.traumas, check.trauma)
            return treatment_roll(sheet, settings, trauma.treatment if trauma else Treatment(), check)
        case MindSave():
            entered = sheet.stats.mind_save is not None
            bonuses = (("mind-save", mind_save_bonus(sheet, settings)), *_extras(sheet, check))
            return Roll(check.dc, bonuses, (MIND_SAVE_DC, "tracks"), house=None if entered else "bonus")
        case ManiaCheck():
            return insanity_roll(sheet, "emotional", check)
        case PersonalityCheck() | ReturnCheck():
            return insanity_roll(sheet, "personality", check)
    assert_never(check)


def treatment_roll(sheet: Sheet, settings: Settings, treatment: Treatment, check: UnboundCheck) -> Roll:
    return Roll(terms_of(treatment, settings).dc, _composure(sheet, check), house=None if treatment.dc else "dc")


def insanity_roll(sheet: Sheet, track: InsanityTrack, check: UnboundCheck) -> Roll:
    return Roll(INSANITY_DC + sheet.insanity(track).points, _composure(sheet, check), (INSANITY_DC, track))


def mind_save_bonus(sheet: Sheet, settings: Settings) -> int:
    if sheet.stats.mind_save is not None:
        return sheet.stats.mind_save
    return sheet.stats.highest_mind if settings.mind_save == "highest" else 0


def _composure(sheet: Sheet, check: UnboundCheck) -> tuple[tuple[str, int], ...]:
    return (("composure", sheet.stats.composure), *_extras(sheet, check))


def _extras(sheet: Sheet, check: UnboundCheck) -> list[tuple[str, int]]:
    resisting = [
        (emotion, bonus_at(level))
        for emotion, level in sheet.felt.items()
        if not RESISTS.get(emotion, set()).isdisjoint(check.against)
    ]
    return [(name, bonus) for name, bonus in (*resisting, ("modifier", check.modifier)) if bonus]


class UnboundThreat(Struct, frozen=True):
    dc: Annotated[Positive, Meta(description="The total to reach")]
    emotion: Annotated[Emotion | None, Meta(description="Emotion that rises on a failure")] = None
    steps: Annotated[Positive | None, Meta(description="Steps it rises by. Default: 1")] = None
    modifier: Annotated[Number, Meta(description="Bonus or penalty")] = 0
    against: Annotated[str, Meta(max_length=200, description="Kind of effect, such as fear")] = ""

    def __post_init__(self) -> None:
        try:
            self.check("").with_defaults()
        except Refusal as refusal:
            raise InvalidValue(*refusal.sentences, **refusal.values) from None

    def check(self, source: str) -> ComposureCheck:
        against = parse_effects(self.against)
        return ComposureCheck(self.dc, self.emotion, self.steps or 0, source, modifier=self.modifier, against=against)

    def complete(self, typed: ComposureCheck) -> ComposureCheck:
        """Return a check against this threat, with the prepared value of each option that was left out."""
        return replace(
            typed,
            emotion=typed.emotion or self.emotion,
            steps=typed.steps or self.steps or 0,
            modifier=typed.modifier or self.modifier,
            against=typed.against or parse_effects(self.against),
        )
