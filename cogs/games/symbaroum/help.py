"""What /help and the demo say about Symbaroum."""

from cogs.core.ui.i18n import N_, _
from cogs.core.ui.markdown import signed
from cogs.core.ui.renderer import GameHelp
from cogs.games.symbaroum.terms import EXAMPLES, STOCK, RowText, level_rule, term
from rules.games.symbaroum.tables import CONDITIONS, DEGREES, DISMAY, REACTIONS, Condition, Reaction


def topics(rows: RowText = STOCK) -> dict[str, str]:
    disfavors = {"shake": rows.name(Reaction.SHAKE), "rabbit": rows.name(Reaction.RABBIT)}
    degrees = [f"- **{term(name)}** ({signed(modifier)}): {_(EXAMPLES[name])}" for name, modifier in DEGREES.items()]
    texts = {
        _("Tests"): [
            _(
                "To make a **test**, roll a **d20**. You pass if it shows your **attribute**, plus any **modifier**, "
                "or less. A card says that a character **holds** when they pass a test against fear, and **fails** "
                "when they don't."
            ),
            _(
                "An **active test** is an attack or any other action that you take. The other kinds are a **Defense "
                "test** and a **resistance test**. Roll them from /sheet, and the bot applies your Conditions, "
                "Disfavor and dread die."
            ),
        ],
        _("Attributes"): [
            _(
                "**Accurate**, **Cunning**, **Discreet**, **Persuasive**, **Quick**, **Resolute**, **Strong** and "
                "**Vigilant**, each from 1 to 25. You resist fear with Resolute. The higher your Cunning, the less "
                "Despair you can bear."
            )
        ],
        _("Despair"): [
            _(
                "A failed Despair test gives 1d6 **temporary Despair**, which fades when the scene ends. **Permanent "
                "Despair** stays. When the two together reach your Threshold you suffer Trauma, and at your Maximum "
                "you are lost. On a card, 8/13 means 8 Despair out of a Maximum of 13."
            )
        ],
        _("Maximum and Threshold"): [
            _(
                "Your **Maximum** is the Despair at which you are lost: Resolute + 10 − Cunning. Your **Threshold** "
                "is the Despair at which you suffer Trauma: half of that sum, rounded up. The Maximum is at least 5, "
                "and the Threshold at least 1. Conditions and Leader don't change them."
            )
        ],
        _("Degrees"): [
            _(
                "The GM calls for a **Despair test** when you meet something horrible. Roll your Resolute or less on "
                "a d20. The **degree** of the horror changes your Resolute:"
            ),
            *degrees,
        ],
        _("Trauma"): [
            _(
                "When you gain Despair and end up at or over your Threshold, you suffer Trauma: 1 permanent Despair, "
                "a Reaction (d6) and a Condition (d6). Ruling: it happens once a scene (setting `trauma`), and the "
                "permanent point counts at once. If the gain alone takes you to your Maximum, you are lost without a "
                "Trauma."
            ),
            _(
                "A GM can swap the rolled Reaction or Condition with /symbaroum choose, and give any of them another "
                "name and description with /symbaroum reword."
            ),
        ],
        _("Reactions"): [
            *(f"{face}. {rows.effect(row)}" for face, row in enumerate(REACTIONS, 1)),
            "",
            _(
                "Ruling: {shake} and {rabbit} last until you make the test that they affect. The others last until "
                "the end of the next turn.",
                **disfavors,
            ),
            _("The bot doesn't track movement, **Initiative** or a **Free Attack**. Play those out yourselves."),
        ],
        _("Conditions"): [
            *(f"{face}. {rows.effect(row)}" for face, row in enumerate(CONDITIONS, 1)),
            "",
            _(
                "Getting the same Condition twice doesn't make it worse. {susceptible} also applies to later Despair "
                "and Dismay tests.",
                susceptible=rows.name(Condition.SUSCEPTIBLE),
            ),
        ],
        _("Complete Despair"): [
            _(
                "A character whose Despair reaches their Maximum is **lost** for good. They get last words or one "
                "**final action**, which they can roll from /sheet before the scene ends. Their sheet is kept, but "
                "they aren't asked to roll again. A GM can bring them back with /undo, or /symbaroum edit with "
                "`lost`."
            )
        ],
        _("Dismay"): [
            _(
                "Some creatures have an **aura** of Dismay. Everyone in range makes a **Dismay test** each turn, and "
                "needs their Resolute or less on a d20."
            ),
            *(f"- {level_rule(level)}" for level in DISMAY),
            "",
            _(
                "Ruling: you make one test a turn, against the strongest aura in range. When an aura starts in a "
                "scene that has none, a new turn begins."
            ),
        ],
        _("Range"): [
            _(
                "The GM says who is in **range** of an aura, from /gm or with /dismay range, which takes names, "
                "**everyone** or **nobody**. A character who comes into range has to roll this turn's test, and one "
                "who leaves doesn't. Someone who joins the scene later is only in range if the aura is on everyone."
            )
        ],
        _("Dread die"): [
            _(
                "Failing a Dismay test gives you a **dread die**. It is added to the d20 of your attacks and other "
                "active tests, which makes them harder to pass. It isn't added to Defense or resistance tests. "
                "Ruling: it applies at once and shrinks each turn (d8, d6, d4, then gone), whether or not the aura is "
                "still there. You only keep your largest die. If your test is rolled as the GM moves to the next "
                "turn, the die keeps its size for that turn."
            )
        ],
        _("Forecast"): [
            _(
                "/dismay forecast shows a GM how likely an aura is to cause Trauma or Complete Despair, turn by turn. "
                "An aura is **deadly** if there is at least one chance in four that someone is lost within three "
                "turns. The bot warns a GM who starts one."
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
                "Against Dismay, a Leader uses Persuasive if it is better than their Resolute. The setting `leader` "
                "allows this in Despair tests too."
            )
        ],
        _("Steadfast"): [_("Ruling: any rank gives **two tries** at a Despair or Dismay test.")],
        _("Naturals"): [_("Ruling: a **natural** 1 always passes and a natural 20 always fails (setting `naturals`).")],
        _("Order of dice"): [
            _(
                "With real dice, **My dice** has a field for each die. In a command's `rolled` option, type the ones "
                "that you need in this order: the d20, any second d20, the dread die, the Despair d6, the Reaction "
                "d6, the Condition d6."
            )
        ],
    }
    return {name: "\n".join(lines) for name, lines in texts.items()}


HELP = GameHelp(
    summary=N_("Horrors fill characters with Despair, and some creatures spread Dismay every turn."),
    for_gms=N_(
        "- /gm is your screen: call for Despair tests, start auras and move to the next turn.\n- /frighten brings "
        "in a threat that you saved with /symbaroum prepare.\n- /recap sums up the evening for the group."
    ),
    for_players=N_("/sheet shows your Despair, and rolls any test for you with your penalties applied."),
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
