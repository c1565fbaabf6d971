"""Tests of an attribute: the target, the d20, and all that bends them."""

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.symbaroum.events import Resisted, Target, Tested
from rules.games.symbaroum.sheet import DespairTest, DismayTest, FearTest, RuleContext, Settings, Sheet, Step
from rules.games.symbaroum.tables import (
    CONDITION_PENALTY,
    DEGREES,
    DISFAVORS,
    DISMAY,
    HAMPERS,
    Attribute,
    Kind,
    Level,
    Reaction,
)


def strongest(context: RuleContext) -> DismayTest | None:
    """The test that the auras in range ask for."""
    aura = max(context.sources, key=lambda source: source.detail.level, default=None)
    return DismayTest(aura.detail.level, aura.name) if aura else None


def level_of(context: RuleContext, test: FearTest) -> Level | None:
    return None if isinstance(test, DespairTest) else (strongest(context) or test).level


def target(sheet: Sheet, attribute: Attribute, difficulty: int = 0, modifier: int = 0) -> Target:
    score: int = getattr(sheet.stats, attribute)
    condition = next((c for c in sheet.conditions if HAMPERS[c] == attribute), None)
    needed = score + difficulty + modifier + (CONDITION_PENALTY if condition else 0)
    return Target(attribute, score, difficulty, modifier, condition, needed)


def fear_target(sheet: Sheet, context: RuleContext, test: FearTest) -> Target:
    """Resolute, or a Leader's Persuasive where that is allowed and better."""
    if isinstance(test, DespairTest):
        difficulty, may_lead = DEGREES[test.degree], context.settings.leader == "despair"
    else:
        difficulty, may_lead = DISMAY[(strongest(context) or test).level].modifier, True
    best = target(sheet, "resolute", difficulty, test.modifier)
    if sheet.stats.leader and may_lead:
        best = max(best, target(sheet, "persuasive", difficulty, test.modifier), key=lambda t: t.needed)
    return best


def resist(sheet: Sheet, context: RuleContext, dice: Dice, test: FearTest) -> Resisted:
    """The roll of a Despair or Dismay test. Steadfast gives a second try."""
    aim = fear_target(sheet, context, test)
    highest = highest_pass(aim.needed, context.settings)
    faces = [dice.roll(20, (highest,))]
    if faces[0] > highest and sheet.stats.steadfast:
        faces.append(dice.roll(20, (highest,)))
    return Resisted(aim, tuple(faces), faces[-1] <= highest, level_of(context, test))


def ordinary_test(
    sheet: Sheet, context: RuleContext, dice: Dice, attribute: Attribute, modifier: int, kind: Kind
) -> Step:
    """Any other test. It uses up the Reaction that was waiting for it."""
    aim = target(sheet, attribute, modifier=modifier)
    disfavor = DISFAVORS[kind] if kind in DISFAVORS and sheet.reacts(DISFAVORS[kind]) else None
    faces = tuple(dice.roll(20) for _ in range(2 if disfavor else 1))
    dread = sheet.dread if kind == "active" else 0
    dread_face = dice.roll(dread) if dread else 0
    passed = max(faces) <= highest_pass(aim.needed - dread_face, context.settings)
    screaming = attribute == "discreet" and sheet.reacts(Reaction.SCREAM)
    tested = Tested(aim, kind, faces, passed and not screaming, disfavor, dread, dread_face, screaming)
    return Step(replace(sheet, reactions=tuple(r for r in sheet.reactions if r.reaction is not disfavor)), (tested,))


def highest_pass(needed: int, settings: Settings) -> int:
    return min(19, max(1, needed)) if settings.naturals else needed
