"""What /help and the demo say about Unbound."""

from cogs.core.ui.renderer import GameHelp
from cogs.games.unbound.terms import FEELINGS, INSANITY_MEANINGS, TRAUMA_MEANINGS, urge_in_general
from cogs.games.unbound.trauma_form import EXAMPLES
from rules.games.unbound.tables import TRACKS, Emotion, InsanityTrack, TraumaType


def _emotion(emotion: Emotion) -> str:
    feeling = FEELINGS[emotion]
    return (
        f"In play: {feeling.manner}.\n"
        f"• **Bonus**: half the level, {feeling.bonus}.\n"
        f"• **Boon** from level 4: {feeling.boon.format(aid='a quarter of the level')}.\n"
        f"• **Urge**: /unbound urge at DC 10 + level, {urge_in_general(emotion)}."
    )


def _trauma(kind: TraumaType, rules: str) -> str:
    examples = [f"• *{example.name}*: {example.notes}" for example in EXAMPLES if example.type == kind]
    return "\n".join([f"A type of Trauma: {TRAUMA_MEANINGS[kind]}. {rules}", "Starting points:", *examples])


def _insanity(track: InsanityTrack, rules: str) -> str:
    return f"{INSANITY_MEANINGS[track].format(dc='15 + track', points='the track')} {rules}"


