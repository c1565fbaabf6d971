"""What /help and the demo say about Unbound."""

from cogs.core.ui.i18n import N_, _
from cogs.core.ui.renderer import GameHelp
from cogs.games.unbound.afflictions.trauma_form import EXAMPLES
from cogs.games.unbound.afflictions.trauma_text import MEANINGS, bullets
from cogs.games.unbound.terms import FEELINGS, name_of
from rules.games.unbound.tables import TRACKS, Emotion, TraumaType


def _emotion(emotion: Emotion) -> str:
    feeling = FEELINGS[emotion]
    effects = [
        _(feeling.bonus, bonus=_("Half the level")),
        _(feeling.boon, aid=_("a quarter of the level")),
        _(feeling.urge, dc=_("DC 10 + level")),
        _("After a failed urge: {behaviour}", behaviour=_(feeling.forced)),
    ]
    return "\n".join([_(feeling.manner), *bullets(effects), _("The boon comes at level 4.")])


def _trauma(kind: TraumaType, rules: str) -> str:
    examples = [f"*{_(example.name)}*: {_(example.notes)}" for example in EXAMPLES if example.type == kind]
    return "\n".join([_(MEANINGS[kind]), rules, "", _("Starting points:"), *bullets(examples)])


def _checks() -> dict[str, str]:
    return {
        _("Composure"): _(
            "A **check** is a **d20** + Composure, and passes on the **DC** or more. No face passes or fails by "
            "itself. A card gives the face that you need.\n"
            "Composure is the **Fellowship** modifier + the **Spirit** modifier + any bonus. "
            "A modifier is (score − 10) / 2, rounded down."
        ),
        _("Emotional Health"): _(
            "**Health** is the Fellowship score + the Spirit modifier + any bonus, and at least 1. A failed check or "
            "a **direct attack** costs 1 for each step that an emotion moves, in either direction. Other moves and "
            "failed urges are free. It stops at 0, where a Mind Save is owed.\n"
            "A GM can also harm or heal it directly. The setting `emotional-health` turns it off."
        ),
        _("Long Rest"): _(
            "Each night restores Emotional Health equal to the Fellowship modifier, at least 1, and counts as a day "
            "for Trauma. Emotions do not fade. After several nights, only the last morning asks for waking checks."
        ),
        _("Mind Save"): _(
            "It is owed on reaching 0 Emotional Health and on each later loss there, at DC 10 + the levels of all "
            "emotions. It is dropped if Health returns first. If it fails, **the mind gives way**: the GM may offer "
            "a Trauma, add Insanity, do both or do neither.\n"
            "House rule: a bonus that was not entered is the highest modifier of **Intellect**, Fellowship and "
            "**Thaumaturgy** (setting `mind-save`)."
        ),
    }


def _emotions() -> dict[str, str]:
    tracks = bullets([f"{name_of(first)} – {name_of(second)}" for first, second in TRACKS])
    return {
        _("Emotion tracks"): "\n".join(
            [
                _("Each track runs from one emotion through neutral to its opposite. **Steps** carry through 0."),
                *tracks,
                _("An emotion gives a **bonus** of half its **level**, a **boon** from level 4, and an urge."),
                _("The strongest emotions blend, and show as suits the character's nature."),
            ]
        ),
        **{name_of(emotion): _emotion(emotion) for emotion in FEELINGS},
        _("Urges"): _(
            "An **urge** is an emotion's drawback: a Composure check at DC 10 + level. A failure forces the "
            "behaviour and costs no Health. Someone who gives in to Fear **flees** for half its level in rounds, "
            "at least 1."
        ),
        _("Kinds of effect"): _(
            "Name an effect's kinds in `against`, and the check and its Mind Save take each emotion's bonus that "
            "fits: Courage against `fear`, Happiness against `morale` or `fellowship`, Sadness against `emotion` or "
            "`compulsion`, Tranquility against `mind-affecting`, and Trust against `turning-on-an-ally`. "
            "Without `against`, what moves towards Fear is a Fear effect."
        ),
        _("Suppressing Fear"): _(
            "From Courage 4, you can roll against a Fear effect's DC to **suppress** its source. After a pass, its "
            "Fear checks need no roll until the scene ends. It is one source a scene, and a failure may be tried again."
        ),
    }


