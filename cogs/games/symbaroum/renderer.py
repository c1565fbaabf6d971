"""How Symbaroum reads on a card."""

from collections.abc import Sequence
from typing import assert_never, get_args

from cogs.core.ui.card import Control, Menu, Option, control_id
from cogs.core.ui.dice_text import format_roll
from cogs.core.ui.markdown import FAIL, PASS, bar, bold, escape, number, signed
from cogs.core.ui.renderer import LOSS_COLOUR, TRAUMA, Heading, Highlight, Line, Renderer
from cogs.games.symbaroum.terms import RANGES, condition_effect, dismay, reaction_effect
from rules.games.symbaroum import events
from rules.games.symbaroum.events import SymbaroumEvent, Target
from rules.games.symbaroum.rolls import fear_target, highest_pass, level_of
from rules.games.symbaroum.sheet import Aura, DespairTest, DismayTest, FearTest, RuleContext, Sheet
from rules.games.symbaroum.tables import DEGREES, DISMAY, STEP_DOWN, Attribute, Condition, DreadDie, Level, Reaction
from rules.model.campaign import Campaign, Character
from rules.model.events import Audience, CheckRequested, SourceAdded
from rules.model.journal import Fact
from rules.model.ruleset import Source
from rules.model.secrets import HiddenText
from rules.parsing.names import listed

DISMAY_COLOUR = 0x6A4C9C
COMPLETE_DESPAIR = Highlight("Complete Despair", LOSS_COLOUR)


