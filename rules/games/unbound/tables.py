"""Unbound's emotions, kinds of Trauma and Insanity, and fixed numbers."""

from typing import Literal, get_args

from rules.refusal import N_

Emotion = Literal[
    "courage", "fear", "happiness", "sadness", "love", "disgust", "tranquility", "anger", "trust", "surprise"
]
Effect = Literal["fear", "morale", "fellowship", "emotion", "compulsion", "mind-affecting", "turning-on-an-ally"]
TraumaType = Literal["quirk", "trigger", "acute", "chronic", "complex"]
InsanityTrack = Literal["corruptive", "emotional", "personality", "psychosis"]
Way = Literal["time", "remedy", "addressing", "exposure"]

EMOTIONS: tuple[Emotion, ...] = get_args(Emotion)
EFFECTS: tuple[Effect, ...] = get_args(Effect)
TRAUMA_TYPES: tuple[TraumaType, ...] = get_args(TraumaType)
INSANITIES: tuple[InsanityTrack, ...] = get_args(InsanityTrack)

TRACKS = tuple(zip(EMOTIONS[::2], EMOTIONS[1::2], strict=True))
"""Each track's two ends. A position below 0 is the first emotion, and one above 0 the second."""

RESISTS: dict[Emotion, set[Effect]] = {
    "courage": {"fear"},
    "happiness": {"morale", "fellowship"},
    "sadness": {"emotion", "compulsion"},
    "tranquility": {"mind-affecting"},
    "trust": {"turning-on-an-ally"},
}
"""The kinds of effect against which each emotion adds its bonus."""

BOON_LEVEL = 4
URGE_DC = 10
MIND_SAVE_DC = 10
INSANITY_DC = 15


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def track_of(emotion: Emotion) -> int:
    return EMOTIONS.index(emotion) // 2


def side_of(emotion: Emotion) -> int:
    """Return the sign of a step towards this emotion."""
    return 1 if EMOTIONS.index(emotion) % 2 else -1


def emotion_at(track: int, position: int) -> Emotion:
    return TRACKS[track][position > 0]


def bonus_at(level: int) -> int:
    return level // 2


def flight_at(level: int) -> int:
    """Return how many rounds someone flees for at this level of Fear."""
    return max(1, level // 2)


def usual_effects(emotion: Emotion) -> tuple[Effect, ...]:
    """Return the kinds of an effect that names none: what moves towards Fear is a Fear effect."""
    return ("fear",) if emotion == "fear" else ()


TRACK_NAMES = {
    "courage": N_("Courage"),
    "fear": N_("Fear"),
    "happiness": N_("Happiness"),
    "sadness": N_("Sadness"),
    "love": N_("Love"),
    "disgust": N_("Disgust"),
    "tranquility": N_("Tranquility"),
    "anger": N_("Anger"),
    "trust": N_("Trust"),
    "surprise": N_("Surprise"),
    "corruptive": N_("Corruptive Insanity"),
    "emotional": N_("Emotional Insanity"),
    "personality": N_("Personality Insanity"),
    "psychosis": N_("Psychosis"),
}
"""The emotions, and the tracks of Insanity."""
