"""What /help and the demo say about World Saga."""

from cogs.core.ui.renderer import GameHelp
from cogs.games.worldsaga.terms import ACTION_TERMS, ACTIONS, state_effect, trauma_effect
from rules.games.worldsaga.tables import TRAUMAS

HELP = GameHelp(
    summary="Spiritual damage drains Courage, then gives Fear. Fear that is not faced leaves Trauma.",
    for_gms=(
        "- /worldsaga damage drains Courage, and at 0 asks for Confront Fear.\n"
        "- /worldsaga call asks for a plain Resolve test.\n"
        "- /turn tests whoever is Losing Control.\n"
        "- /scene end ends the danger, and /rest clears Fear."
    ),
    for_players=(
        "Start a test with /worldsaga test, and spend Courage to change it with /worldsaga valiant. "
        "/worldsaga check rolls a test that you owe, and /worldsaga recover brings Courage back."
    ),
    topics={
        "Courage": (
            "A character's store of hope. **Spiritual damage** drains it, and it pays for Valiant Actions. "
            "Each hit that leaves it at 0 gives one Fear. Spending it down to 0 gives none."
        ),
        "Fear": (
            "With any Fear a character is **Frightened**: one Bane on every roll, however much Fear they have. "
            "Each new Fear must be confronted. A safe night's /rest clears all Fear, and Comfort Fears removes some."
        ),
        "Tests and Resolve": (
            "Roll a d20 at or under the target, which is **Resolve** for every test of fear. The exact target is a "
            "**critical** success, a 20 is a critical failure, and a 1 succeeds with a **complication** that the GM "
            "names. Ruling: the target stays within 1 to 19, and a 1 is never critical. If you roll by your own "
            "book, give the outcome as the `result` of /worldsaga check."
        ),
        "Banes and Boons": (
            "Boons cancel Banes one for one. House rule: each **Bane** left is −2 to the target (setting `bane`), "
            "and each **Boon** left is +2 (setting `boon`)."
        ),
        "Confront Fear": (
            "Every new Fear is met with Resolve, at a Bane for each earlier one. Ruling: being Frightened adds no "
            "other, and the Fear stays whatever the outcome.\n"
            "- **Success**: nothing worse happens.\n"
            "- **Critical success**: regain 1d6 Courage.\n"
            "- **Failure**: a Trauma, and Losing Control.\n"
            "- **Critical failure**: a Trauma, and Uncontrolled."
        ),
        "Losing Control": (
            f"{state_effect('losing-control')}.\n"
            "- **Success**: they hold on for this turn.\n"
            "- **Critical success**: they are in control again.\n"
            "- **Failure**: Uncontrolled.\n"
            "- **Critical failure**: Unconscious.\n\n"
            "Ruling: they still Confront Fear, and a further failure never leads to a milder state."
        ),
        "Uncontrolled and Unconscious": (
            f"{state_effect('uncontrolled')}.\n{state_effect('unconscious')}.\nCalm Ally helps with neither."
        ),
        "Traumas": "\n".join(
            [f"{face}. {trauma_effect(trauma)}" for face, trauma in enumerate(TRAUMAS, 1)]
            + [
                "\nA Trauma is permanent, and repeats stack. House rule: one to WIL or EMP takes 1 off Resolve, and "
                "one to CHA, PER or EMP takes 1 off Courage and its maximum (setting `trauma-effects`)."
            ]
        ),
        "Fourth Trauma": (
            "The character is **lost** to madness and passes to the GM, and no Valiant Action can prevent it. "
            "Ruling: suppressed Traumas count. A GM can use /undo, or /worldsaga edit with `lost`."
        ),
        "Treat Trauma": (
            "Roll it by your book, and record it with /worldsaga treat. A **suppressed** Trauma stays on the sheet "
            "and lowers nothing. Ruling: maximum Courage comes back at once, and current Courage by recovery."
        ),
        "Suppress Trauma": (
            "When a scene ends, whoever failed Confront Fear in it tests Resolve once for each suppressed Trauma. "
            "On a failure that Trauma resurfaces, and lowers its attribute again."
        ),
        "Valiant Actions": (
            "House rule: Courage changes a character's latest test, until anything else happens to them or time "
            "moves. Each point lowers the die by 1 (setting `lower-cost`), though never from a 20 and only to a plain "
            "success. 3 Courage buys a reroll (setting `reroll-cost`). The first result's consequences are taken "
            "back. A secret test stays secret, and only its roller or a GM can change it."
        ),
        "Recovery": "\n".join(
            [f"- **{name}**: {ACTION_TERMS[action]}" for action, name in ACTIONS.items()]
            + [
                "\nRecord them with /worldsaga recover. House rule, if no amount is given: 1d6 Courage (setting "
                "`recovery-die`) or 1 Fear (setting `comfort`). A player can give an ally's help to anyone in the "
                "scene, if their own character is in control. Sleep alone restores no Courage."
            ]
        ),
        "Order of dice": "The damage, the d20, then the d6 for Courage or for the Trauma.",
    },
    sample_party=(
        {"name": "Ilsa", "resolve": 12, "courage": 3},
        {"name": "Corvin", "resolve": 9, "courage": 5},
        {"name": "Maren", "resolve": 14, "courage": 8, "wil": 3, "emp": 2},
    ),
    tour=(
        "As Maren's player: /worldsaga test with `rolled` 15, then press **Valiant pass**.",
        "As the GM: /worldsaga damage with the `amount` 5.",
        "As Ilsa's player: **Roll**. As Corvin's: **Enter my dice** with `15 1`, which fails.",
        "As Maren's player: press **Calm Ally** for Corvin. As the GM: /rest.",
        "As Corvin's player: /worldsaga treat with Shaken, /worldsaga recover with Assess Conviction, then /sheet.",
    ),
)
