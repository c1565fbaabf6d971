"""What /help and the demo say about World Saga."""

from cogs.core.ui.i18n import N_, _
from cogs.core.ui.renderer import GameHelp
from cogs.games.worldsaga.terms import trauma_effect
from rules.games.worldsaga.tables import TRAUMAS


def topics() -> dict[str, str]:
    table = [f"{face}. {trauma_effect(trauma)}" for face, trauma in enumerate(TRAUMAS, 1)]
    return {
        _("Courage"): _(
            "Courage is a character's store of hope. **Spiritual damage** drains it, and you can spend it on Valiant "
            "Actions. Each hit that leaves you at 0 Courage gives you one Fear. Spending your last point doesn't."
        ),
        _("Fear"): _(
            "While you have any Fear you are **Frightened**, and take one Bane on every roll, however much Fear you "
            "have. You must roll Confront Fear for each new Fear. A safe night's rest clears all Fear, and an ally "
            "can remove some with Comfort Fears."
        ),
        _("Tests and Resolve"): _(
            "To make a **test**, roll a **d20**. You pass if it shows your number, the **target**, or less. In a "
            "**Resolve test** and in every test against fear, the target is your **Resolve**.\n"
            "- Exactly the target is a **critical success**.\n"
            "- A 20 is a **critical failure**.\n"
            "- A 1 passes, but the GM adds a **complication**.\n\n"
            "Ruling: the target is never below 1 or above 19, and a 1 is never critical.\n"
            "If you would rather roll **by the book**, enter the outcome from your /sheet, and the bot applies what "
            "follows."
        ),
        _("Banes and Boons"): _(
            "A **Bane** makes a test harder, and a **Boon** makes it easier. Each Boon cancels one Bane. These "
            "**modifiers** are house rules: each Bane that is left lowers your number by 2 (setting `bane`), and each "
            "Boon that is left raises it by 2 (setting `boon`)."
        ),
        _("Confront Fear"): _(
            "When you gain a Fear, test Resolve, with a Bane for each Fear that you already had.\n"
            "- Success: nothing worse happens.\n"
            "- Critical success: your character **takes heart**, and regains 1d6 Courage.\n"
            "- Failure: you gain a Trauma, and are Losing Control.\n"
            "- Critical failure: you gain a Trauma, and are Uncontrolled.\n\n"
            "Ruling: being Frightened adds no extra Bane to this test, and you keep the Fear even if you pass."
        ),
        _("Losing Control"): _(
            "You can't take actions, and must test Resolve each turn. An ally can end it by passing Inspire and "
            "pressing Calm Ally.\n"
            "- Success: your character **holds on** for this turn.\n"
            "- Critical success: you are **in control** again.\n"
            "- Failure: you are Uncontrolled.\n"
            "- Critical failure: your character **faints**, and is Unconscious.\n\n"
            "Ruling: you still roll Confront Fear for any new Fear, and failing that never improves your state."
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
                    "A **Trauma** lowers an attribute until it is treated, and with it the Skills, Resistances and "
                    "Reserves that are based on it. If you get the same one twice, both count.\n"
                    "House rule: a Trauma to **WIL** or **EMP** takes 1 off Resolve, and one to **CHA**, **PER** or "
                    "**EMP** takes 1 off Courage and **maximum Courage** (setting `trauma-effects`). One to **COR** "
                    "or **INT** changes neither."
                ),
            ]
        ),
        _("Fourth Trauma"): _(
            "A character who would gain a fourth Trauma is **lost** to madness, and the GM takes them over. No "
            "Valiant Action can prevent it. Ruling: suppressed Traumas count toward the four. A GM can bring the "
            "character back with /undo, or with the `lost` option of /worldsaga edit."
        ),
        _("Treat Trauma"): _(
            "Roll for the treatment as your rulebook says, and record the result from your /sheet. A success leaves "
            "the Trauma **suppressed**: it stays on your sheet, but no longer lowers anything. Ruling: your maximum "
            "Courage goes back up at once, but you must recover the Courage itself as usual."
        ),
        _("Suppress Trauma"): _(
            "If you failed Confront Fear during a scene, you test Resolve once for each of your suppressed Traumas "
            "when the scene ends. If you fail, that Trauma **comes back**, and lowers its attribute again. Ruling: if "
            "you were Frightened as the scene ended, you take that Bane even if you rest before you roll."
        ),
        _("Valiant Actions"): _(
            "You can spend Courage to change your latest test, until something else happens to your character or time "
            "passes. Press a **Valiant** button on its card. The costs are house rules.\n"
            "- A **Valiant pass** lowers the die just enough to pass, for 1 Courage a point (setting `lower-cost`). "
            "You can't lower a 20.\n"
            "- A **Valiant reroll** costs 3 Courage (setting `reroll-cost`).\n\n"
            "The effects of the first result are undone, and its card is corrected. A secret test stays secret, and "
            "only the person who rolled it or a GM can change it."
        ),
        _("Recovery"): _(
            "- **Assess Conviction**: regain Courage after sleeping somewhere safe.\n"
            "- **Share Spirit**: an ally restores Courage, over hours of safe rest together.\n"
            "- **Comfort Fears**: an ally removes Fear, in Journey mode.\n"
            "- **Calm Ally**: an ally's successful **Inspire** ends Losing Control.\n"
            "- **Restore Courage**: a GM gives Courage for any other reason.\n\n"
            "Record them from /sheet or /gm. House rule, if no amount is given: 1d6 Courage (setting `recovery-"
            "die`) or 1 Fear (setting `comfort`). A player can help anyone in the scene, if their own character "
            "is in control. Sleep alone restores no Courage."
        ),
        _("Order of dice"): _(
            "If you type real dice in the `rolled` option, give them in this order: the damage dice, the d20, and "
            "then the **d6** for Courage or for the Trauma."
        ),
    }


HELP = GameHelp(
    summary=N_("Spiritual damage drains Courage, then causes Fear. Fail to confront it, and you gain a Trauma."),
    for_gms=N_(
        "- /gm deals Spiritual damage, calls for Resolve tests, starts the next turn, rests and ends the scene.\n"
        "- /worldsaga prepare stores a threat, and /frighten brings it into play.\n"
        "- /recap tells the group what happened."
    ),
    for_players=N_(
        "Use /sheet to roll a test, take a Valiant Action, help an ally or recover Courage. When a card names"
        " you, press **Roll**."
    ),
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
