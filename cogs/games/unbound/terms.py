"""What each emotion, Trauma and Insanity means, for cards, sheets and help alike."""

from msgspec import Struct

from cogs.core.ui.i18n import N_, _
from cogs.core.ui.markdown import bold, counted, escape
from rules.games.unbound.events import Terms
from rules.games.unbound.sheet import Trauma
from rules.games.unbound.tables import (
    BOON_LEVEL,
    INSANITY_DC,
    URGE_DC,
    Emotion,
    InsanityTrack,
    TraumaType,
    bonus_at,
    flight_at,
)
from rules.parsing.names import listed

NAMES = {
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
    "quirk": N_("Quirk"),
    "trigger": N_("Trigger"),
    "acute": N_("Acute"),
    "chronic": N_("Chronic"),
    "complex": N_("Complex"),
    "psychosis": N_("Psychosis"),
    "composure": N_("Composure"),
    "corruptive": N_("Corruptive Insanity"),
    "emotional": N_("Emotional Insanity"),
    "personality": N_("Personality Insanity"),
    "mind-save": N_("Mind Save"),
    "remedy": N_("remedy"),
    "modifier": N_("modifier"),
    "tracks": N_("emotions"),
}


def name_of(key: str) -> str:
    """Return the name of an emotion, a type of Trauma, an Insanity or a bonus. Release 1.0.0 stored some names."""
    return _(NAMES[key]) if key in NAMES else key


class Feeling(Struct, frozen=True):
    manner: str
    bonus: str
    boon: str
    urge: str
    """What a passed check allows."""
    compelled: str
    """What a failed one forces."""


FEELINGS: dict[Emotion, Feeling] = {
    "courage": Feeling(
        "steadfast and hard to deter",
        "on saves against Fear effects",
        "shut out one Fear source a scene, with /unbound suppress",
        "to retreat or fall back",
        "Cannot retreat or fall back",
    ),
    "fear": Feeling(
        "uneasy, even paranoid",
        "to AC, Perception, physical saves and Defensive Actions when the threat is an ambush or unseen",
        "a free Movement action (Immediate) when a new threat shows in a Surprise round",
        "not to flee for {flight} when ambushed or Wounded",
        "Flees for {flight}",
    ),
    "happiness": Feeling(
        "upbeat and joyful",
        "to resist negative morale and Fellowship effects",
        "rush any action that can be rushed, with no penalty",
        "not to be distracted, even in combat",
        "Is drawn to something else, and may provoke on the way there",
    ),
    "sadness": Feeling(
        "listless and resigned",
        "to resist Emotion and Compulsion",
        "a Quick Action even when cut to a single Basic Action",
        "to accept a tactical, aid or morale bonus",
        "Sees no point, and resists the tactical, aid or morale bonus",
    ),
    "love": Feeling(
        "compassionate and affectionate",
        "on checks that directly help another creature",
        "Aid Another is 1 step faster, down to an Immediate Action",
        "to target anyone but the one they are infatuated with",
        "Can target nobody but the one they are infatuated with",
    ),
    "disgust": Feeling(
        "disdainful, keeping their distance",
        "on checks to avoid physical contact",
        "Withdraw takes a single Basic Action",
        "to target another creature directly",
        "Cannot bring themselves to target another creature directly",
    ),
    "tranquility": Feeling(
        "calm and at ease",
        "to resist Mind-Affecting effects",
        "Initiative and reaction checks can take 10",
        "to use an Immediate Action, or any action in a Surprise round",
        "Stays placid: no action in the Surprise round, and no Immediate Action",
    ),
    "anger": Feeling(
        "visibly frustrated",
        "to Intimidate or to physically manipulate something",
        "one more Immediate Action or reaction each turn",
        "not to lash out when slighted",
        "Lashes out violently",
    ),
    "trust": Feeling(
        "sure of those around them",
        "to resist doubting or turning on an ally or a neutral person",
        "{aid} more from Aid Another for an ally or a neutral person",
        "not to believe at once whatever they are told",
        "Believes what was said, at once",
    ),
    "surprise": Feeling(
        "wary and cautious",
        "on checks to learn something new or notice hidden details",
        "one more Basic Action in a Surprise round",
        "to trust or believe an unverified source",
        "Will not trust or believe the source",
    ),
}

