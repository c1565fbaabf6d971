"""World Saga's events in words: what happened to a character, and then the state that it left them in."""

from collections.abc import Iterator, Sequence

from cogs.core.ui.dice_text import format_roll
from cogs.core.ui.i18n import N_, _, and_list, ngettext
from cogs.core.ui.markdown import FAIL, PASS, number, signed
from cogs.core.ui.renderer import LOSS_COLOUR, TRAUMA, Highlight, Line
from cogs.games.worldsaga.terms import (
    OUTCOMES,
    RECOVERIES,
    STATE_EFFECTS,
    STATES,
    TRAUMA_SIGNS,
    attribute_of,
    banes_and_boons,
    fear_count,
    trauma_list,
    trauma_name,
)
from rules.games.worldsaga import events
from rules.games.worldsaga.sheet import AnyCheck, HeldTrauma, LosingControl, OrdinaryCheck, SuppressTrauma
from rules.games.worldsaga.tables import PASSES, TRAUMAS, Outcome, Recovery, State
from rules.model.events import Event

FOURTH_TRAUMA = Highlight(N_("The fourth Trauma"), LOSS_COLOUR)
TRAUMA_COUNTS = {
    1: N_("First Trauma: a fourth ends the character."),
    2: N_("Second Trauma: a fourth ends the character."),
    3: N_("**Third Trauma: one more failed Confront Fear ends this character.**"),
}
LOSING_CONTROL_VERDICTS: dict[Outcome, str] = {
    "success": N_("{name} holds on"),
    "critical success": N_("{name} regains control"),
    "failure": N_("{name} loses control"),
    "critical failure": N_("{name} faints"),
}
OBSTACLES: dict[events.Obstacle, str] = {
    "full": N_("Courage is full already"),
    "fearless": N_("no Fear to remove"),
    "steady": N_("needs no calming"),
    "beyond calm": N_("too far gone to be calmed"),
    "in danger": N_("cannot recover while out of control"),
    "unconfronted": N_("must Confront Fear first"),
}


def event_lines(history: Sequence[Event], name: str) -> list[Line]:
    """Put one character's events on one card into words."""
    lines = [line for event in history for line in (*_danger(event, name), *_recovery(event, name))]
    for event in history:
        if isinstance(event, events.ValiantActionUsed):
            lines += _valiant_action(event, name)
    lines.sort(key=lambda line: not line.mark)
    return [*lines, *_state_after(history)]


def _danger(event: Event, name: str) -> Iterator[Line]:
    match event:
        case events.DamageRolled(roll=roll):
            yield Line(_("Spiritual damage · {roll}", roll=format_roll(roll)), sentence=True)
        case events.DamageIgnored():
            yield Line(_("takes no damage while Unconscious"))
        case events.D20Rolled():
            yield _rolled(event, name)
            if event.face and event.outcome.startswith("critical") and isinstance(event.check, OrdinaryCheck):
                yield Line(f"**{_(OUTCOMES[event.outcome])}**")
            if event.face == 1:
                yield Line(_("**complication**"), note=_("A 1 passes, but the GM adds a complication."))
        case events.CheckSkipped(state=state):
            yield Line(_("cannot act: {state}", state=_(STATES[state])))
        case events.CourageSurged(face=face):
            yield Line(
                _("takes heart"),
                arithmetic=_("A critical success restores Courage, d6: {face}", face=face),
                note=_("**Takes heart**: rolling the exact number restores 1d6 Courage."),
            )
        case events.CourageSpent(amount=amount):
            yield Line(_("spends {amount} Courage", amount=amount))
        case events.TraumaGained():
            yield _trauma(event, name)
        case events.CharacterLost():
            text = _(
                "{name} is lost to madness, and is the GM's character for good. No Courage can change that.\n"
                "Tell the group how their mind gives way. Then make someone new with /worldsaga create.",
                name=name,
            )
            yield Line(text, highlight=FOURTH_TRAUMA)
        case events.TraumaEdited(trauma=trauma, added=added):
            change = N_("Trauma added: **{trauma}**") if added else N_("Trauma removed: **{trauma}**")
            yield Line(_(change, trauma=trauma_name(trauma)))
        case events.NearlyLost():
            yield Line(
                _("{name} has three Traumas: one more failed Confront Fear ends them.", name=name), sentence=True
            )


