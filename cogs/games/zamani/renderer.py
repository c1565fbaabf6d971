"""How Zamani reads on a card. The fear throws the die, but every line is told from the character's side."""

from collections.abc import Sequence
from typing import assert_never

from cogs.core.ui.card import Button, Control, control_id
from cogs.core.ui.markdown import FAIL, PASS, bold, counted, escape, number, signed
from cogs.core.ui.renderer import LOSS_COLOUR, TRAUMA, Heading, Highlight, Line, Renderer
from cogs.games.zamani import sheet_text
from cogs.games.zamani.terms import (
    CORNERED,
    COURSES,
    EFFECTS,
    NAMES,
    TRAITS,
    described,
    level,
    trait_effect,
    trait_name,
)
from rules import limits
from rules.games.zamani import events, fear, shock
from rules.games.zamani.sheet import Fear, FearRoll, RecoveryCheck, RuleContext, Sheet, ZamaniCheck
from rules.model.campaign import Campaign, Character
from rules.model.events import Audience
from rules.model.journal import Fact
from rules.parsing.durations import spoken

PHOBIA = Highlight("Phobia", TRAUMA.colour)
SHOCK = Highlight("Complete shock", LOSS_COLOUR)
BUTTONS = 10
"""Two rows. /zamani cornered reaches anyone whose button does not fit."""
_CHANGES = {"hardened": " Hardened", "phobia": " Phobia", "special": " trait", "fear": " other fear", "modifier": ""}


class ZamaniRenderer(Renderer):
    colour = 0x2F6F7E

    def render_event(self, event: events.ZamaniEvent) -> Line:
        if isinstance(event, events.EditEvent):
            return _of_edits(event)
        if isinstance(event, events.TraitEvent):
            return _of_traits(event)
        return _of_time(event) if isinstance(event, events.TimeEvent) else _of_fear(event)

    def heading(self, checks: Sequence[ZamaniCheck]) -> Heading:
        rolls = list({check.source: check for check in checks if isinstance(check, FearRoll)}.values())
        if not rolls:
            return Heading("Recovery from shock", "Roll a d100 against Fitness. Low is good.")
        title = f"Fear: {escape(rolls[0].source)}" + (f" and {len(rolls) - 1} more" if rolls[1:] else "")
        text = "The fear rolls a d100 against Spirit, so high is good for you. Targets are a house rule."
        if all(check.again for check in rolls):
            text = f"The source is still there, so it rolls again. {text}"
        if any(isinstance(check, RecoveryCheck) for check in checks):
            text += " In a recovery check, low is good."
        return Heading(title, text)

    def needs(self, sheet: Sheet, context: RuleContext, check: ZamaniCheck) -> str:
        if isinstance(check, RecoveryCheck):
            needed = shock.recovery(sheet, context.settings, check.modifier).needed
            return f"recovers on {min(100, needed)} or less, by house rule"
        least = fear.least_to_resist(sheet, context.settings, check)
        source = escape(check.source)
        if least > 100:
            return f"cannot resist {source}, but a high roll may soften it"
        return f"resists {source} on {least} or more"

    def status(self, sheet: Sheet, context: RuleContext) -> str:
        stats = f"Spirit {sheet.stats.spirit}, Fitness {sheet.stats.fitness}"
        return " · ".join([stats, *(sheet_text.summary(sheet) or ["unafraid"])])

    def sheet(self, sheet: Sheet, context: RuleContext, reader: Audience) -> list[str]:
        return sheet_text.sheet_lines(sheet, context.settings, named=reader is not Audience.EVERYONE)

    def source(self, name: str, detail: Fear) -> str:
        return f"{bold(name)} ({described(name, detail)})"

    def controls(self, campaign: Campaign, channel: int | None, card: int, facts: Sequence[Fact]) -> list[Control]:
        """Whoever this card sets fleeing can say that there is no way out and, once cornered, that there is."""
        cornered = {f.character: told for f in facts if (told := _cornered_by(f.event)) is not None}
        buttons: list[Control] = []
        for who, told in cornered.items():
            character = campaign.characters.get(who or 0)
            if character and character.scene not in campaign.pauses and _can_mark(character, cornered=not told):
                control = control_id("zamani-cornered", campaign.id, card, character.id, int(not told))
                buttons.append(Button(f"{character.name} {'has a way out' if told else 'is cornered'}", control))
        return buttons[:BUTTONS]


