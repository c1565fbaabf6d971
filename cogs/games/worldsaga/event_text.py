"""World Saga's events in words."""

from typing import assert_never

from cogs.core.ui.dice_text import format_roll
from cogs.core.ui.markdown import FAIL, PASS, counted, signed
from cogs.core.ui.renderer import LOSS_COLOUR, TRAUMA, Highlight, Line
from cogs.games.worldsaga.terms import ACTIONS, OBSTACLES, STATE_NAMES, burdens, courage, state_effect, trauma_effect
from rules.dice.result import RollResult
from rules.games.worldsaga import events
from rules.games.worldsaga.events import Target
from rules.games.worldsaga.sheet import AnyCheck, ConfrontFear, LosingControl, OrdinaryCheck, SuppressTrauma
from rules.games.worldsaga.tables import LOWERS, MOST_TRAUMAS, PASSES, TRAUMAS, Outcome
from rules.parsing.names import listed

MADNESS = Highlight("The fourth Trauma", LOSS_COLOUR)
ORDINALS = ("first", "second", "third")
STRUGGLES: dict[Outcome, str] = {
    "success": "holds on",
    "critical success": "regains control",
    "failure": "loses control",
    "critical failure": "faints",
}


def tell_fear(event: events.FearEvent) -> Line:
    match event:
        case events.DamageRolled(roll=throw):
            return Line(f"Spiritual damage: {format_roll(throw)}")
        case events.DamageTaken(amount=amount, courage=left):
            return Line(f"takes {amount}: Courage {courage(left)}", f"Courage {left.left}/{left.maximum}")
        case events.DamageIgnored():
            return Line("is Unconscious, and takes no Spiritual damage.", "takes none")
        case events.FearGained(fear=fear):
            first = "+1 Fear. **Frightened**: a Bane on all rolls, until Comfort Fears or a safe night's /rest."
            return Line(first if fear == 1 else f"+1 Fear, {fear} in all. Still **Frightened**.", f"{fear} Fear")
        case events.CourageSurged(face=face, courage=left):
            return Line(f"Takes heart (d6: {face}): Courage {courage(left)}", f"Courage {left.left}")
        case events.TraumaGained():
            return _traumatised(event)
        case events.StateChanged(state="steady"):
            return Line("No longer Losing Control, and can act again.", "**in control**")
        case events.StateChanged(state=state):
            return Line(f"Now {state_effect(state)}.", f"**{STATE_NAMES[state]}**")
        case events.CharacterLost():
            text = (
                "is lost to madness, and is the GM's character for good. No Courage can change that.\n"
                "Player: tell the table how their mind gives way. Then make someone new with /worldsaga create."
            )
            return Line(text, "**lost** to a fourth Trauma", highlight=MADNESS)
    assert_never(event)


def tell_edit(event: events.EditEvent) -> Line:
    match event:
        case events.TraumaEdited(trauma=trauma, added=added):
            return Line(f"now has {trauma_effect(trauma)}." if added else f"no longer has **{trauma}**.", "edited")
        case events.NearlyLost():
            return Line("**One more failed Confront Fear ends this character.**")
    assert_never(event)


def tell_roll(event: events.RollEvent) -> Line:
    match event:
        case events.D20Rolled():
            return _rolled(event)
        case events.CheckSkipped(state=state):
            return Line(f"is {STATE_NAMES[state]}, and cannot take this test.", "cannot act")
        case events.ValiantActionOffered(lower=lower, reroll=reroll):
            costs = [f"{cost} Courage to {what}" for cost, what in ((lower, "pass"), (reroll, "reroll")) if cost]
            return Line(f"May use /worldsaga valiant: {listed(costs, 'or')} (house rule).")
        case events.ValiantActionUsed():
            return _dared(event)
        case events.CourageSpent(amount=amount, courage=left):
            return Line(f"spends {amount}: Courage {courage(left)}", f"spends {amount}")
    assert_never(event)


def tell_recovery(event: events.RecoveryEvent) -> Line:
    match event:
        case events.HelpGiven(action=action):
            return Line(f"takes the {ACTIONS[action]} action.", "helps")
        case events.RecoverySkipped(obstacle=obstacle):
            return Line(OBSTACLES[obstacle], "unchanged")
        case events.CourageRecovered(action=action, gained=gained, courage=left):
            how = _amount(ACTIONS[action], event.roll, event.house)
            return Line(f"regains {gained} ({how}): Courage {courage(left)}", f"Courage {left.left}/{left.maximum}")
        case events.FearRemoved(removed=removed, fear=fear):
            rest = f"keeps {fear}" if fear else "is no longer Frightened"
            return Line(f"sheds {removed} Fear ({_amount('Comfort Fears', event.roll, event.house)}) and {rest}.", rest)
        case events.Calmed():
            return Line("is calmed by an ally, and is no longer Losing Control.", "is calmed")
        case events.TraumaTreated(trauma=trauma, suppressed=True):
            text = (
                f"is treated: **{trauma}** is suppressed, and no longer lowers {LOWERS[trauma].upper()}.\n"
                "↳ It still counts toward a fourth Trauma, and can resurface after a failed Confront Fear."
            )
            return Line(text, f"{trauma} suppressed")
        case events.TraumaTreated(trauma=trauma):
            return Line(f"is treated without success: **{trauma}** stays active.", f"{trauma} stays")
        case events.Slept(cleared=cleared, courage=left):
            text = f"A safe night clears {cleared} Fear: no longer Frightened." if cleared else "Wakes with no Fear."
            if left.left < left.maximum:
                text += " Sleep restores no Courage: /worldsaga recover does."
            return Line(text, "no Fear")
        case events.DangerPassed():
            return _recap(event)
    assert_never(event)


