"""What /help and the demo say about Symbaroum."""

from cogs.core.ui.markdown import signed
from cogs.core.ui.renderer import GameHelp
from cogs.games.symbaroum.terms import EXAMPLES, RANGES, condition_effect, dismay, reaction_effect
from rules.games.symbaroum.tables import CONDITIONS, DEGREES, DISMAY, REACTIONS

_DEGREES = [f"- **{name.title()}** ({signed(modifier)}): {EXAMPLES[name]}" for name, modifier in DEGREES.items()]
_LEVELS = [
    f"- **{dismay(level)}**: {RANGES[level]}, {signed(row.modifier)}. "
    f"A failure gives a dread d{row.dread} and {row.despair or 'no'} Despair."
    for level, row in DISMAY.items()
]

HELP = GameHelp(
    summary="Horrors build Despair, and some creatures spread Dismay every turn.",
    for_gms=(
        "- /symbaroum call asks for a Despair test.\n"
        "- /dismay apply puts an aura on this channel.\n"
        "- /dismay forecast tells you first what an aura would do.\n"
        "- /scene end clears what is temporary."
    ),
    for_players=(
        "Start a Despair test with /symbaroum check and a `degree`. "
        "/symbaroum test rolls any attribute with your penalties applied."
    ),
    topics={
        "Despair": (
            "A failed Despair test gives 1d6 **temporary** Despair, which clears when the scene ends. "
            "**Permanent** Despair stays. The two together bring Trauma at the Threshold, and Complete "
            "Despair at the Maximum."
        ),
        "Maximum and Threshold": (
            "The **Maximum** is Resolute + 10 − Cunning. The **Threshold** is half of that, rounded up, and at "
            "least 1. Only then is the Maximum raised to 5. Conditions and Leader change neither."
        ),
        "Degrees": "\n".join(["A Despair test is a d20 at or under Resolute, changed by its degree:", *_DEGREES]),
        "Trauma": (
            "A gain that leaves Despair at or over the Threshold adds 1 permanent point, a Reaction (d6) and a "
            "Condition (d6). Ruling: it strikes once a scene (setting `trauma`), its point counts at once, and "
            "a gain that reaches the Maximum by itself skips the table."
        ),
        "Reactions": "\n".join(
            [f"{face}. {reaction_effect(row)}" for face, row in enumerate(REACTIONS, 1)]
            + ["\nRuling: Shake and Rabbit wait for their test. The others last until the end of the next turn."]
        ),
        "Conditions": "\n".join(
            [f"{face}. {condition_effect(row)}" for face, row in enumerate(CONDITIONS, 1)]
            + ["\nThe same Condition does not stack. Susceptible hits later Despair and Dismay tests too."]
        ),
        "Complete Despair": (
            "At the Maximum a character is **lost** for good, after one final action or some last words. "
            "They stay on record and are left out of calls. A GM can use /undo, or /symbaroum edit with `lost`."
        ),
        "Dismay": "\n".join(
            [
                "Everyone in range of an **aura** tests Resolute each turn.",
                *_LEVELS,
                "\nRuling: one test a turn, against the strongest aura in range.",
            ]
        ),
        "Dread die": (
            "A failed Dismay test adds a die to the d20 of active tests, attacks included, but not to Defense "
            "or resistance. Ruling: it applies at once and steps down each turn (d8, d6, d4), even after the "
            "aura is gone. Dice never stack: the larger is kept. One gained as a turn closes waits a turn longer."
        ),
        "Disfavor": "Roll two d20 and keep the higher. Shake gives it to an active test, and Rabbit to a Defense test.",
        "Leader": (
            "Against Dismay, a Leader uses Persuasive where that gives the better target. "
            "The setting `leader` extends this to Despair tests."
        ),
        "Steadfast": "Ruling: any rank gives one second try at a failed Despair or Dismay test.",
        "Naturals": "Ruling: a **natural** 1 always passes and a natural 20 always fails (setting `naturals`).",
        "Order of dice": (
            "The d20 and any second one, the dread die, the Despair d6, the Reaction d6, the Condition d6."
        ),
    },
    sample_party=(
        {"name": "Bartolom", "resolute": 15, "cunning": 13},
        {"name": "Karla", "resolute": 10, "cunning": 7, "steadfast": True},
        {"name": "Orlan", "resolute": 10, "cunning": 10, "persuasive": 13, "leader": True},
    ),
    tour=(
        "As the GM: /dismay apply with Dismay II, and any name as the `creature`.",
        "As each player: press **Roll** on the card.",
        "As the GM: **Next turn**, then /undo, then /scene end.",
        "As a player: /symbaroum check with a `degree`, then /sheet.",
        "As the GM: /dismay forecast with Dismay III, to see what it would cost.",
    ),
)