def _recovery(event: Event, name: str) -> Iterator[Line]:
    match event:
        case events.HelpGiven(action=action):
            yield Line(_("{name} helps with {action}.", name=name, action=_(RECOVERIES[action])), sentence=True)
        case events.RecoverySkipped(obstacle=obstacle):
            yield Line(_(OBSTACLES[obstacle]))
        case events.CourageRecovered(action=action, gained=gained):
            yield _amount(_("{name} regains {amount} Courage", name=name, amount=gained), action, event)
        case events.FearRemoved(removed=removed):
            yield _amount(_("{name} loses {fear}", name=name, fear=fear_count(removed)), "comfort-fears", event)
        case events.Calmed():
            yield Line(_("{name} is calmed, and can act again.", name=name), sentence=True)
        case events.TraumaTreated(trauma=trauma, suppressed=True):
            yield Line(
                _(
                    "{name} is treated: **{trauma}** is suppressed, and no longer lowers {attribute}.",
                    name=name,
                    trauma=trauma_name(trauma),
                    attribute=attribute_of(trauma),
                ),
                note=_("A suppressed Trauma can come back, and still counts toward the four that end a character."),
                sentence=True,
            )
        case events.TraumaTreated(trauma=trauma):
            text = _("The treatment fails, and {name} keeps **{trauma}**.", name=name, trauma=trauma_name(trauma))
            yield Line(text, sentence=True)
        case events.Slept(courage=courage) if courage.left < courage.maximum:
            yield Line(
                note=_("Sleep alone restores no Courage. To regain some, open /sheet and choose **Assess Conviction**.")
            )


def _amount(text: str, action: Recovery, event: events.CourageRecovered | events.FearRemoved) -> Line:
    return Line(
        text if action == "restore" else f"{text} · {_(RECOVERIES[action])}",
        arithmetic=format_roll(event.roll) if event.roll.faces else "",
        note=_("House rule: the amount recovered.") if event.house else "",
        sentence=True,
    )


def _valiant_action(event: events.ValiantActionUsed, name: str) -> Iterator[Line]:
    if event.lowered:
        yield _lowered(event, name)
        text = _("Valiant pass: −{cost} Courage", cost=event.cost)
    elif event.face:
        text = _("Valiant reroll of a {face}: −{cost} Courage", face=event.face, cost=event.cost)
    else:
        text = _("Valiant reroll: −{cost} Courage", cost=event.cost)
    why = _("A Valiant Action spends Courage to change a test, and undoes the effects of the first result.")
    yield Line(text, why=why, note=_("House rule: the cost of a Valiant Action."))


def _trauma(event: events.TraumaGained, name: str) -> Line:
    values = {"name": name, "trauma": trauma_name(event.trauma)}
    if event.resurfaced:
        lines, die = [_("{name} suffers an old Trauma again: **{trauma}**", **values)], ""
    else:
        lines = [_("{name} gains a Trauma: **{trauma}**", **values)]
        die = _("Trauma table, d6: {face}", face=TRAUMAS.index(event.trauma) + 1)
    if event.chosen:
        lines, die = [*lines, _("The GM chose it, in place of the roll.")], ""
    lines.append(_("Play it: *{signs}*", signs=_(TRAUMA_SIGNS[event.trauma])))
    lines.append(_("−1 to {attribute} and to everything based on it.", attribute=attribute_of(event.trauma)))
    costs = [_("−1 Resolve")] if event.resolve else []
    if event.courage:
        costs.append(_("−1 maximum Courage"))
    if costs:
        lines.append(_("House rule: {costs}.", costs=and_list(costs)))
    if not event.resurfaced:
        lines.append(_(TRAUMA_COUNTS[event.count]))
    why = _(
        "Until it is treated, a Trauma lowers an attribute, and the Skills, Resistances and Reserves that are based "
        "on it."
    )
    return Line("\n".join(lines), why=why, highlight=TRAUMA, arithmetic=die)