def _traumas() -> dict[str, str]:
    return {
        _("Trauma"): _(
            "The GM writes one, and it takes hold only when the player presses **Accept**. It should take away no "
            "choice that the player has not agreed to give up. "
            "The types are Quirk, Trigger, Acute, Chronic and Complex."
        ),
        name_of("quirk"): _trauma("quirk", _("Effort can remove or suppress it.")),
        name_of("trigger"): _trauma(
            "trigger",
            _(
                "It never calms someone who is already past that level. A **resistible** one allows a check, whose "
                "failure costs Health. An **extreme** one lets the GM offer a further Trauma."
            ),
        ),
        name_of("acute"): _trauma(
            "acute", _("An emotion that it **holds** stays at its level or more. Of opposed holds, the newer wins.")
        ),
        name_of("chronic"): _trauma("chronic", _("Whatever would remove it eases it to Acute instead.")),
        name_of("complex"): _trauma("complex", _("Until then no treatment works on it, not even time.")),
        _("Treatment"): _(
            "There are four ways to remove a Trauma.\n"
            "• Time: the GM sets a number of **quiet days**. A related failure starts them again.\n"
            "• **Remedy**: d20 + its own bonus against the DC. It removes, or leaves it **suppressed** for some days.\n"
            "• **Addressing**: one Composure check for each stretch of time spent. A player rolls once a day at most.\n"
            "• **Exposure**: a Composure check on facing it. A Trigger fires if that fails.\n"
            "House rule: the DC is 15, 3 passes remove it, and 3 failed exposures add 2 to the DC (settings "
            "`trauma-dc`, `trauma-passes`, `trauma-failures` and `worsening`). `result` takes your own book's outcome."
        ),
    }


def _insanities() -> dict[str, str]:
    return {
        _("Insanity"): _(
            "There are four: Corruptive, Emotional, Personality and Psychosis. It can come naturally to someone with "
            "as many Traumas as their highest Mind modifier (1 at least). **Natural** Insanity is treated like "
            "Trauma, a point at a time. Only a GM removes **supernatural** Insanity."
        ),
        name_of("corruptive"): _(
            "The veil is thin. Each level makes events of the Feywild, the Shadow plane or the Void likelier where "
            "they can occur, and they may touch nobody else. Its level is its own points + the highest other Insanity."
        ),
        name_of("emotional"): _(
            "Each morning takes a **waking check** at DC 15 + points. On a failure a **coin** picks one of two "
            "emotions, and a **mania** adds the points to it. While **manic**, a pass leads to a second check: "
            "passing ends the mania, and failing flips it to the other emotion.\n"
            "Mania costs no Health, nets against the opposite emotion, and counts in every DC."
        ),
        name_of("personality"): _(
            "Facing what caused it takes a check at DC 15 + points, or the **other self** takes over. That self is "
            "more extreme with each point, and may have its own alignment. **Regaining control** is one check a "
            "day, or the GM says that the event is over."
        ),
        name_of("psychosis"): _(
            "Under stress the GM rolls in secret at DC 15 + points. Someone who fails is **deluded**: with sounds "
            "at first, and at more points with sights and then touch.\n"
            "Results, delusions and the progress of treatment are for GMs alone, and players see the points that a "
            "GM last set. While it lasts, only a GM changes the character's Composure."
        ),
    }


HELP = GameHelp(
    summary=N_("Five tracks of opposed emotions, with Trauma and four kinds of Insanity."),
    for_gms=N_(
        "- /gm calls for checks, moves emotions, and gives Trauma and Insanity.\n"
        "- /unbound prepare stores a threat, and /frighten unleashes it.\n"
        "- /recap tells the group what happened."
    ),
    for_players=N_("Press **Roll** when a card asks you. /sheet shows what you feel, and has all that you can do."),
    topics=lambda: {**_checks(), **_emotions(), **_traumas(), **_insanities()},
    sample_party=(
        {"name": "Maren", "fellowship": 14, "spirit": 12},
        {"name": "Tobiah", "fellowship": 8, "spirit": 10, "intellect": 16},
        {"name": "Isaude", "fellowship": 12, "spirit": 16, "thaumaturgy": 14},
    ),
    sample_threats=(
        {
            "name": "Drowned Choir",
            "dc": 15,
            "emotion": "fear",
            "steps": 8,
            "read_aloud": "The singing comes from under the ice, and it knows your names.",
        },
        {
            "name": "Charnel Pit",
            "dc": 12,
            "emotion": "disgust",
            "steps": 3,
            "read_aloud": "The floor gives a little under each step. It is not earth.",
        },
    ),
    tour=(
        N_("As the GM: /frighten with Drowned Choir."),
        N_("As Maren's and Isaude's players: **Roll**. As Tobiah's: **My dice** with `2`, which fails."),
        N_("As Tobiah's player: **My dice** with `2` again, for the Mind Save."),
        N_("As the GM: **Trauma or Insanity**, then **Trigger**. Name it, and give it `Fear 4`."),
        N_("As Tobiah's player: **Accept**. Then /sheet, and resist the urge of Fear."),
        N_("As the GM: /gm, set Psychosis 3 on Tobiah, and test it. Compare what his player sees."),
        N_("As the GM: rest from /gm, and then /recap."),
    ),
)