class SymbaroumRenderer(Renderer):
    colour = 0x3F6B4F

    def render_event(self, event: SymbaroumEvent) -> Line:
        match event:
            case events.FearTestRolled():
                return _resisted(event)
            case events.AttributeTested():
                return _tested(event)
            case events.DespairGained(amount=amount, total=total, maximum=maximum):
                gain = f"+{amount} {'permanent ' * event.permanent}Despair{' (d6)' * event.rolled}"
                gain += f" ({format_roll(event.roll)})" if event.roll else ""
                return Line(f"{gain} {bar(total, maximum)}", f"Despair {total}/{maximum}")
            case events.TraumaGained(reaction=reaction, condition=condition):
                text = (
                    f"is at or past the Threshold of {event.threshold}: +1 permanent Despair "
                    f"{bar(event.total, event.maximum)}\n"
                    f"↳ Reaction (d6: {_face(reaction)}) {reaction_effect(reaction)}.\n"
                    f"↳ Condition (d6: {_face(condition)}) {condition_effect(condition)}."
                )
                return Line(
                    text, f"**Trauma** {event.total}/{event.maximum}: {reaction}, {condition}", highlight=TRAUMA
                )
            case events.CharacterLost(maximum=maximum):
                text = (
                    f"has reached the Maximum of {maximum} and is lost to the world.\n"
                    "Player: take one final action, or speak their last words. "
                    "Then make someone new with /symbaroum create."
                )
                return Line(text, "**lost**, with one final action or last words", highlight=COMPLETE_DESPAIR)
            case events.DreadGained(die=die, held=held):
                return Line(f"Dread: {_dread(die, 'in the new turn' if held else 'this turn')}.", f"dread d{die}")
            case events.DreadReduced(die=die):
                text = f"adds a d{die} of dread to active tests" if die else "is free of dread"
                return Line(f"{text}.", f"dread d{die}" if die else "no dread")
            case events.ReactionsEnded(reactions=reactions):
                return Line(f"is past {listed(reactions)}.")
            case events.AlreadyTested():
                return Line("has had this turn's Dismay test, and tests again next turn.", "tests next turn")
            case events.AlreadyOwed():
                return Line("has one test this turn, on the earlier card.", "tests on the earlier card")
            case events.ReactionsApply(reactions=reactions):
                return Line(f"this turn: {'; '.join(map(reaction_effect, reactions))}.", listed(reactions))
            case events.LeftAtMaximum(total=total, maximum=maximum):
                return Line(f"is at {total}/{maximum}: the next point of Despair loses them.", "at the Maximum")
            case events.DespairCleared():
                return _recovered(event)
        assert_never(event)

    def heading(self, tests: Sequence[FearTest]) -> Heading:
        auras = sorted({(t.level, t.creature) for t in tests if isinstance(t, DismayTest)}, reverse=True)
        if len(auras) == 1:
            return Heading(_aura_title(*auras[0]), _aura_test(auras[0][0]), DISMAY_COLOUR)
        if auras:
            lines = [f"{_aura_title(level, creature)}. {_aura_test(level)}" for level, creature in auras]
            return Heading("Dismay", "\n".join([*lines, "Each faces the strongest in range."]), DISMAY_COLOUR)
        test = next(test for test in tests if isinstance(test, DespairTest))
        total = DEGREES[test.degree] + test.modifier
        text = f"Test Resolute{f' at {signed(total)}' if total else ''}. A failure gives 1d6 Despair."
        return Heading(f"Despair test: {test.degree.title()}", text)

    def needs(self, sheet: Sheet, context: RuleContext, test: FearTest) -> str:
        target = fear_target(sheet, context, test)
        face = highest_pass(target.needed, context.settings)
        needs = f"needs {number(face)}" if face > 1 or face == target.needed else "needs a natural 1"
        if isinstance(test, DismayTest) and (level := level_of(context, test)) and level != test.level:
            needs += f" against {dismay(level)}"
        return (
            needs + (" as Leader" if target.attribute == "persuasive" else "") + ", two tries" * sheet.stats.steadfast
        )

    def status(self, sheet: Sheet, context: RuleContext) -> str:
        if sheet.lost:
            return "is lost to Complete Despair"
        states = [f"{sheet.permanent} permanent"] if sheet.permanent else []
        states += [f"dread d{sheet.dread}"] if sheet.dread else []
        states += [*(reacting.reaction for reacting in sheet.reactions), *sheet.conditions]
        return " · ".join([bar(sheet.despair, sheet.stats.maximum), *states])

    def sheet(self, sheet: Sheet, context: RuleContext, reader: Audience) -> list[str]:
        stats = sheet.stats
        trauma = "has struck in this scene" if sheet.traumatised else "strikes at this much Despair"
        raised = ", raised to 5" * (stats.base_maximum < stats.maximum)
        lines = ["**Lost to Complete Despair.** A GM can reverse that with /symbaroum edit."] if sheet.lost else []
        lines += [
            f"**Despair** {bar(sheet.despair, stats.maximum)}: "
            f"{sheet.temporary} temporary, {sheet.permanent} permanent",
            f"**Maximum** {stats.maximum} (Resolute {stats.resolute} + 10 − Cunning {stats.cunning}{raised})",
            f"**Threshold** {stats.threshold}: Trauma {trauma}",
            " · ".join(f"{name.title()} {getattr(stats, name)}" for name in get_args(Attribute)),
        ]
        if stats.leader:
            tests = "Dismay" if context.settings.leader == "dismay" else "Despair and Dismay"
            lines.append(f"**Leader**: uses Persuasive against {tests}, where that is better")
        if stats.steadfast:
            lines.append("**Steadfast**: a second try at a failed Despair or Dismay test")
        if sheet.dread:
            lines.append(f"**Dread**: {_dread(sheet.dread, 'this turn')}")
        lines += [reaction_effect(reacting.reaction) for reacting in sheet.reactions]
        return lines + [condition_effect(condition) for condition in sheet.conditions]

    def source(self, name: str, detail: Aura) -> str:
        level = dismay(detail.level)
        return f"**{level}**" if name in ("", level) or isinstance(name, HiddenText) else f"{bold(name)} ({level})"

    def controls(self, campaign: Campaign, channel: int | None, card: int, facts: Sequence[Fact]) -> list[Control]:
        """While its turn lasts, an aura's card lets the GM say whom the aura reaches."""
        scene = campaign.scene_in(channel)
        raised = any(isinstance(fact.event, SourceAdded) for fact in facts)
        if not (
            raised or any(isinstance(f.event, CheckRequested) and isinstance(f.event.check, DismayTest) for f in facts)
        ):
            return []
        members = campaign.living(campaign.members(scene.id)) if scene and scene.turn_entry <= card else []
        if scene is None or not members:
            return []
        # Two menus fit. /dismay range reaches any further aura.
        auras = sorted(scene.sources, key=lambda aura: (aura.id != card, -aura.detail.level))[:2]
        return [_range_menu(campaign, card, aura, members, named=len(auras) > 1) for aura in auras]