TRAUMA_MEANINGS: dict[TraumaType, str] = {
    "quirk": "a habit to roleplay, with no penalty",
    "trigger": "a situation sets an emotion to a level",
    "acute": "one event's mark, which may hold an emotion",
    "chronic": "deep and lasting, and may worsen untreated",
    "complex": "grown from other Traumas, which must go first",
}

INSANITY_MEANINGS: dict[InsanityTrack, str] = {
    "corruptive": (
        "The veil is thin. Each level makes events of the Feywild, the Shadow plane or the Void likelier "
        "where they can occur, and they may touch nobody else."
    ),
    "emotional": "Each waking takes a check at DC {dc}, or a coin picks a mania that adds {points} to one emotion.",
    "personality": "Facing what caused it takes a check at DC {dc}, or the other self takes over.",
    "psychosis": "Under stress the GM rolls a check at DC {dc}, and does not say what is real.",
}


def emotion_effects(emotion: Emotion, level: int) -> list[str]:
    feeling = FEELINGS[emotion]
    lines = [f"• **+{bonus_at(level)}** {feeling.bonus}"] if bonus_at(level) else []
    if level >= BOON_LEVEL:
        lines.append(f"• Boon: {feeling.boon.format(aid=f'+{level // 4}')}")
    return [*lines, f"• Urge: **DC {URGE_DC + level}** {at_level(feeling.urge, level)}"]


def urge_in_general(emotion: Emotion) -> str:
    return FEELINGS[emotion].urge.format(flight="half the level in rounds")


def at_level(text: str, level: int) -> str:
    return text.format(flight=counted(flight_at(level), "round"))


def insanity_effect(track: InsanityTrack, points: int) -> str:
    return INSANITY_MEANINGS[track].format(dc=INSANITY_DC + points, points=points)


def untold(points: int, known: int) -> str:
    return (
        f"is down to **Psychosis {points}**. The table sees {known}, until you set `points` in /unbound insanity set."
    )


def other_self(name: str) -> str:
    return bold(name) if name else "the other self"


def trauma_effects(trauma: Trauma) -> list[str]:
    lines = []
    if trauma.emotion and trauma.type == "trigger":
        unless = ", unless a Composure check passes" * trauma.resistible
        extreme = " Extreme: it may bring further Trauma." * trauma.extreme
        lines.append(f"• Sets {trauma.emotion.title()} to {trauma.level} on /unbound trauma trigger{unless}.{extreme}")
    elif trauma.emotion:
        lines.append(f"• Holds {trauma.emotion.title()} at {trauma.level} or more.")
    elif trauma.type == "quirk":
        lines.append("• For roleplay, with no penalty.")
    if trauma.worsens:
        so_far = f" ({trauma.untreated} so far)" if trauma.untreated else ""
        lines.append(f"• Worsens every {counted(trauma.worsens, 'untreated day')}{so_far}.")
    if trauma.type == "chronic":
        lines.append("• Eases to Acute before it can go.")
    if trauma.parts:
        lines.append(f"• Cannot be treated until these are gone: {listed(map(escape, trauma.parts))}.")
    return lines


def progress(terms: Terms, passed: int, failed: int) -> str:
    counts = f"{passed}/{terms.passes} passes to remove, {failed}/{terms.failures} failed exposures to worsen"
    return f"DC {terms.dc}, {counts}{' (house rule)' * terms.house}"


def quoted(notes: str) -> list[str]:
    return [f"“{escape(notes)}”"] if notes else []
