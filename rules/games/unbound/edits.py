"""Setting values by hand, with none of their consequences: in `edit`, in `create` and from a spreadsheet."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct, defstruct
from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.unbound import emotions
from rules.games.unbound.afflictions.trauma import find_trauma, with_trauma
from rules.games.unbound.events import TraumaEdited
from rules.games.unbound.sheet import Insanity, RuleContext, Sheet, Step, Trauma, Treatment, held
from rules.games.unbound.tables import EMOTIONS, INSANITIES, Emotion, InsanityTrack, emotion_at, side_of, track_of
from rules.limits import Count, Name
from rules.model.edits import amend
from rules.model.events import Edited
from rules.parsing.entries import read_entries, write_entries
from rules.parsing.fields import Field, fields_of
from rules.parsing.names import find, normalize
from rules.refusal import N_, Refusal

_VALUES: type[Struct] = defstruct(
    "Values",
    [
        ("health", Annotated[Count, Meta(description="Emotional Health")]),
        ("fleeing", Annotated[Count, Meta(description="rounds of fleeing left")]),
        *((emotion, Annotated[Count, Meta(description="its level, before any mania")]) for emotion in EMOTIONS),
    ],
)
SHEET_FIELDS = fields_of(_VALUES)
TREATMENT_FIELDS = tuple(field for field in fields_of(Treatment) if field.meaning)
TRAUMA_FIELDS = tuple(field for field in fields_of(Trauma) if field.meaning) + TREATMENT_FIELDS


def edit(
    sheet: Sheet,
    context: RuleContext,
    dice: Dice,
    stats: Mapping[str, object],
    field: str | None = None,
    value: str | None = None,
    *,
    by_gm: bool,
) -> Step:
    """Change stats, and for a GM one other `field` to a typed `value`.

    Under Psychosis a player cannot change their Composure, which would decide the secret check for them.
    """
    if (field or value) and not by_gm:
        raise Refusal("Players can edit their scores and bonuses. `field` and `value` are for a GM.")
    if (field is None) != (value is None):
        raise Refusal("`field` and `value` go together, such as `health` and `7`.")
    new_stats, edits = amend(sheet.stats, **stats)
    if not by_gm and sheet.public.psychosis.points and new_stats.composure != sheet.stats.composure:
        raise Refusal("Composure decides the secret checks of Psychosis, so only a GM changes it, with /unbound edit.")
    step = Step(replace(sheet, stats=new_stats), edits)
    if field is None or value is None:
        return step
    found = find(SHEET_FIELDS, field, N_("There is no field called “{name}”."))
    return step.then(_set(step.sheet, context, found.name, found.parse(value)))


def edit_trauma(sheet: Sheet, context: RuleContext, dice: Dice, name: str, field: str, value: str) -> Step:
    trauma, edits = _amend_trauma(
        find_trauma(sheet.traumas, name), find(TRAUMA_FIELDS, field, N_("There is no field called “{name}”.")), value
    )
    edited = tuple(TraumaEdited(trauma.name, edit.field, edit.before, edit.after) for edit in edits)
    return Step(sheet, edited).then(emotions.apply_holds(sheet, with_trauma(sheet, trauma)))


def _amend_trauma(trauma: Trauma, field: Field, text: str) -> tuple[Trauma, tuple[Edited, ...]]:
    if field.name == "emotion" and normalize(text) == "none" and trauma.holds:
        return replace(trauma, emotion=None), (Edited(field.name, str(trauma.emotion), "none"),)
    changes = {field.attribute: field.parse(text)}
    if field not in TREATMENT_FIELDS:
        return amend(trauma, **changes)
    treatment = trauma.treatment
    if field.name == "dc" and treatment.worse:  # a DC that is set by hand is the whole DC
        treatment = replace(treatment, dc=None, worse=0)
    treatment, edits = amend(treatment, **changes)
    return replace(trauma, treatment=treatment), edits


def _set(sheet: Sheet, context: RuleContext, name: str, value: int) -> Step:
    if name in EMOTIONS:
        return emotions.move_to(sheet, context, EMOTIONS[EMOTIONS.index(name)], value, harmful=False)
    if name == "fleeing":
        return Step(*amend(sheet, fleeing=value))
    full = sheet.stats.full_health
    if value > full:
        raise Refusal("Their Emotional Health is {full} at most. `health-bonus` raises that.", full=full)
    edits = (Edited(name, str(sheet.health), str(value)),) if value != sheet.health else ()
    return Step(replace(sheet, strain=full - value), edits)


class Veteran(Struct):
    health: Annotated[Count, Meta(description="Emotional Health left")] = 0
    emotions: Annotated[str, Meta(description="Such as: fear 2, trust 1")] = ""
    traumas: Annotated[str, Meta(description="Such as: Fire (trigger, fear), Tic (quirk)")] = ""
    insanity: Annotated[str, Meta(description="Such as: psychosis 1")] = ""


class _EmotionEntry(Struct):
    emotion: Emotion
    level: Count = 1


class _InsanityEntry(Struct):
    """A track, and those of the sheet's own fields that go with it."""

    track: InsanityTrack
    insanity: Insanity
    extremes: tuple[Emotion, ...] = ()
    mania: Emotion | None = None
    other_self: Name = ""
    switched: bool = False
    secretly_cured: Count = 0


_INSANITY_FIELDS: dict[InsanityTrack, tuple[str, ...]] = {
    "corruptive": (),
    "emotional": ("extremes", "mania"),
    "personality": ("other_self", "switched"),
    "psychosis": ("secretly_cured",),
}


def current_values(sheet: Sheet, context: RuleContext) -> dict[str, Any]:
    emotions = [_EmotionEntry(emotion_at(track, at), abs(at)) for track, at in enumerate(sheet.tracks) if at]
    insanities = [
        _InsanityEntry(track, sheet.insanity(track), **{name: getattr(sheet, name) for name in _INSANITY_FIELDS[track]})
        for track in INSANITIES
    ]
    return {
        "health": sheet.health,
        "full_health": sheet.stats.full_health,
        "composure": sheet.stats.composure,
        "corruption": sheet.public.corruption,
        "emotions": write_entries(emotions),
        "traumas": write_entries(sheet.traumas),
        "insanity": write_entries(e for e in insanities if e != _InsanityEntry(e.track, Insanity())),
    }


def with_current_values(sheet: Sheet, context: RuleContext, values: Mapping[str, Any]) -> Sheet:
    full = sheet.stats.full_health
    if values.get("health", full) > full:
        raise Refusal("Their full Emotional Health is {full}, so they cannot have more.", full=full)
    changes: dict[str, Any] = {"strain": full - values.get("health", full)}
    for entry in read_entries(_InsanityEntry, values.get("insanity", "")):
        if not (entry.insanity.points or any(getattr(entry, name) for name in _INSANITY_FIELDS[entry.track])):
            raise Refusal("Give the points of each Insanity after its name, such as: psychosis 1")
        changes[entry.track] = entry.insanity
        changes |= {name: getattr(entry, name) for name in _INSANITY_FIELDS[entry.track]}
    sheet = replace(sheet, traumas=read_entries(Trauma, values.get("traumas", "")), **changes)
    tracks = list(sheet.tracks)
    for feeling in read_entries(_EmotionEntry, values.get("emotions", "")):
        if tracks[track_of(feeling.emotion)]:
            raise Refusal("Nobody feels an emotion twice, or together with its opposite. Give one of each pair.")
        tracks[track_of(feeling.emotion)] = side_of(feeling.emotion) * feeling.level
    return replace(sheet, tracks=held(tracks, sheet.holds))
