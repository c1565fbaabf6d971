"""Symbaroum's events in words."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import assert_never

from cogs.core.ui.dice_text import format_roll
from cogs.core.ui.i18n import N_, _, and_list
from cogs.core.ui.markdown import FAIL, PASS, number
from cogs.core.ui.renderer import LOSS_COLOUR, TRAUMA, Highlight, Line
from cogs.games.symbaroum.terms import RowText, dread_phrase, level_name, term
from rules.games.symbaroum import events
from rules.games.symbaroum.events import SymbaroumEvent, Target
from rules.games.symbaroum.tables import CONDITION_PENALTY, CONDITIONS, DEGREES, DISFAVORS, REACTIONS, Reaction
from rules.model.campaign import OwnRow

COMPLETE_DESPAIR = Highlight(N_("Complete Despair"), LOSS_COLOUR)
_CHANGES_DESPAIR = events.DespairGained | events.TraumaGained | events.DespairRemoved | events.DespairCleared
_CHANGES_DREAD = events.DreadGained | events.DreadReduced | events.DespairCleared
_BEGINS_TURN = events.DreadReduced | events.ReactionsApply | events.ReactionsEnded
_MOVES_TIME = events.ReactionsApply | events.ReactionsEnded | events.DespairCleared
_DEGREE_OF = {modifier: degree for degree, modifier in DEGREES.items()}


def event_lines(told: Sequence[SymbaroumEvent], name: str, rows: RowText) -> Iterator[Line]:
    """Put one character's events into words. Only the last change to Despair, or to dread, shows what it left."""
    last_despair = next((event for event in reversed(told) if isinstance(event, _CHANGES_DESPAIR)), None)
    last_dread = next((event for event in reversed(told) if isinstance(event, _CHANGES_DREAD)), None)
    time_moved = any(isinstance(event, _MOVES_TIME) for event in told)
    for event in _roll_first(told):
        match event:
            case events.FearTestRolled():
                yield _fear_test(event, name, rows)
            case events.AttributeTested():
                yield from _ordinary_test(event, name, rows)
            case events.DespairGained() | events.DespairRemoved():
                yield _despair_change(event, with_total=event is last_despair)
            case events.TraumaGained():
                if event is not told[0]:
                    yield _despair_change(event, with_total=event is last_despair)
                yield _trauma(event, name, rows, alone=event is told[0], time_moved=time_moved)
            case events.RowReworded():
                yield _reworded(event)
            case events.CharacterLost():
                if event is not told[0]:
                    yield Line(_("**lost**"))
                yield _loss(event, name)
            case events.LeftAtMaximum(total=total, maximum=maximum):
                text = _(
                    "{name} is at {total}/{maximum} Despair: **one more point and they are lost.**",
                    name=name,
                    total=total,
                    maximum=maximum,
                )
                yield Line(text, sentence=True)
            case events.DreadGained(die=die) | events.DreadReduced(die=die):
                if event is last_dread:
                    yield _dread(die)
            case events.ReactionsApply(reactions=reactions):
                for reaction in reactions:
                    yield Line(
                        _("**{reaction}** until the end of this turn", reaction=rows.name(reaction)),
                        note=rows.effect(reaction),
                    )
            case events.ReactionsEnded(reactions=reactions):
                yield from (Line(_("{reaction} is over", reaction=rows.name(reaction))) for reaction in reactions)
            case events.AlreadyTested() | events.AlreadyOwed():
                tested = isinstance(event, events.AlreadyTested)
                yield Line(
                    _("has already tested this turn") if tested else _("still has to roll on the earlier card"),
                    note=_("Each character makes one Dismay test a turn, against the strongest aura in range."),
                )
            case events.DespairCleared():
                yield _cleared(event)
            case _:
                assert_never(event)


def _roll_first(told: Sequence[SymbaroumEvent]) -> Sequence[SymbaroumEvent]:
    """Put what a new turn did to dread and Reactions after that turn's test, so that the outcome leads."""
    before = list(takewhile(lambda event: isinstance(event, _BEGINS_TURN), told))
    rest = told[len(before) :]
    return [*rest, *before] if rest and isinstance(rest[0], events.FearTestRolled) else told


