"""What /help and the demo say about Symbaroum."""

from cogs.core.ui.i18n import N_, _
from cogs.core.ui.markdown import signed
from cogs.core.ui.renderer import GameHelp
from cogs.games.symbaroum.text.rows import STOCK, RowText
from cogs.games.symbaroum.text.terms import EXAMPLES, level_rule, term
from rules.games.symbaroum.tables import CONDITIONS, DEGREES, DISMAY, REACTIONS, Condition, Reaction


def topics(rows: RowText = STOCK) -> dict[str, str]:
    disfavors = {"shake": rows.name(Reaction.SHAKE), "rabbit": rows.name(Reaction.RABBIT)}
    degrees = [f"- **{term(name)}** ({signed(modifier)}): {_(EXAMPLES[name])}" for name, modifier in DEGREES.items()]
    texts = {
        _("Tests"): [
            _(
                "A **test** is a **d20** against an **attribute** and any **modifier**. Low is good: that number or "
                "less passes. Whoever passes a Despair or Dismay test **holds**, and whoever does not **fails**."
            ),
            _(
                "Any other test is **active** (an attack or other action), **Defense** or **resistance**. The bot "
                "applies your Conditions, Disfavor and dread die to it."
            ),
        ],
        _("Attributes"): [
            _(
                "**Accurate**, **Cunning**, **Discreet**, **Persuasive**, **Quick**, **Resolute**, **Strong** and "
                "**Vigilant**, each from 1 to 25. Resolute resists fear. Cunning lowers the Maximum."
            )
        ],
        _("Despair"): [
            _(
                "A failed Despair test gives 1d6 **temporary** Despair, which fades when the scene ends. "
                "**Permanent** Despair stays. The two together bring Trauma at the Threshold, and Complete "
                "Despair at the Maximum. On a card, 8/13 is 8 Despair out of a Maximum of 13."
            )
        ],
        _("Maximum and Threshold"): [
            _(
                "The **Maximum** is Resolute + 10 − Cunning. The **Threshold** is half of that, rounded up, and at "
                "least 1. Only then is the Maximum raised to 5. Conditions and Leader change neither."
            )
        ],
        _("Degrees"): [_("A Despair test is a d20 at or under Resolute, changed by its degree:"), *degrees],
        _("Trauma"): [
            _(
                "A gain that leaves Despair at or over the Threshold adds 1 permanent point, a Reaction (d6) and a "
                "Condition (d6). Ruling: it strikes once a scene (setting `trauma`), its point counts at once, and "
                "a gain that reaches the Maximum by itself skips the table."
            ),
            _(
                "A GM can put other rows in place of the rolled ones with /symbaroum choose, and give any row "
                "another name and text with /symbaroum reword."
            ),
        ],
        _("Reactions"): [
            *(f"{face}. {rows.effect(row)}" for face, row in enumerate(REACTIONS, 1)),
            "",
            _(
                "Ruling: {shake} and {rabbit} wait for their test. The others last until the end of the next turn.",
                **disfavors,
            ),
            _("The bot tracks no movement, **Initiative** or **Free Attack**: those are for the table to play out."),
        ],
        _("Conditions"): [
            *(f"{face}. {rows.effect(row)}" for face, row in enumerate(CONDITIONS, 1)),
            "",
            _(
                "The same Condition does not stack. {susceptible} hits later Despair and Dismay tests too.",
                susceptible=rows.name(Condition.SUSCEPTIBLE),
            ),
        ],
        _("Complete Despair"): [
            _(
                "At the Maximum a character is **lost** for good, after last words or one **final action**, which "
                "can be one ordinary test before the scene ends. They stay on record and are left out of calls. "
                "A GM can bring them back with /undo, or /symbaroum edit with `lost`."
            )
        ],
        _("Dismay"): [
            _("Everyone in range of an **aura** tests Resolute each turn."),
            *(f"- {level_rule(level)}" for level in DISMAY),
            "",
            _(
                "Ruling: one test a turn, against the strongest aura in range. "
                "An aura that arrives when none is present begins a new turn."
            ),
        ],
        _("Range"): [
            _(
                "The GM says who is in **range** of an aura, from /gm or with /dismay range, which takes names, "
                "**everyone** or **nobody**. Whoever comes into range owes this turn's test, and whoever leaves "
                "no longer does. Only an aura on everyone reaches those who join the scene later."
            )
        ],
        _("Dread die"): [
            _(
                "A failed Dismay test adds a die to the d20 of active tests, attacks included, but not to Defense "
                "or resistance. Ruling: it applies at once and steps down each turn (d8, d6, d4), even after the "
                "aura is gone. Dice never stack: the larger is kept. One gained as a turn closes waits a turn longer."
            )
        ],
        _("Forecast"): [
            _(
                "/dismay forecast gives a GM the exact chances that an aura brings Trauma or loss, turn by turn. "
                "An aura is **deadly** if it has at least one chance in four of losing someone within three turns, "
                "and the GM who applies one is warned."
            )
        ],
        _("Disfavor"): [
            _(
                "Roll two d20 and keep the higher. {shake} gives it to an active test, and {rabbit} to a Defense test.",
                **disfavors,
            )
        ],
        _("Leader"): [
            _(
                "Against Dismay, a Leader uses Persuasive where that gives the better target. "
                "The setting `leader` extends this to Despair tests."
            )
        ],
        _("Steadfast"): [_("Ruling: any rank gives **two tries** at a Despair or Dismay test.")],
        _("Naturals"): [_("Ruling: a **natural** 1 always passes and a natural 20 always fails (setting `naturals`).")],
        _("Order of dice"): [
            _(
                "In a `rolled` option: the d20 and any second one, the dread die, the Despair d6, the Reaction d6, "
                "the Condition d6. **My dice** has a field for each."
            )
        ],
    }
    return {name: "\n".join(lines) for name, lines in texts.items()}