def _can_mark(character: Character, *, cornered: bool) -> bool:
    return bool(character.sheet.panicking and character.sheet.cornered != cornered)


def _cornered_by(event: object) -> bool | None:
    """Whether an event leaves someone cornered or fleeing. None if it is not about a panic."""
    match event:
        case events.EffectStarted(level="M") | events.EffectResumed(state="M"):
            return False
        case events.CorneredChanged(cornered=cornered):
            return cornered
    return None


def _of_fear(event: events.FearEvent) -> Line:
    match event:
        case events.FearRolled():
            return _faced(event)
        case events.ImmunityGained(source=source):
            return Line(f"Immune to {escape(source)} for an hour.", "immune for an hour")
        case events.EffectStarted(level=state, spell=spell):
            course = COURSES[state]
            if spell:
                course = course.replace("while the source stays", "as long as the spell")
                course += f" The spell has {spoken(spell)} left."
            return Line(f"{level(state)}: {EFFECTS[state]}. {course}", NAMES[state])
        case events.RollSkipped(why="shock"):
            return Line("is in shock, and no new fear touches them.", "in shock, no roll")
        case events.RollSkipped(source=source, why="immune", rounds=rounds):
            return Line(f"is immune to {escape(source)} for {spoken(rounds)} more: no roll.", "immune", PASS)
        case events.RollSkipped(source=source, rounds=rounds):
            return Line(f"makes no new roll against {escape(source)} for {spoken(rounds)} more.", "no new roll")
        case events.FitnessLost(before=before, after=after):
            loss = f"loses 1 Fitness for good ({before} to {after}), and wounds fall with it"
            text = f"{loss if after < before else 'keeps Fitness 1, the least there is'}. They have **Nightmares**."
            return Line(text, f"Fitness {after}, Nightmares", highlight=SHOCK)
        case events.RecoveryRolled():
            return _recovery(event)
        case events.CorneredChanged(cornered=True):
            return Line(f"is **cornered**: {CORNERED}, until a way out opens.", "cornered")
        case events.CorneredChanged():
            return Line("has a way out, and must flee. The −4 ends.", "flees")
        case events.RolledOnBench():
            return Line("On the bench, no source stays beside them. A GM can /party unbench them.")
    assert_never(event)


def _of_edits(event: events.EditEvent) -> Line:
    match event:
        case events.ShockEdited(shock=shocked):
            return Line("is now in shock." if shocked else "is no longer in shock.", "edited")
        case events.NightmaresEdited(nightmares=held):
            return Line("now has **Nightmares**." if held else "no longer has **Nightmares**.", "edited")
        case events.EncounterForgotten(source=source):
            return Line(f"is free of {escape(source)}, as if they had never met it.", "edited")
    assert_never(event)


def _of_traits(event: events.TraitEvent) -> Line:
    name = trait_name(event.trait)
    match event:
        case events.TraitGained(trait=trait, change=change):
            text = f"gains {trait_effect(trait, change)}."
            if event.by_hand and trait.like:
                text += f"\n↳ It counts against any source whose `like` option is {bold(trait.like)}."
            return Line(text, name, highlight=PHOBIA if trait.kind == "phobia" else None)
        case events.TraitBlocked(held=held) if held:
            return Line(f"No {name}: {TRAITS[held.kind]} came first, and stays.")
        case events.TraitBlocked():
            return Line(f"{name} is not recorded: a sheet holds {limits.TRAITS} traits.", "no room for a trait")
        case events.TraitRemoved():
            return Line(f"no longer has {name}.", "loses a trait")
    assert_never(event)


