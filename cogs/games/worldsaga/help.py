"""What /help and the demo say about World Saga."""

from cogs.core.ui.i18n import N_, _
from cogs.core.ui.renderer import GameHelp
from cogs.games.worldsaga.terms import trauma_effect
from rules.games.worldsaga.tables import TRAUMAS


def topics() -> dict[str, str]:
    table = [f"{face}. {trauma_effect(trauma)}" for face, trauma in enumerate(TRAUMAS, 1)]
    return {
        _("Courage"): _(
            "A character's store of hope. **Spiritual damage** drains it, and it pays for Valiant Actions. Each "
            "hit that leaves it at 0 gives one Fear. Spending it down to 0 gives none."
        ),
        _("Fear"): _(
            "With any Fear a character is **Frightened**: one Bane on every roll, however much Fear they have. "
            "Each new Fear must be confronted. A safe night's rest clears all Fear, and Comfort Fears removes "
            "some."
        ),
        _("Tests and Resolve"): _(
            "A **test** is a **d20**, passed at or under its **target**. That is **Resolve** in a **Resolve "
            "test** and in every test of fear. The exact target is a **critical success**, a 20 is a **critical "
            "failure**, and a 1 passes with a **complication** that the GM names. Ruling: the target stays within"
            " 1 to 19, and a 1 is never critical.\n"
            "If you roll **by the book**, enter the outcome from your /sheet, and its consequences follow."
        ),
        _("Banes and Boons"): _(
            "Boons cancel Banes one for one. These **modifiers** are house rules: each **Bane** left is −2 to the"
            " target (setting `bane`), and each **Boon** left is +2 (setting `boon`)."
        ),
        _("Confront Fear"): _(
            "Every new Fear is met with Resolve, at a Bane for each earlier one. Ruling: being Frightened adds no"
            " other, and the Fear stays whatever the outcome.\n"
            "- Success: nothing worse happens.\n"
            "- Critical success: the character **takes heart**, and regains 1d6 Courage.\n"
            "- Failure: a Trauma, and Losing Control.\n"
            "- Critical failure: a Trauma, and Uncontrolled."
        ),
        _("Losing Control"): _(
            "The character takes no actions, and tests Resolve each turn. An ally who passes Inspire ends it with"
            " Calm Ally.\n"
            "- Success: they hold on for this turn.\n"
            "- Critical success: they are **in control** again.\n"
            "- Failure: Uncontrolled.\n"
            "- Critical failure: Unconscious.\n\n"
            "Ruling: they still Confront Fear, and a further failure never leads to a milder state."
        ),
        _("Uncontrolled and Unconscious"): _(
            "The GM plays someone **Uncontrolled**, who fights heedless of harm or flees until they feel safe. "
            "Someone **Unconscious** takes no actions and no Spiritual damage. Both last until the scene ends, "
            "and Calm Ally helps with neither."
        ),
        _("Traumas"): "\n".join(
            [
                *table,
                "",
                _(
                    "A **Trauma** lowers an attribute for good, and with it the Skills, Resistances and Reserves that "
                    "rest on it. Repeats stack. House rule: one to **WIL** or **EMP** takes 1 off Resolve, and one to "
                    "**CHA**, **PER** or **EMP** takes 1 off Courage and its maximum (setting `trauma-effects`). "
                    "One to **COR** or **INT** changes neither."
                ),
            ]
        ),
        _("Fourth Trauma"): _(
            "The character is **lost** to madness and passes to the GM, and no Valiant Action can prevent it. "
            "Ruling: suppressed Traumas count. A GM can use /undo, or /worldsaga edit with `lost`."
        ),
        _("Treat Trauma"): _(
            "Roll it by your book, and record it from your /sheet. A **suppressed** Trauma stays on the sheet and"
            " lowers nothing. Ruling: maximum Courage comes back at once, and current Courage by recovery."
        ),
        _("Suppress Trauma"): _(
            "When a scene ends, whoever failed Confront Fear in it tests Resolve once for each suppressed Trauma."
            " On a failure that Trauma **resurfaces**, and lowers its attribute again. Ruling: a rest before the "
            "roll does not lift the Bane of being Frightened."
        ),
        _("Valiant Actions"): _(
            "House rule: Courage changes a character's latest test, until anything else happens to them or time "
            "moves. A **Valiant pass** lowers the die to a plain success, at 1 Courage a point (setting `lower-"
            "cost`), though never from a 20. A **Valiant reroll** costs 3 (setting `reroll-cost`).\n"
            "The first result's consequences are taken back, and its card is corrected. A secret test stays "
            "secret, and only its roller or a GM can change it."
        ),
        _("Recovery"): _(
            "- **Assess Conviction**: regain Courage after sleeping somewhere safe.\n"
            "- **Share Spirit**: an ally restores Courage, over hours of safe rest together.\n"
            "- **Comfort Fears**: an ally removes Fear, in Journey mode.\n"
            "- **Calm Ally**: an ally's successful **Inspire** ends Losing Control.\n"
            "- **Restore Courage**: a GM gives Courage for any other cause.\n\n"
            "Record them from /sheet or /gm. House rule, if no amount is given: 1d6 Courage (setting `recovery-"
            "die`) or 1 Fear (setting `comfort`). A player can help anyone in the scene, if their own character "
            "is in control. Sleep alone restores no Courage."
        ),
        _("Order of dice"): _(
            "In the `rolled` option: the damage, the d20, then the **d6** for Courage or for the Trauma."
        ),
    }


HELP = GameHelp(
    summary=N_("Spiritual damage drains Courage, then gives Fear. Fear that is not faced leaves Trauma."),
    for_gms=N_(
        "- /gm deals Spiritual damage, calls for Resolve, takes turns, rests and ends the scene.\n"
        "- /worldsaga prepare stores a threat, and /frighten unleashes it.\n"
        "- /recap tells the group what the evening did to them."
    ),
    for_players=N_(
        "Use /sheet to roll a test, take a Valiant Action, help an ally or recover Courage. When a card names"
        " you, press **Roll**."
    ),
    topics=topics,
    sample_party=(
        {"name": "Ilsa", "resolve": 12, "courage": 3},
        {"name": "Corvin", "resolve": 9, "courage": 5},
        {"name": "Maren", "resolve": 14, "courage": 8, "wil": 3, "emp": 2},
    ),
    sample_threats=(
        {"name": "Drowned Bell", "damage": "5", "read_aloud": "Under the lake a bell tolls, once for each of you."},
        {
            "name": "Pale Shepherd",
            "damage": "1d6+1",
            "read_aloud": "It counts its flock, and then it counts you.",
            "notes": "It cannot cross running water.",
        },
        {"name": "Whispering Stair", "banes": 1, "read_aloud": "Each step says your name a little more clearly."},
    ),
    tour=(
        N_("As the GM: /frighten with the Drowned Bell. It deals 5 Spiritual damage."),
        N_("As Ilsa's player: **Roll**. As Corvin's: **My dice**, with 15 on the d20, which fails."),
        N_("As Maren's player: press **Calm Corvin**."),
        N_("As Maren's player again: /sheet, and **Roll a test** with a 15. Then press **Valiant pass**."),
        N_("As the GM: /gm, and rest. As Corvin's player: /sheet, then **Treat Trauma** and **Assess Conviction**."),
        N_("As the GM: /recap."),
    ),
)
