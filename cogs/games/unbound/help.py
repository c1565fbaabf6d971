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
        _(feeling.bonus, bonus=_("Half the level as a bonus")),
        _(feeling.boon, aid=_("a quarter of the level")),
        _(feeling.urge, dc=_("DC 10 + level")),
        _("If they give in to the urge: {behaviour}", behaviour=_(feeling.forced)),
    ]
    return "\n".join([_(feeling.manner), *bullets(effects), _("They get the boon at level 4 or more.")])


def _trauma(kind: TraumaType, rules: str) -> str:
    examples = [f"*{_(example.name)}*: {_(example.notes)}" for example in EXAMPLES if example.type == kind]
    return "\n".join([_(MEANINGS[kind]), rules, "", _("Examples:"), *bullets(examples)])


def _checks() -> dict[str, str]:
    return {
        _("Composure"): _(
            "To make a **Composure check**, roll a **d20** and add your Composure. You pass if you reach the **DC**, "
            "and a natural 1 or 20 is nothing special. The card tells you what you need on the die.\n"
            "Composure is your **Fellowship** modifier + your **Spirit** modifier + any bonus. A **modifier** is "
            "(score − 10) / 2, rounded down."
        ),
        _("Emotional Health"): _(
            "Your full Emotional **Health** is your Fellowship score + your Spirit modifier + any bonus, and at least "
            "1. When a failed check or a **direct attack** moves one of your emotions, you lose 1 Health for each "
            "step. Other changes of emotion cost nothing, and neither does giving in to an urge. At 0 Health you must "
            "make a Mind Save.\n"
            "A GM can also damage or heal it directly. The setting `emotional-health` turns it off."
        ),
        _("Long Rest"): _(
            "Each night of /rest restores as much Emotional Health as your Fellowship modifier, and at least 1. It "
            "also counts as a day for your Traumas. Emotions don't fade with rest. If you rest for several nights at "
            "once, you make waking checks only on the last morning."
        ),
        _("Mind Save"): _(
            "You make a Mind Save when your Emotional Health falls to 0, and again each time you are hurt while at 0. "
            "The DC is 10 + the levels of all your emotions. If you regain Health before you roll, you don't have "
            "to.\n"
            "If you fail, **the mind gives way**: the GM may offer you a Trauma, add Insanity, do both or do "
            "neither.\n"
            "House rule: if you haven't entered a Mind Save bonus, it is your highest **Mind modifier**: that of "
            "**Intellect**, Fellowship or **Thaumaturgy** (setting `mind-save`)."
        ),
    }


def _emotions() -> dict[str, str]:
    tracks = bullets([f"{name_of(first)} – {name_of(second)}" for first, second in TRACKS])
    return {
        _("Emotion tracks"): "\n".join(
            [
                _(
                    "Each track runs from one emotion, through 0, to its opposite, and moves in **steps**. If you "
                    "have Courage 1 and your Fear rises by 3 steps, you end at Fear 2."
                ),
                *tracks,
                _(
                    "An emotion gives you a **bonus** of half its **level**, a special ability called a **boon** from "
                    "level 4, and a drawback called an urge."
                ),
                _("Roleplay a mix of your strongest emotions, in the way that suits your character."),
            ]
        ),
        **{name_of(emotion): _emotion(emotion) for emotion in FEELINGS},
        _("Urges"): _(
            "An **urge** is an emotion's drawback. To resist it, make a Composure check from your /sheet, at DC 10 + "
            "the emotion's level. If you fail, you act on the urge, but lose no Health. A character who **gives in** "
            "to Fear **flees** for half its level in rounds, and at least 1."
        ),
        _("Kinds of effect"): _(
            "Some emotions help you resist certain effects. Say in the `against` option what kind of effect a check "
            "is against, and the bot adds the right bonuses, also to a Mind Save that follows.\n"
            "- Courage helps against `fear`.\n"
            "- Happiness helps against **morale** and Fellowship effects: `morale`, `fellowship`.\n"
            "- Sadness helps against Emotion and **Compulsion**: `emotion`, `compulsion`.\n"
            "- Tranquility helps against **Mind-Affecting** effects: `mind-affecting`.\n"
            "- Trust helps against **turning on an ally**: `turning-on-an-ally`.\n\n"
            "If you leave `against` empty, anything that raises Fear counts as a Fear effect."
        ),
        _("Suppressing Fear"): _(
            "With Courage 4 or more, you can **suppress** one **source** of Fear in each scene. Roll against its DC "
            "from your /sheet. If you pass, you pass its Fear checks without rolling until the scene ends. If you "
            "fail, you can try again."
        ),
    }