HELP = GameHelp(
    summary="Five tracks of opposed emotions, with Trauma and four kinds of Insanity.",
    for_gms=(
        "- /unbound call asks for a Composure check.\n"
        "- /unbound feel moves a track without one.\n"
        "- /unbound trauma propose offers a Trauma.\n"
        "- /unbound insanity set gives Insanity.\n"
        "- /rest starts a new day."
    ),
    for_players=(
        "Start a Composure check with /unbound check and a `dc`. "
        "/unbound feel moves your emotions, and /sheet says what they give and cost."
    ),
    topics={
        "Composure": (
            "The Fellowship modifier + the Spirit modifier + any bonus. A modifier is (score − 10) / 2, rounded down. "
            "Ruling: a check is d20 + Composure, passed on the DC or more, with no automatic results."
        ),
        "Emotional Health": (
            "The Fellowship score + the Spirit modifier + any bonus, and at least 1. A failed check or a direct "
            "attack costs the steps moved, in either direction. Ruling: other shifts and failed urges are free, and "
            "it stops at 0. The setting `emotional-health` drops it and its Mind Saves."
        ),
        "Long Rest": (
            "/rest restores Emotional Health equal to the Fellowship modifier, at least 1. "
            "It also counts a day for Trauma, and asks for any waking checks. Tracks do not fade."
        ),
        "Mind Save": (
            "Owed on reaching 0 Emotional Health, and on each later loss there, at DC 10 + the levels of all five "
            "tracks. A failure changes nothing by itself: the GM may propose a Trauma and add Insanity. House rule: "
            "if no bonus was entered, it is the highest Mind modifier (setting `mind-save`). The Mind attributes are "
            "Intellect, Fellowship and Thaumaturgy."
        ),
        "Emotion tracks": "\n".join(
            [
                "Each track runs from one emotion through neutral to its opposite, and a shift carries through 0.",
                *(f"• {first.title()} – {second.title()}" for first, second in TRACKS),
                "The strongest emotions blend, and show as suits the character's nature.",
            ]
        ),
        **{emotion.title(): _emotion(emotion) for emotion in FEELINGS},
        "Urges": (
            "Each emotion's drawback is a Composure check at DC 10 + level, rolled with /unbound urge. Ruling: a "
            "failure forces the behaviour and costs no Health. Flight lasts 1 round at least, and /turn counts it."
        ),
        "Kinds of effect": (
            "Name an effect's kinds in `against`, and the check and its Mind Save take each emotion's bonus that fits: "
            "Courage against fear, Happiness against morale or fellowship, Sadness against emotion or compulsion, "
            "Tranquility against mind-affecting, and Trust against turning-on-an-ally. "
            "Ruling: without `against`, what moves towards Fear is a fear effect."
        ),
        "Suppressing Fear": (
            "From Courage 4, /unbound suppress rolls against a Fear effect's DC. After a pass, Fear checks with that "
            "`source` need no roll until the scene ends. Ruling: one source a scene, and a failure may be tried again."
        ),
        "Trauma": (
            "The GM writes one with /unbound trauma propose, and it takes hold only when the player accepts. "
            "It should take away no choice that the player has not agreed to give up. "
            "The types are Quirk, Trigger, Acute, Chronic and Complex."
        ),
        "Quirk": _trauma("quirk", "Effort can remove or suppress it."),
        "Trigger": _trauma(
            "trigger",
            "/unbound trauma trigger fires it. A resistible one allows a check, whose failure costs Health. "
            "An extreme one offers the GM a further Trauma.",
        ),
        "Acute": _trauma("acute", "Ruling: the emotion stays at its level or more. Of opposed holds, the newer wins."),
        "Chronic": _trauma("chronic", "Ruling: whatever would remove it eases it to Acute instead."),
        "Complex": _trauma("complex", "Until then no treatment works on it, not even time."),
        "Removing Trauma": (
            "/unbound trauma treat has four ways.\n"
            "• **Time**: the GM sets a number of quiet days. A related failure starts them again.\n"
            "• **Remedy**: d20 + its own bonus against the DC. It removes, or suppresses for the `days` given.\n"
            "• **Addressing**: one Composure check for each stretch of days, weeks or months spent, alone or helped. "
            "Ruling: a player rolls it once a day at most.\n"
            "• **Exposure**: a Composure check on facing it. Ruling: a Trigger fires if that fails.\n"
            "House rule: the DC is 15, 3 passes remove it, and 3 failed exposures add 2 to the DC (settings "
            "`trauma-dc`, `trauma-passes`, `trauma-failures` and `worsening`). `result` takes your own book's outcome."
        ),
        "Insanity": (
            "Four separate tracks: Corruptive, Emotional, Personality and Psychosis. Once a character has as many "
            "Traumas as their highest Mind modifier (1 at least), it can come naturally. /unbound insanity treat "
            "removes **natural** Insanity like Trauma, a point at a time. Only a GM removes **supernatural** Insanity."
        ),
        "Corruptive Insanity": _insanity("corruptive", "Its level is its own points + the highest other track."),
        "Emotional Insanity": _insanity(
            "emotional",
            "While manic, a pass leads to a second check: passing ends the mania, and failing flips it to the other "
            "emotion. Ruling: mania costs no Health, nets against the opposite emotion, and counts in every DC.",
        ),
        "Personality Insanity": _insanity(
            "personality",
            "It is more extreme with each point, and may have its own alignment. "
            "Control returns when a daily check passes, or the GM says that the event is over.",
        ),
        "Psychosis": _insanity(
            "psychosis",
            "Delusions start as sounds, and with more points become sights and then touch. The result, the delusion "
            "and the progress of treatment are for GMs alone. Players see the points that a GM last set, "
            "so a cure stays untold until the GM gives `points` in /unbound insanity set.",
        ),
        "Order of dice": "The d20, then a mania's coin (1 for its first emotion, 2 for its second) or its second d20.",
    },
    sample_party=(
        {"name": "Maren", "fellowship": 14, "spirit": 12},
        {"name": "Tobiah", "fellowship": 8, "spirit": 10, "intellect": 16},
        {"name": "Isaude", "fellowship": 12, "spirit": 16, "thaumaturgy": 14},
    ),
    tour=(
        "As the GM: /unbound call with `dc` 15, `emotion` Fear and `steps` 8.",
        "As Maren's and Isaude's players: **Roll**. As Tobiah's: **Enter my dice** with `2`, which fails.",
        "As Tobiah's player: **Roll** the Mind Save, then /sheet, then /unbound urge with Fear.",
        "As the GM: /unbound trauma propose with Trigger, `character` Tobiah and `example` Deep water.",
        "As Tobiah's player: **Accept**.",
        "As the GM: /unbound insanity set with Psychosis, `points` 3 and `character` Tobiah.",
        "As the GM: /unbound insanity check with Psychosis and Tobiah. Compare what the player sees.",
    ),
)
