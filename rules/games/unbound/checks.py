"""The checks that a character can owe, and the arithmetic of each."""

from typing import Annotated, Self, assert_never

from msgspec import Meta
from msgspec.structs import replace

from rules.games.unbound.events import Roll, Terms
from rules.games.unbound.sheet import Care, Positive, Settings, Sheet, bounded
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
)
from rules.limits import Count, Name, Number, Tally
from rules.model.ruleset import Check
from rules.parsing.names import named, normalize


class UnboundCheck(Check, frozen=True, kw_only=True):
    modifier: Number = 0
    against: Annotated[tuple[Effect, ...], Meta(max_length=len(EFFECTS))] = ()

    def adjusted(self, modifier: int, against: tuple[Effect, ...] = ()) -> Self:
        kinds = tuple(dict.fromkeys(self.against + against))
        return replace(self, modifier=bounded(self.modifier + modifier), against=kinds)


class ComposureCheck(UnboundCheck, frozen=True, tag="ComposureCheck"):
    dc: Positive
    emotion: Emotion | None = None
    steps: Count = 0
    source: Name = ""
    trauma: Name = ""


class UrgeCheck(UnboundCheck, frozen=True, tag="UrgeCheck"):
    emotion: Emotion


class SuppressCheck(UnboundCheck, frozen=True, tag="SuppressCheck"):
    dc: Positive
    source: Name


class TriggerCheck(UnboundCheck, frozen=True, tag="TriggerCheck"):
    trauma: Name


class MindSave(UnboundCheck, frozen=True, tag="MindSave"):
    lasting = True
    dc: Tally


class ManiaCheck(UnboundCheck, frozen=True, tag="ManiaCheck"):
    single = True
    lasting = True
    waking: bool = False


class PersonalityCheck(UnboundCheck, frozen=True, tag="PersonalityCheck"):
    """To keep control from the other self."""

    single = True


class ReturnCheck(UnboundCheck, frozen=True, tag="ReturnCheck"):
    """To take control back. It is the day's, and so outlasts a scene."""

    single = True
    lasting = True


AnyCheck = (
    ComposureCheck | UrgeCheck | SuppressCheck | TriggerCheck | MindSave | ManiaCheck | PersonalityCheck | ReturnCheck
)


def contest_of(sheet: Sheet) -> PersonalityCheck | ReturnCheck:
    """The check against the other self, as things stand."""
    return ReturnCheck() if sheet.switched else PersonalityCheck()


def is_due(sheet: Sheet, settings: Settings, check: AnyCheck) -> bool:
    match check:
        case UrgeCheck():
            return check.emotion in sheet.felt
        case MindSave():
            return settings.emotional_health
        case TriggerCheck():
            trauma = named(sheet.traumas, check.trauma)
            return trauma is not None and trauma.type == "trigger" and not trauma.care.suppressed
        case ManiaCheck():
            return sheet.emotional.active
        case PersonalityCheck() | ReturnCheck():
            return sheet.personality.active and sheet.switched == isinstance(check, ReturnCheck)
    return True


def is_braved(sheet: Sheet, check: AnyCheck) -> bool:
    """Whether the check is against the Fear of the suppressed source, and not against something else that it does."""
    if (
        not isinstance(check, ComposureCheck)
        or not check.source
        or normalize(check.source) != normalize(sheet.suppressing)
    ):
        return False
    return check.emotion in (None, "fear") or "fear" in check.against


def terms_of(care: Care, settings: Settings) -> Terms:
    return Terms(
        bounded((care.dc or settings.trauma_dc) + care.worse, 1),
        care.passes or settings.trauma_passes,
        care.failures or settings.trauma_failures,
        house=None in (care.dc, care.passes, care.failures),
    )


def roll_for(sheet: Sheet, settings: Settings, check: AnyCheck) -> Roll:
    match check:
        case ComposureCheck() | SuppressCheck():
            return Roll(check.dc, _composure(sheet, check))
        case UrgeCheck(emotion=emotion):
            return Roll(URGE_DC + sheet.felt.get(emotion, 0), _composure(sheet, check), (URGE_DC, emotion.title()))
        case TriggerCheck():
            trauma = named(sheet.traumas, check.trauma)
            return care_roll(sheet, settings, trauma.care if trauma else Care(), check)
        case MindSave():
            entered = sheet.stats.mind_save is not None
            bonuses = (("Mind Save", mind_save_bonus(sheet, settings)), *_extras(sheet, check))
            return Roll(check.dc, bonuses, (MIND_SAVE_DC, "tracks"), house=None if entered else "bonus")
        case ManiaCheck():
            return insanity_roll(sheet, "emotional", check)
        case PersonalityCheck() | ReturnCheck():
            return insanity_roll(sheet, "personality", check)
    assert_never(check)


def care_roll(sheet: Sheet, settings: Settings, care: Care, check: UnboundCheck) -> Roll:
    return Roll(terms_of(care, settings).dc, _composure(sheet, check), house=None if care.dc else "dc")


def insanity_roll(sheet: Sheet, track: InsanityTrack, check: UnboundCheck) -> Roll:
    return Roll(INSANITY_DC + sheet.insanity(track).points, _composure(sheet, check), (INSANITY_DC, track.title()))


def mind_save_bonus(sheet: Sheet, settings: Settings) -> int:
    if sheet.stats.mind_save is not None:
        return sheet.stats.mind_save
    return sheet.stats.highest_mind if settings.mind_save == "highest" else 0


def _composure(sheet: Sheet, check: UnboundCheck) -> tuple[tuple[str, int], ...]:
    return (("Composure", sheet.stats.composure), *_extras(sheet, check))


def _extras(sheet: Sheet, check: UnboundCheck) -> list[tuple[str, int]]:
    resisting = [
        (emotion.title(), bonus_at(level))
        for emotion, level in sheet.felt.items()
        if not RESISTS.get(emotion, set()).isdisjoint(check.against)
    ]
    return [(name, bonus) for name, bonus in (*resisting, ("modifier", check.modifier)) if bonus]