def _traumas() -> dict[str, str]:
    return {
        _("Trauma"): _(
            "A Trauma is a lasting mark on a character's mind. The GM writes it, and the character gets it only if "
            "their player presses **Accept** and not **Decline**. It shouldn't take away any choice that the player "
            "hasn't agreed to give up. The types are Quirk, Trigger, Acute, Chronic and Complex."
        ),
        name_of("quirk"): _trauma("quirk", _("Treatment can cure it, or suppress it for a while.")),
        name_of("trigger"): _trauma(
            "trigger",
            _(
                "It never lowers an emotion that is already higher. If it is **resistible**, you get a check first, "
                "and lose Health if you fail. If it is **extreme**, the GM may offer you another Trauma when you are "
                "**triggered**."
            ),
        ),
        name_of("acute"): _trauma(
            "acute",
            _(
                "The emotion can't fall below the level at which the Trauma **keeps** it. If two Traumas keep "
                "opposite emotions, the newer one wins."
            ),
        ),
        name_of("chronic"): _trauma(
            "chronic",
            _(
                "It **worsens** after the number of **untreated days** that the GM has set, which raises its DC. "
                "Treatment that would cure it **eases** it to Acute instead."
            ),
        ),
        name_of("complex"): _trauma("complex", _("Until they are, no treatment works on it, not even time.")),
        _("Treatment"): _(
            "There are four ways to cure a Trauma. Start any but the first from your /sheet.\n"
            "• **Time**: it **fades** after a number of **quiet days** that the GM sets. Failing a related check "
            "restarts the count.\n"
            "• **Remedy**: roll a d20 + the remedy's bonus against the DC. A pass cures the Trauma, or leaves it "
            "**suppressed** for some days.\n"
            "• **Addressing**: spend time working on it, then make a Composure check. You can do this once a day.\n"
            "• **Exposure**: face it, and make a Composure check. If you fail, a Trigger goes off.\n"
            "House rule: the DC is 15, it takes 3 **passes to cure** it, and 3 failed exposures add 2 to the DC "
            "(settings `trauma-dc`, `trauma-passes`, `trauma-failures` and `worsening`). If you would rather roll "
            "**by the book**, enter the outcome in the `result` option."
        ),
    }


def _insanities() -> dict[str, str]:
    return {
        _("Insanity"): _(
            "There are four kinds, each counted in **points**: Corruptive, Emotional, Personality and Psychosis. A "
            "character can develop one once they have as many Traumas as their highest Mind modifier, and at least 1. "
            "Such **natural** Insanity is treated like a Trauma, one point at a time. Only a GM can remove "
            "**supernatural** Insanity.\n"
            "A mania, a delusion or a spell as the other self is an **episode**, which the GM can end from /gm."
        ),
        name_of("corruptive"): _(
            "The **veil** between worlds is thin around the character. Each level makes events of the Feywild, the "
            "Shadow plane or the Void likelier, in places where they can happen, and others may not notice them. Its "
            "level is its own points + the character's highest other Insanity."
        ),
        name_of("emotional"): _(
            "Each morning you make a **waking check** at DC 15 + your points. If you fail, you turn **manic**: a "
            "**coin** picks one of your two emotions, and the **mania** raises it by your points.\n"
            "To end it, pass a **mania check** twice in a row. If you pass the first roll and fail the second, the "
            "mania swings to the other emotion.\n"
            "Mania costs no Health. It cancels out levels of the opposite emotion, and counts toward every DC."
        ),
        name_of("personality"): _(
            "When you face what caused it, make a **Personality check** at DC 15 + your points. If you fail, your "
            "**other self** takes over. That self is more extreme with each point, and may have its own alignment. "
            "You get one check a day for **regaining control**, and the GM can also give it back to you."
        ),
        name_of("psychosis"): _(
            "When you are under stress, the GM rolls for you in secret, at DC 15 + your points. If you fail, you are "
            "**deluded**: you hear things that aren't there, and with more points you also see and feel them.\n"
            "Only GMs see the results, the **delusion** and how treatment is going. Players see the points that a GM "
            "last set. While you have Psychosis, only a GM can change your Composure."
        ),
    }


def topics() -> dict[str, str]:
    return {**_checks(), **_emotions(), **_traumas(), **_insanities()}


HELP = GameHelp(
    summary=N_("Five tracks of opposed emotions, with Trauma and four kinds of Insanity."),
    for_gms=N_(
        "- /gm calls for checks, raises emotions, and gives Trauma and Insanity.\n"
        "- /unbound prepare stores a threat, and /frighten brings it into play.\n"
        "- /recap tells the group what happened."
    ),
    for_players=N_(
        "Press **Roll** when a card asks you to. /sheet shows what your character feels, and has a menu of everything "
        "that you can do."
    ),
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