def _range_menu(campaign: Campaign, card: int, aura: Source, members: list[Character], *, named: bool) -> Menu:
    """Discord shows what is ticked in place of the question, so each option says what its tick means."""
    where = f"in range of {dismay(aura.detail.level) if aura.hidden else aura.name}" if named else "in range"
    options = [Option(f"{c.name}: {where}", c.id, aura.reaches(c.id)) for c in members]
    return Menu(f"Who is {where}?", control_id("range", campaign.id, card, aura.id), options, many=True)


def _aura_title(level: Level, creature: str) -> str:
    return (
        dismay(level)
        if creature in ("", dismay(level)) or isinstance(creature, HiddenText)
        else f"{escape(creature)}: {dismay(level)}"
    )


def _aura_test(level: Level) -> str:
    return f"All within {RANGES[level]} test Resolute at {signed(DISMAY[level].modifier)}."


def _face(row: Reaction | Condition) -> int:
    return list(type(row)).index(row) + 1


def _dread(die: DreadDie, when: str) -> str:
    later = []
    step = STEP_DOWN[die]
    while step:
        later.append(f", then a d{step}")
        step = STEP_DOWN[step]
    return f"adds a d{die} to active tests {when}{''.join(later)}"


def _arithmetic(target: Target, *, leads: bool = False) -> str:
    parts = [f"{target.attribute.title()} {target.score}{' as Leader' * leads}"]
    parts += [signed(change) for change in (target.difficulty, target.modifier) if change]
    parts += [f"−3 {target.condition}"] if target.condition else []
    return f"needed {number(target.needed)} ({', '.join(parts)})"


def _natural(total: int, needed: int, passed: bool) -> str:
    """Only a natural 1 or 20 goes against the arithmetic."""
    if passed == (total <= needed):
        return ""
    return ". A natural 1 always passes" if passed else ". A natural 20 always fails"


def _resisted(event: events.FearTestRolled) -> Line:
    verb, (first, *second) = "holds" if event.passed else "fails", event.faces
    faces = f"{first}, then {second[0]} with Steadfast" if second else str(first)
    text = f"{verb}: {faces}, {_arithmetic(event.target, leads=event.target.attribute == 'persuasive')}"
    text += _natural(event.faces[-1], event.target.needed, event.passed)
    return Line(
        text,
        f"{verb}: {event.faces[-1]}, needed {number(event.target.needed)}",
        PASS if event.passed else FAIL,
    )


def _tested(event: events.AttributeTested) -> Line:
    kept = max(event.faces)
    total = kept + event.dread_face
    roll = (
        f"{kept} (the higher of {event.faces[0]} and {event.faces[1]}: {event.disfavor})"
        if event.disfavor
        else str(kept)
    )
    if event.dread:
        roll += f" + {event.dread_face} (dread d{event.dread}) = {total}"
    verb = "passes" if event.passed else "fails"
    kind = {"active": "an active", "defense": "a Defense", "resist": "a resistance"}[event.kind]
    text = f"{verb} {kind} test: {roll}, {_arithmetic(event.target)}"
    if event.screaming:
        text += ". After a **Scream** they cannot be Discreet, whatever the die says"
    else:
        text += _natural(total, event.target.needed, event.passed)
    return Line(text, verb, PASS if event.passed else FAIL)


def _recovered(event: events.DespairCleared) -> Line:
    if event.lost:
        return Line("remains lost.", "remains lost")
    shed = f"sheds {event.cleared} temporary Despair, and " if event.cleared else ""
    keeps = f"keeps {event.permanent} permanent" if event.permanent else "keeps none" if shed else "carries no Despair"
    return Line(f"{shed}{keeps} {bar(event.permanent, event.maximum)}", f"{event.permanent}/{event.maximum}")