def _state_after(history: Sequence[Event]) -> list[Line]:
    """Give the last value of each thing that the events changed."""
    after: dict[str, Line] = {}
    held: list[HeldTrauma] = []
    for event in history:
        if courage := getattr(event, "courage", None):
            after["courage"] = Line(_("Courage {left}/{maximum}", left=courage.left, maximum=courage.maximum))
        match event:
            case events.FearGained(fear=fear):
                why = _("Each hit that leaves Courage at 0 gives a Fear. Any Fear is a Bane on every roll.")
                note = _("**Frightened**: a Bane on every roll until all your Fear is gone.")
                after["fear"] = Line(fear_count(fear), why=why, note=note)
            case events.FearRemoved(fear=fear):
                after["fear"] = Line(_("{fear} left", fear=fear_count(fear)) if fear else _("no longer Frightened"))
            case events.Slept(cleared=cleared):
                after["fear"] = Line(note=_("A safe night clears all Fear.") if cleared else "")
            case events.StateChanged(state=state):
                after["state"] = _state(state)
                if "fear" in after:  # the worse news takes the room
                    after["fear"] = Line(after["fear"].text, why=after["fear"].why)
            case (
                events.D20Rolled(check=LosingControl(), outcome="success")
                | events.ValiantActionUsed(check=LosingControl(), lowered=int())
            ):
                after["state"] = Line(_("still **Losing Control**"), note=_(STATE_EFFECTS["losing-control"]))
            case events.CharacterLost():
                after = {"state": Line(_("**lost**"))}
            case events.DangerPassed(lost=True):
                after = {"state": Line(_("remains lost"))}
            case events.DangerPassed(fear=fear, ended=ended, traumas=traumas):
                after["fear"] = Line(fear_count(fear) if fear else "")
                after["state"] = Line(
                    note="" if ended == "steady" else _("The danger has passed, so everyone is in control again.")
                )
                held = list(traumas)
            case events.TraumaGained(trauma=trauma) if HeldTrauma(trauma, suppressed=True) in held:
                held[held.index(HeldTrauma(trauma, suppressed=True))] = HeldTrauma(trauma)
    if held:
        after["traumas"] = Line(trauma_list(held))
    return list(after.values())


def _state(state: State) -> Line:
    if state == "steady":
        return Line(_("can act again"))
    return Line(f"**{_(STATES[state])}**", note=_(STATE_EFFECTS[state]))


def _rolled(event: events.D20Rolled, name: str) -> Line:
    verdict, mark = _verdict(event.check, event.outcome, name), PASS if event.outcome in PASSES else FAIL
    if event.face is None:
        text = _("{verdict} · by the book: {outcome}", verdict=verdict, outcome=_(OUTCOMES[event.outcome]))
        return Line(text, mark=mark)
    target = event.target
    return Line(
        _("{verdict} · {face}, needed {needed} or less", verdict=verdict, face=event.face, needed=target.needed),
        mark=mark,
        arithmetic=_arithmetic(target, event.check),
        note=_("Modifiers are house rules.") if target.shift or target.trauma else "",
    )


def _lowered(event: events.ValiantActionUsed, name: str) -> Line:
    verdict = _verdict(event.check, "success", name)
    return Line(
        _("{verdict} · {face}, lowered to {needed}", verdict=verdict, face=event.face, needed=event.lowered), mark=PASS
    )


def _arithmetic(target: events.Target, check: AnyCheck) -> str:
    """Write how a target came about, such as `Resolve 12, −2 for 1 Bane from Fear = 10`."""
    given = isinstance(check, OrdinaryCheck) and check.target is not None
    score = number(target.score)
    parts = [_("Target {score}", score=score) if given else _("Resolve {score}", score=score)]
    if target.trauma:
        parts.append(_("{change} for Trauma", change=signed(-target.trauma)))
    causes = banes_and_boons(check.banes, check.boons)
    if target.fear_banes:
        causes.insert(0, ngettext("{count} Bane from Fear", "{count} Banes from Fear", target.fear_banes))
    if causes:
        parts.append(_("{change} for {causes}", change=signed(target.shift), causes=and_list(causes)))
    if target.total != target.needed:
        parts.append(_("kept within 1 to 19"))
    return f"{', '.join(parts)} = {target.needed}" if len(parts) > 1 else parts[0]


def _verdict(check: AnyCheck, outcome: Outcome, name: str) -> str:
    if isinstance(check, SuppressTrauma):
        verdict = N_("{name} suppresses {trauma}") if outcome in PASSES else N_("{name} cannot suppress {trauma}")
        return _(verdict, name=name, trauma=trauma_name(check.trauma))
    if isinstance(check, LosingControl):
        return _(LOSING_CONTROL_VERDICTS[outcome], name=name)
    return _("{name} passes", name=name) if outcome in PASSES else _("{name} fails", name=name)
