"""What /help and the demo say about Zamani."""

from cogs.core.ui.i18n import N_, _
from cogs.core.ui.renderer import GameHelp
from cogs.games.zamani.terms import LEVELS, RULES


def topics() -> dict[str, str]:
    levels = [f"- **{_(name)} ({level})**: {_(RULES[level])}" for level, name in LEVELS.items()]
    return {
        _("Fear roll"): _(
            "A **d100** is rolled for the **fear** against your **Spirit**, so a high roll is good for you. If it is "
            "over the fear's **target**, you **resist**. House rule: the target is 50 + 5 × (the fear's **strength** "
            "− your Spirit, with your traits). The settings `base` and `step` change the 50 and the 5. On real dice, "
            "`00` is 100."
        ),
        _("Margins"): _(
            "The **margin** is the target minus the roll: the bigger it is, the worse the fear. House rule: below 0 "
            "you resist. From 0 you are shaken, from 20 panicking, from 35 hysterical, from 50 paralysed, from 60 "
            "unconscious and from 70 in shock (setting `margins`). To play **by the book**, roll on the game's own "
            "table and give /zamani check the `result`. The bot applies its effects."
        ),
        _("Levels"): "\n".join(
            [
                *levels,
                "",
                _(
                    "The letters are the book's names for the levels. Levels don't add up: a new roll against a source "
                    "replaces the old result."
                ),
            ]
        ),
        _("Sources"): _(
            "A **source of fear** is anything that frightens: a **creature**, **object**, **situation**, spell or "
            "phobia. It has a strength, and a **likeness** that says what it is **like**, such as undead. It stays "
            "until the GM chooses to **dismiss** it, its duration is over or the scene ends. The bot remembers each "
            "**source**, so next time its name is enough."
        ),
        _("Hidden sources"): _(
            "A GM can make a source `hidden`. Players suffer its effects, but read **something unseen** instead of "
            "its name and likeness, even in a trait that it gave them. A `secret` call hides its source too. /zamani "
            "reveal shows the name everywhere."
        ),
        _("Spells"): _(
            "A **spell** never gives Hardened Reaction or a Phobia. If it has a **duration**, it follows its victims "
            "into another scene. It ends early if the GM dismisses it or the scene ends."
        ),
        _("The hour"): _(
            "If you resist a source, you are **immune** to it for an hour (600 rounds). If it frightens you, you "
            "don't roll against it again for an hour, unless you are paralysed or wake near it. If you were shaken or "
            "panicking and meet it again within that hour, the fear comes back. After the **hour**, it can frighten "
            "you again."
        ),
        _("Hardened Reaction"): _(
            "Resisting a creature, object or situation makes you **Hardened**: +2 Spirit against anything like it "
            "from then on (setting `hardened`). It never stacks, and is no help against a spell or a phobia."
        ),
        _("Phobia"): _(
            "Being paralysed gives you a lasting **Phobia** of anything like the source, unless it is a spell. House "
            "rule: you face such things at −2 Spirit (setting `phobia`). Nobody can be both Hardened to a thing and "
            "have a Phobia of it. You keep the trait that you got first."
        ),
        _("Traits"): _(
            "A **trait** applies to any source that has all of the trait's words in its name or likeness, singular or "
            "plural. So Phobia (spiders) applies to a Giant spider. A **special trait** is any other bonus or "
            "penalty to Spirit, against one sort of thing or **every fear**. Add one from /sheet."
        ),
        _("Penalty"): _(
            "The **penalty** is −2 while shaken, and −4 while panicking and cornered. Only the worst applies, and it "
            "lowers Spirit against **another fear**. Someone with no effect on them is **unafraid**."
        ),
        _("Cornered"): _(
            "A character who **panics** has to flee. If they can't, press the **is cornered** button on the card, or "
            "choose **I am cornered** in /sheet. They then have −4 on skill rolls and defences until they have a "
            "**way out**, or the panic ends."
        ),
        _("Shock and recovery"): _(
            "**Complete shock** costs you 1 **Fitness** for good (never below 1), which also lowers the wounds you "
            "can take. It leaves **Nightmares**, a trait for you to roleplay. Every 10 rounds you roll a **recovery "
            "check**, and need Fitness × 5 − 20 or less on a d100. House rule: the 20 is the margin for panicking, "
            "and 5 or less always passes (setting `recovery`). Penalties from fear don't apply to it."
        ),
        _("Calming"): _(
            "When a spell, a friend or the story ends someone's fear, a GM can **calm** them. Every effect ends, even "
            "shock. Traits and lost Fitness stay, and a source that they have faced still can't frighten them until "
            "its hour is over."
        ),
        _("Rounds and time"): _(
            "A **round** is 6 seconds, and each turn is one round. When the GM skips ahead with /time, a character "
            "who is paralysed or wakes near the source rolls just once. For a character in shock, the bot rolls a "
            "recovery check for each minute until one passes."
        ),
    }


HELP = GameHelp(
    summary=N_("Fear rolls against Spirit, with six levels of effect, lasting traits and game time."),
    for_gms=N_(
        "- /gm is your screen: bring in a source of fear, dismiss it, and let time pass.\n- /frighten brings in a "
        "threat that you saved with /zamani prepare.\n- /recap sums up the evening for the group."
    ),
    for_players=N_("/sheet is your screen: make your waiting rolls, face a fear, or add a Phobia that you start with."),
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