def _despair_change(
    event: events.DespairGained | events.DespairRemoved | events.TraumaGained, *, with_total: bool
) -> Line:
    why = arithmetic = ""
    match event:
        case events.TraumaGained():
            change = _("+1 from **Trauma**")
        case events.DespairGained(permanent=True):
            change = _("+{amount} permanent Despair", amount=event.amount)
        case events.DespairGained():
            change = _("+{amount} Despair", amount=event.amount)
            why = _("A failed Despair test gives 1d6 temporary Despair.") if event.rolled else ""
        case events.DespairRemoved(permanent=True):
            change = _("−{amount} permanent Despair", amount=event.amount)
        case _:
            change = _("−{amount} Despair", amount=event.amount)
    if not isinstance(event, events.TraumaGained) and event.roll:
        arithmetic = format_roll(event.roll)
    if with_total:
        change = _("{change}, now {total}/{maximum}", change=change, total=event.total, maximum=event.maximum)
    return Line(change, why=why, arithmetic=arithmetic)


def _trauma(event: events.TraumaGained, name: str, rows: RowText, *, alone: bool, time_moved: bool) -> Line:
    """Say what to roleplay. One that is told `alone`, as in a recap, names its rows at once, and not "next turn"."""
    timed = not (alone or time_moved or event.closing) and event.reaction not in DISFAVORS.values()
    lines = [
        _("{name} suffers Trauma: {rows}.", name=name, rows=and_list(map(rows.name, (event.reaction, event.condition))))
        if alone
        else _("{name} is overwhelmed, and gains 1 permanent Despair.", name=name),
        rows.effect(event.reaction, _("It lasts until the end of next turn.") if timed else ""),
        rows.effect(event.condition),
    ]
    why = [_("Trauma comes at {threshold} Despair, their Threshold.", threshold=event.threshold)]
    chosen = []
    if "reaction" in event.chosen:
        chosen.append(rows.name(event.reaction))
    else:
        why.append(_("Reaction d6: {face}.", face=REACTIONS.index(event.reaction) + 1))
    if "condition" in event.chosen:
        chosen.append(rows.name(event.condition))
    else:
        why.append(_("Condition d6: {face}.", face=CONDITIONS.index(event.condition) + 1))
    if chosen:
        lines.append(_("The GM chose {rows}, in place of the roll.", rows=and_list(chosen)))
    return Line("\n".join(lines), highlight=TRAUMA, why=" ".join(why))


def _reworded(event: events.RowReworded) -> Line:
    """Use the words that were given then, whatever the row is called now."""
    if not event.name and not event.text:
        return Line(_("{row} has the game's own name and text again.", row=f"**{term(event.key)}**"), sentence=True)
    effect = RowText([OwnRow(event.key, event.name, event.text)]).effect(event.key)
    return Line(_("In this campaign, {row} now reads:\n{effect}", row=term(event.key), effect=effect), sentence=True)


def _loss(event: events.CharacterLost, name: str) -> Line:
    return Line(
        _(
            "{name} is lost for good: catatonic, or mad beyond help. They get one final action, or last words.",
            name=name,
        ),
        highlight=COMPLETE_DESPAIR,
        why=_("Their Despair has reached their Maximum, {maximum}.", maximum=event.maximum),
        note=_("To roll a final action, open /sheet. Then make a new character with /symbaroum create."),
    )


def _dread(die: int) -> Line:
    if not die:
        return Line(_("dread is gone"))
    return Line(
        dread_phrase(die),
        why=_("The dread die shrinks each turn: d8, d6, d4, then gone. A character only keeps their largest one."),
        note=_("Add your dread die to the d20 of attacks and other actions, but not to this test or Defense."),
    )


