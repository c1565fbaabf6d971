"""The values that a character brings along from earlier play, in `create` and in a party's spreadsheet."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.games.unbound.sheet import Insanity, RuleContext, Sheet, Trauma, held
from rules.games.unbound.tables import INSANITIES, Emotion, InsanityTrack, emotion_at, side_of, track_of
from rules.limits import Count, Name
from rules.parsing.entries import read_entries, write_entries
from rules.refusal import Refusal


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


_SHEET_FIELDS: dict[InsanityTrack, tuple[str, ...]] = {
    "corruptive": (),
    "emotional": ("extremes", "mania"),
    "personality": ("other_self", "switched"),
    "psychosis": ("secretly_cured",),
}


def current_values(sheet: Sheet, context: RuleContext) -> dict[str, Any]:
    emotions = [_EmotionEntry(emotion_at(track, at), abs(at)) for track, at in enumerate(sheet.tracks) if at]
    insanities = [
        _InsanityEntry(track, sheet.insanity(track), **{name: getattr(sheet, name) for name in _SHEET_FIELDS[track]})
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
        if not (entry.insanity.points or any(getattr(entry, name) for name in _SHEET_FIELDS[entry.track])):
            raise Refusal("Give the points of each Insanity after its name, such as: psychosis 1")
        changes[entry.track] = entry.insanity
        changes |= {name: getattr(entry, name) for name in _SHEET_FIELDS[entry.track]}
    sheet = replace(sheet, traumas=read_entries(Trauma, values.get("traumas", "")), **changes)
    tracks = list(sheet.tracks)
    for feeling in read_entries(_EmotionEntry, values.get("emotions", "")):
        if tracks[track_of(feeling.emotion)]:
            raise Refusal("Nobody feels an emotion twice, or together with its opposite. Give one of each pair.")
        tracks[track_of(feeling.emotion)] = side_of(feeling.emotion) * feeling.level
    return replace(sheet, tracks=held(tracks, sheet.holds))
