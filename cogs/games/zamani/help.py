"""What /help and the demo say about Zamani."""

from cogs.core.ui.renderer import GameHelp
from cogs.games.zamani.terms import COURSES, EFFECTS, NAMES, level

HELP = GameHelp(
    summary="Fear rolls against Spirit, with six levels of effect, lasting traits and game time.",
    for_gms=(
        "- /zamani call brings a source of fear into the scene.\n"
        "- /zamani dismiss sends it away.\n"
        "- /turn is one round, and /time runs the timers down."
    ),
    for_players="Face a fear with /zamani check and a `source`. /zamani trait records a Phobia that you start with.",
    topics={
        "Fear roll": (
            "The fear rolls a d100 against your **Spirit**, so a high roll is good for you. House rule: its target "
            "is 50 + 5 × (its strength − your Spirit with its traits). The settings `base` and `step` change the "
            "50 and the 5. A source rolls when it is called, and again only where X or C says so."
        ),
        "Margins": (
            "The **margin** is the target less the roll. House rule: below 0 you resist; from 0 it is L, 20 M, "
            "35 H, 50 X, 60 C and 70 C! (setting `margins`). With the game's own table at hand, give "
            "/zamani check the `result`, and the bot applies all that follows."
        ),
        "Levels": "\n".join(
            [f"- {level(state)}: {EFFECTS[state]}. {COURSES[state]}" for state in NAMES]
            + ["\nRuling: levels are not cumulative. The new rolls of X and C replace the old result."]
        ),
        "Sources": (
            "A **source** has a name, a kind (creature, object, situation, spell or phobia), a strength (5 unless "
            "given) and a **likeness**, which says what is similar and is its name unless given. The campaign "
            "remembers them. It stays until it is dismissed, its duration is over or the scene ends."
        ),
        "Spells": (
            "A spell gives neither Hardened Reaction nor a Phobia. Ruling: one with a `duration` follows its "
            "victims into another scene. /zamani dismiss or the scene's end stops it early."
        ),
        "Immunity": "Resisting a source makes you **immune** to it for an hour (600 rounds): it cannot make you roll.",
        "The hour": (
            "A source that has taken effect has no further effect for an hour, except for the new rolls of X and C. "
            "Ruling: L or M resumes if you come back to it within that hour. A scene's end does not shorten it."
        ),
        "Hardened Reaction": (
            "Resisting a creature, object or situation gives +2 Spirit against similar ones from then on (setting "
            "`hardened`). It never stacks, and is no help against a spell or a source of the kind phobia."
        ),
        "Phobia": (
            "X gives a lasting **Phobia** of the source's likeness, unless it is a spell. House rule: it is −2 "
            "Spirit (setting `phobia`). Nobody is both Hardened to a thing and phobic of it: the first trait stays."
        ),
        "Special traits": "/zamani trait records any other change to Spirit, against one likeness or all fear.",
        "Penalty": (
            "L is −2, and M is −4 only while **cornered**. Ruling: of several sources' penalties only the worst "
            "applies, and it lowers Spirit against another source."
        ),
        "Cornered": "Someone at M flees. If they cannot, /zamani cornered marks it, until a way opens or M ends.",
        "Shock and recovery": (
            "C! costs 1 **Fitness** for good (never below 1), and wounds fall with it. Every 10 rounds a d100 is "
            "rolled against Fitness × 5. House rule: it needs M's margin, and 5 or less always passes (setting "
            "`recovery`). Ruling: no penalty from fear applies to it."
        ),
        "Nightmares": "C! leaves the trait **Nightmares**. The bot records it, and the table plays it out.",
        "Rounds and time": (
            "A round is 6 seconds, and /turn is one round. In a jump with /time or /rest, a fear roll that falls "
            "due is owed once, and recovery checks are rolled for each minute until one passes."
        ),
        "Order of dice": "One d100 for each roll. With several owed, the oldest comes first. `00` is 100.",
    },
    sample_party=(
        {"name": "Amara", "spirit": 5, "fitness": 8},
        {"name": "Jabari", "spirit": 7, "fitness": 6},
        {"name": "Nuru", "spirit": 3, "fitness": 10},
    ),
    tour=(
        "As the GM: /zamani call with the `source` Wraith and `strength` 9.",
        "As each player: press **Roll** on the card, then look at /sheet.",
        "As the GM: /turn, then /time with `10 rounds`, then /party show.",
        "As the GM: /zamani dismiss the Wraith, and call it again to see who is immune.",
    ),
)