def _of_time(event: events.TimeEvent) -> Line:
    match event:
        case events.EffectExpired(state="H", near=True):
            return Line(f"can act again, and is now {level('L')}: {EFFECTS['L']}.", "H fades to L")
        case events.EffectExpired(state="H"):
            return Line("can act again. The source is gone, so there is no penalty.", "H ends")
        case events.EffectExpired(near=near):
            return Line(f"wakes, and the source is {'still there' if near else 'gone'}.", "wakes")
        case events.EffectEnded(state=state, hour=hour):
            back = f" It resumes on a return within {spoken(hour)}." if hour and state != "X" else ""
            return Line(f"is free of the source: **{state}** ends.{back}", f"{state} ends")
        case events.EffectResumed(source=source, state=state):
            text = f"meets {escape(source)} again within the hour, and is {level(state)}: {EFFECTS[state]}."
            return Line(text, f"{state} resumes")
        case events.HourEnded(source=source, immune=immune):
            name = escape(source)
            text = f"is no longer immune to {name}." if immune else f"can be frightened anew by {name}."
            return Line(text, "immunity ends" if immune else "an hour ends")
        case events.EarlierHoursEnded(count=count):
            text = f"can be frightened anew by {counted(count, 'earlier source')}, now that the hour is over."
            return Line(text, "an hour ends")
        case events.TimerTicked(level=state, rounds=rounds):
            left = f"{counted(rounds, 'round')} {'to the next recovery check' if state == 'C!' else 'left'}"
            return Line(f"is still {NAMES[state]} (**{state}**): {left}.", f"{state}, {left}")
        case events.SceneRecap(sheet=sheet):
            lasting = sheet_text.recap(sheet)
            text = f"keeps: {' · '.join(lasting)}" if lasting else "carries no fear"
            return Line(f"{text}.", text)
    assert_never(event)


def _faced(event: events.FearRolled) -> Line:
    defence, resisted = event.defence, event.result == "resisted"
    verb, mark = ("resists", PASS) if resisted else (f"suffers **{event.result}**", FAIL)
    if event.face is None:
        return Line(f"{verb}, by the table's own book.", verb, mark)
    spirit = f"Spirit {number(defence.total)}"
    text = (
        f"{verb}: the fear rolled {event.face}, target {number(defence.target)}, "
        f"margin {number(defence.target - event.face)}\n"
        f"↳ Target (house rule): {defence.base} + {defence.step} × (strength {defence.strength} − {spirit})"
    )
    if defence.changes:
        changes = ", ".join(signed(change) + _CHANGES[cause] for cause, change in defence.changes)
        text += f"\n↳ Spirit: {defence.spirit}, {changes} = {number(defence.total)}"
    return Line(text, f"{verb}: {event.face}, target {number(defence.target)} (house rule)", mark)


def _recovery(event: events.RecoveryRolled) -> Line:
    needs, verb = event.recovery, "recovers from shock" if event.passed else "stays in shock"
    text = f"{verb}, by the table's own book."
    if event.faces:
        fitness = f"({needs.fitness} {signed(needs.modifier)})" if needs.modifier else needs.fitness
        sure = f", but {needs.sure} or less always passes" * (needs.earned < needs.sure)
        text = (
            f"{verb}: {', '.join(map(str, event.faces))}{' (one check a minute)' * (len(event.faces) > 1)}, "
            f"needed {needs.needed} or less\n"
            f"↳ Fitness {fitness} × 5, less M's margin of {needs.margin}{sure} (house rule)."
        )
    if not event.passed:
        text += f" Next check in {counted(event.next_in, 'round')}."
    return Line(text, verb, PASS if event.passed else FAIL)
