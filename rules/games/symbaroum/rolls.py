"""Tests of an attribute: the number needed, and the d20 rolled against it."""

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.symbaroum.events import AttributeTested, FearTestRolled, Target
from rules.games.symbaroum.sheet import DespairTest, DismayTest, FearTest, RuleContext, Settings, Sheet, Step
from rules.games.symbaroum.tables import (
    CONDITION_PENALTY,
    DEGREES,
    DISFAVORS,
    DISMAY,
    PENALISED_ATTRIBUTES,
    Attribute,
    Kind,
    Level,
    Reaction,
)


def strongest_test(context: RuleContext) -> DismayTest | None:
    """Return the test against the strongest aura in range, if any is."""
    aura = max(context.sources, key=lambda source: source.detail.level, default=None)
    return DismayTest(aura.detail.level, aura.name) if aura else None


def level_of(context: RuleContext, test: DismayTest) -> Level:
    """Return the level that a Dismay test is rolled against now."""
    return (strongest_test(context) or test).level


def target(sheet: Sheet, attribute: Attribute, difficulty: int = 0, modifier: int = 0) -> Target:
    """Work out what a test of an attribute needs, with any Condition on it."""
    score: int = getattr(sheet.stats, attribute)
    condition = next((c for c in sheet.conditions if PENALISED_ATTRIBUTES[c] == attribute), None)
    needed = score + difficulty + modifier + (CONDITION_PENALTY if condition else 0)
    return Target(attribute, score, difficulty, modifier, condition, needed)


def fear_target(sheet: Sheet, context: RuleContext, test: FearTest) -> Target:
    """Work out what a Despair or Dismay test needs: on Resolute, or a Leader's Persuasive where that is better."""
    if isinstance(test, DespairTest):
        difficulty, may_lead = DEGREES[test.degree], context.settings.leader == "despair"
    else:
        difficulty, may_lead = DISMAY[level_of(context, test)].modifier, True
    best = target(sheet, "resolute", difficulty, test.modifier)
    if sheet.stats.leader and may_lead:
        best = max(best, target(sheet, "persuasive", difficulty, test.modifier), key=lambda t: t.needed)
    return best


def roll_fear_test(sheet: Sheet, context: RuleContext, dice: Dice, test: FearTest) -> FearTestRolled:
    """Roll the d20 of a Despair or Dismay test, with Steadfast's second try."""
    aim = fear_target(sheet, context, test)
    highest = highest_pass(aim.needed, context.settings)
    faces = [dice.roll(20, (highest,))]
    if faces[0] > highest and sheet.stats.steadfast:
        faces.append(dice.named("second").roll(20, (highest,)))
    level = level_of(context, test) if isinstance(test, DismayTest) else None
    return FearTestRolled(aim, tuple(faces), faces[-1] <= highest, level, context.settings.naturals)


def ordinary_test(
    sheet: Sheet, context: RuleContext, dice: Dice, attribute: Attribute, modifier: int, kind: Kind
) -> Step:
    """Roll any other test. It uses up the Shake or Rabbit that waited for it, and a lost character's final action."""
    aim = target(sheet, attribute, modifier=modifier)
    disfavor = DISFAVORS[kind] if kind in DISFAVORS and sheet.has_reaction(DISFAVORS[kind]) else None
    faces = (dice.roll(20), dice.named("second").roll(20)) if disfavor else (dice.roll(20),)
    dread = sheet.dread if kind == "active" else 0
    dread_face = dice.named("dread").roll(dread) if dread else 0
    screaming = attribute == "discreet" and sheet.has_reaction(Reaction.SCREAM)
    passed = not screaming and max(faces) <= highest_pass(aim.needed - dread_face, context.settings)
    tested = AttributeTested(aim, kind, faces, passed, disfavor, dread, dread_face, screaming, sheet.final_action)
    reactions = tuple(active for active in sheet.reactions if active.reaction is not disfavor)
    return Step(replace(sheet, reactions=reactions, final_action=False), (tested,))


def highest_pass(needed: int, settings: Settings) -> int:
    """Return the highest face of the d20 that passes."""
    return min(19, max(1, needed)) if settings.naturals else needed