def _cleared(event: events.DespairCleared) -> Line:
    if event.lost:
        return Line(_("remains lost"))
    values = {"cleared": event.cleared, "total": event.permanent, "maximum": event.maximum}
    return Line(
        _("{cleared} Despair fades, now {total}/{maximum}", **values)
        if event.cleared
        else _("Despair {total}/{maximum}", **values),
        note=_("Permanent Despair stays when a scene ends.") if event.permanent else "",
    )


def _fear_test(event: events.FearTestRolled, name: str, rows: RowText) -> Line:
    first, last, target = event.faces[0], event.faces[-1], event.target
    roll = _("{first}, then {second}", first=first, second=last) if event.faces[1:] else str(last)
    if event.naturals and target.needed < 1 and not event.passed:
        result = _("{roll}, needed a natural 1", roll=roll)
    else:
        result = _result(roll, last, target, event.passed)
    rules = []
    if target.attribute == "persuasive":
        rules.append(_("A Leader uses Persuasive when it is better than Resolute."))
    if event.faces[1:]:
        rules.append(_("Steadfast gives a second try."))
    return Line(
        _("{name} holds · {result}", name=name, result=result)
        if event.passed
        else _("{name} fails · {result}", name=name, result=result),
        mark=PASS if event.passed else FAIL,
        arithmetic=_target_sum(
            target, rows, level_name(event.level) if event.level else term(_DEGREE_OF[target.difficulty])
        ),
        why=" ".join(rules),
    )


def _ordinary_test(event: events.AttributeTested, name: str, rows: RowText) -> list[Line]:
    kept, total = max(event.faces), max(event.faces) + event.dread_face
    values = {"name": name, "attribute": term(event.target.attribute)}
    if event.screaming:
        values["result"] = _("because of {reaction}, whatever the die shows", reaction=rows.name(Reaction.SCREAM))
    else:
        values["result"] = _result(str(total), total, event.target, event.passed)
    if event.disfavor:
        first, second = event.faces
        roll = _(
            "d20: {kept}, the worse of {first} and {second} ({reaction})",
            kept=kept,
            first=first,
            second=second,
            reaction=rows.name(event.disfavor),
        )
    else:
        roll = _("d20: {face}", face=kept)
    if event.dread:
        roll += f"{_addend(event.dread_face, dread_phrase(event.dread))} = {total}"
    why = {
        "active": _(
            "Any dread die is added to an active test, and {reaction} applies to it once.",
            reaction=rows.name(Reaction.SHAKE),
        ),
        "defense": _(
            "The dread die isn't added to a Defense test, but {reaction} applies to it once.",
            reaction=rows.name(Reaction.RABBIT),
        ),
        "resist": _("The dread die and Disfavor don't apply to a resistance test."),
    }
    return [
        Line(
            _("{name} passes {attribute} · {result}", **values)
            if event.passed
            else _("{name} fails {attribute} · {result}", **values),
            mark=PASS if event.passed else FAIL,
            arithmetic=roll,
        ),
        Line(arithmetic=_target_sum(event.target, rows), why=why[event.kind]),
        Line(_("That was their final action.") if event.final else ""),
    ]


def _result(roll: str, total: int, target: Target, passed: bool) -> str:
    """Give the roll against its target. Only a natural 1 or 20 goes against the arithmetic."""
    if passed == (total <= target.needed):
        return _("{roll}, needed {needed} or less", roll=roll, needed=number(target.needed))
    return _("a natural 1 always passes") if passed else _("a natural 20 always fails")


def _target_sum(target: Target, rows: RowText, difficulty: str = "") -> str:
    """Write `Resolute 15 − 3 (Hard) = 12`."""
    changes = _addend(target.difficulty, difficulty) + _addend(target.modifier, _("modifier"))
    changes += _addend(CONDITION_PENALTY, rows.name(target.condition)) if target.condition else ""
    return f"{term(target.attribute)} {target.score}{changes}" + (f" = {number(target.needed)}" if changes else "")


def _addend(value: int, label: str) -> str:
    return f" {'−' if value < 0 else '+'} {abs(value)} ({label})" if value else ""