def arithmetic(target: Target, test: AnyCheck) -> str:
    """`Resolve 12, −2 for 1 Fear Bane by house rule`."""
    given = isinstance(test, OrdinaryCheck) and test.target is not None
    parts = [f"{'target' if given else 'Resolve'} {target.score}"] + [f"−{target.trauma} Trauma"] * bool(target.trauma)
    fear = counted(target.fear_banes, "Fear Bane") if isinstance(test, ConfrontFear) else "the Frightened Bane"
    causes = [fear] * bool(target.fear_banes)
    causes += [counted(count, noun) for count, noun in ((test.banes, "Bane"), (test.boons, "Boon")) if count]
    if causes:
        parts.append(
            f"{signed(target.shift)} for {listed(causes)}" if target.shift else f"no change for {listed(causes)}"
        )
    house = " by house rule" * bool(causes or target.trauma)
    return ", ".join(parts) + house + ", kept within 1 to 19" * (target.total != target.needed)


def _verdict(test: AnyCheck, outcome: Outcome) -> str:
    passed = outcome in PASSES
    match test:
        case ConfrontFear():
            return "stays brave" if passed else "gives way to fear"
        case LosingControl():
            return STRUGGLES[outcome]
        case SuppressTrauma(trauma=trauma):
            return f"keeps {trauma} suppressed" if passed else f"cannot suppress {trauma}"
    return "passes" if passed else "fails"


def _rolled(event: events.D20Rolled) -> Line:
    verdict = _verdict(event.check, event.outcome)
    if event.face is None:
        brief = text = f"{verdict}: a {event.outcome}, from the table's book"
    else:
        brief = f"{verdict}: {event.face}, needed {event.target.needed}"
        text = f"{brief} ({arithmetic(event.target, event.check)})"
        if event.outcome.startswith("critical"):
            text += f". A **{event.outcome}**."
    if event.face == 1:
        text, brief = text + "\n↳ A 1 succeeds with a **complication**, which the GM names.", brief + ", complication"
    if event.outcome == "success" and isinstance(event.check, LosingControl):
        text += "\n↳ Still **Losing Control**: no actions, and another test next turn."
    return Line(text, brief, PASS if event.outcome in PASSES else FAIL)


def _traumatised(event: events.TraumaGained) -> Line:
    trauma, left = event.trauma, event.courage
    if event.resurfaced:
        lines = [f"suffers an old Trauma again. {trauma_effect(trauma)}."]
    else:
        lines = [
            f"gains a {ORDINALS[event.count - 1]} Trauma (d6: {TRAUMAS.index(trauma) + 1}). {trauma_effect(trauma)}."
        ]
    costs = ["−1 Resolve"] * event.resolve + (
        [f"−1 Courage and maximum, now {left.left}/{left.maximum}"] if left else []
    )
    if costs:
        lines.append(f"↳ By house rule: {'; '.join(costs)}.")
    lines.append(
        f"↳ Lower any other Skills, Resistances and Reserves (current and maximum) that rest on "
        f"{LOWERS[trauma].upper()}, until /worldsaga treat suppresses it."
    )
    if event.count == MOST_TRAUMAS and not event.resurfaced:
        lines.append("↳ **One more failed Confront Fear ends this character.**")
    return Line("\n".join(lines), f"**Trauma**: {trauma}", highlight=TRAUMA)


def _dared(event: events.ValiantActionUsed) -> Line:
    if event.lowered:
        what = f"{_verdict(event.check, 'success')} by a **Valiant Action**: {event.face} lowered to {event.lowered}"
    else:
        what = f"takes a **Valiant Action**, and rerolls the {event.face or 'result'}"
    lines = [what, f"Spends {event.cost} (house rule): Courage {courage(event.courage)}"]
    if event.spared:
        lines.append(f"The first result's Trauma is taken back: {listed(event.spared)}.")
    if event.state:
        lines.append(f"Back to being **{STATE_NAMES[event.state]}**, as before the first result.")
    return Line("\n↳ ".join(lines), "Valiant Action", PASS if event.lowered else "")


def _amount(action: str, throw: RollResult, house: bool) -> str:
    return f"{action}, {format_roll(throw)}{'; house rule' * house}"


def _recap(event: events.DangerPassed) -> Line:
    if event.lost:
        return Line("remains lost.", "remains lost")
    ended = "" if event.ended == "steady" else f"is no longer {STATE_NAMES[event.ended]}, and "
    kept = burdens(event.fear, event.traumas)
    text = " · ".join([f"{ended}has Courage {courage(event.courage)}", *kept])
    return Line(text, ", ".join([f"{event.courage.left}/{event.courage.maximum}", *kept]))
