"""What Symbaroum's terms mean, in the words that the cards and the help share."""

from rules.games.symbaroum.tables import DISMAY, PENALISED_ATTRIBUTES, Condition, Degree, Level, Reaction

EXAMPLES: dict[Degree, str] = {
    "normal": "a sudden attack, word that a friend is dead, a butchered animal",
    "grueling": "a stranger out to kill you, something that cannot be, a body in pieces",
    "hard": "your own guts, a friend out to kill you, a stranger sacrificed, a loved one tortured",
    "difficult": "a friend sacrificed before you, being tortured",
    "absurd": "a loved one sacrificed, or turned abomination",
}
RANGES: dict[Level, str] = {1: "melee distance", 2: "ranged-weapon distance", 3: "line of sight"}
REACTION_EFFECTS = {
    Reaction.SHAKE: "Disfavor on the next active test",
    Reaction.RABBIT: "Disfavor on the next Defense test",
    Reaction.DIVE: "nothing but Movement Actions next turn",
    Reaction.SCREAM: "everyone notices them, and they cannot be Discreet until the end of next turn",
    Reaction.BLACKOUT: "last in the Initiative order",
    Reaction.BALK: "backs off, and every engaged foe gets a Free Attack",
}


def reaction_effect(reaction: Reaction) -> str:
    return f"**{reaction}**: {REACTION_EFFECTS[reaction]}"


def condition_effect(condition: Condition) -> str:
    return f"**{condition}**: −3 on {PENALISED_ATTRIBUTES[condition].title()} tests until the scene ends"


def dismay(level: Level) -> str:
    """Also the name of an aura whose creature was not named."""
    return f"Dismay {DISMAY[level].numeral}"