HELP = GameHelp(
    summary=N_("Horrors build Despair, and some creatures spread Dismay every turn."),
    for_gms=N_(
        "- /gm runs the scene: Despair tests, auras, range and turns.\n"
        "- /frighten unleashes a threat that you made with /symbaroum prepare.\n"
        "- /recap tells the group what the evening cost."
    ),
    for_players=N_("/sheet shows your Despair, and rolls any test for you with your penalties applied."),
    topics=topics,
    sample_party=(
        {"name": "Bartolom", "resolute": 15, "cunning": 13},
        {"name": "Karla", "resolute": 10, "cunning": 7, "steadfast": True},
        {"name": "Orlan", "resolute": 10, "cunning": 10, "persuasive": 13, "leader": True},
    ),
    sample_threats=(
        {"name": "Blight Beast", "level": 2, "read_aloud": "It was an elk once. The moss dies where it treads."},
        {"name": "Hanging grove", "degree": "hard", "read_aloud": "The lost expedition turns slowly in the wind."},
        {
            "name": "Wraith",
            "level": 3,
            "hidden": True,
            "read_aloud": "The torches lean away from the doorway.",
            "notes": "It cannot leave the barrow. Let them run.",
        },
    ),
    tour=(
        N_("As the GM: /frighten with Hanging grove."),
        N_("As Bartolom's player: **My dice**, with 18 on the d20 and 6 for Despair. That brings a Trauma."),
        N_("As the GM: **Roll for the rest**."),
        N_("As the GM: /frighten with Blight Beast."),
        N_("As each player: press **Roll** on the card, and then **Why?**."),
        N_("As the GM: **Next turn**. Then open /gm, and take someone out of range."),
        N_("As a player: open /sheet, and make a test with your dread die."),
        N_("As the GM: end the scene from /gm, and use /recap."),
    ),
)
