"""What /help and the demo say about Zamani."""

from cogs.core.ui.i18n import N_, _
from cogs.core.ui.renderer import GameHelp
from cogs.games.zamani.terms import LEVELS, RULES


def _topics() -> dict[str, str]:
    levels = [f"- **{_(name)}**: {_(RULES[level])}" for level, name in LEVELS.items()]
    return {
        _("Fear roll"): _(
            "The **fear** rolls a **d100** against your **Spirit**, so a high roll is good for you: over its "
            "**target**, you **resist**. House rule: the target is 50 + 5 × (its **strength** − your Spirit with its "
            "traits). The settings `base` and `step` change the 50 and the 5. `00` on real dice is 100."
        ),
        _("Margins"): _(
            "The **margin** is the target less the roll. House rule: below 0 you resist. From 0 it is L, 20 M, "
            "35 H, 50 X, 60 C and 70 C! (setting `margins`). To play **by the book**, roll on the game's own table "
            "and give /zamani check the `result`: the bot applies all that follows."
        ),
        _("Levels"): "\n".join([*levels, "", _("Levels do not add up: a new roll's result replaces the old one.")]),
        _("Sources"): _(
            "A **source** has a name, a kind (**creature**, **object**, **situation**, spell or phobia), a strength "
            "and a **likeness**, which says what it is **like**. It stays until it is dismissed, its duration is "
            "over or the scene ends. Called again, it keeps whatever the GM leaves out, and whom it reaches."
        ),
        _("Hidden sources"): _(
            "A GM can call a source `hidden`. Players get its effects, but read only **something unseen** for its "
            "name and likeness, also in a trait that it gave them. A `secret` call hides its source too. "
            "/zamani reveal ends that everywhere."
        ),
        _("Spells"): _(
            "A **spell** gives neither Hardened Reaction nor a Phobia. One with a **duration** follows its victims "
            "into another scene, and lasts as long each time it is cast. Dismissing it, or the scene's end, stops it."
        ),
        _("The hour"): _(
            "Resisting a source makes you **immune** to it for an hour (600 rounds). One that has taken effect "
            "brings **no new roll** for an hour, unless you are paralysed or wake beside it. If you were shaken or "
            "panicking and meet it again within that hour, that resumes. **Hour over** means that all this has ended."
        ),
        _("Hardened Reaction"): _(
            "Resisting a creature, object or situation makes you **Hardened**: +2 Spirit against anything like it "
            "from then on (setting `hardened`). It never stacks, and is no help against a spell or a phobia."
        ),
        _("Phobia"): _(
            "Being paralysed gives a lasting **Phobia** of the source's likeness, unless it is a spell. House rule: "
            "it is −2 Spirit (setting `phobia`). Nobody is both Hardened to a thing and phobic of it: the first stays."
        ),
        _("Traits"): _(
            "A **trait** counts against a source whose name or likeness has all of its words, singular or plural: "
            "Phobia (spiders) counts against a Giant spider. A **special trait** is any other change to Spirit, "
            "against one likeness or **every fear**. Add one from /sheet."
        ),
        _("Penalty"): _(
            "The **penalty** is −2 while shaken, and −4 while panicking and cornered. Only the worst applies, and it "
            "lowers Spirit against **another fear**. Someone with no effect on them is **unafraid**."
        ),
        _("Cornered"): _(
            "Someone who **panics** flees. If they cannot, press **is cornered** on the card or in /sheet. "
            "The −4 lasts until they have a **way out**, or the panic ends."
        ),
        _("Shock and recovery"): _(
            "**Complete shock** costs 1 **Fitness** for good (never below 1), and wounds fall with it. It leaves "
            "**Nightmares**, a trait for you to play out. Every 10 rounds a **recovery check** is owed: a d100 "
            "against Fitness × 5, where low is good. House rule: it needs M's margin, and 5 or less always passes "
            "(setting `recovery`). No penalty from fear applies to it."
        ),
        _("Calming"): _(
            "When a spell, a friend or the story ends someone's fear, a GM can **calm** them. Every effect ends, "
            "shock too. Traits and lost Fitness stay, and each source's hour runs on."
        ),
        _("Rounds and time"): _(
            "A **round** is 6 seconds, and each turn is one round. When time jumps, a fear roll that falls due is "
            "owed once, and recovery checks are rolled for each minute until one passes."
        ),
    }


HELP = GameHelp(
    summary=N_("Fear rolls against Spirit, with six levels of effect, lasting traits and game time."),
    for_gms=N_(
        "- /gm is your screen: bring in a source of fear, dismiss it, and move time.\n"
        "- /frighten unleashes a threat that you stored with /zamani prepare.\n"
        "- /recap tells the group what the evening did to them."
    ),
    for_players=N_("/sheet is your screen: roll what you owe, face a fear, or add a Phobia that you start with."),
    topics=_topics,
    sample_party=(
        {"name": "Amara", "spirit": 5, "fitness": 8},
        {"name": "Jabari", "spirit": 7, "fitness": 6},
        {"name": "Nuru", "spirit": 3, "fitness": 10},
    ),
    sample_threats=(
        {
            "name": "Wraith",
            "strength": 9,
            "like": "undead",
            "read_aloud": "The lamp burns low and blue. Something without a face leans out of the wall.",
        },
        {
            "name": "Drowned Priest",
            "strength": 12,
            "hidden": True,
            "read_aloud": "Wet footprints cross the floor towards you, one at a time.",
            "notes": "Reveal it once someone brings a light to the well.",
        },
        {
            "name": "Dirge of Ash",
            "strength": 7,
            "duration": "3 rounds",
            "read_aloud": "One low note begins, and the air tastes of cinders.",
        },
    ),
    tour=(
        N_("As the GM: /frighten with the Wraith."),
        N_("As one player: **My dice**, with 1 on the d100. As the others: **Roll**. Then look at /sheet."),
        N_("As the GM: in /gm, take the next turn, then dismiss the Wraith."),
        N_("As the GM: /frighten with the Drowned Priest, which is hidden. Reveal it from /gm."),
        N_("As the GM: end the scene from /gm, then /recap."),
    ),
)
