"""Each event of Unbound in words."""

from typing import assert_never

from msgspec.structs import replace

from cogs.core.ui.markdown import FAIL, PASS, bar, bold, counted, escape, number, signed
from cogs.core.ui.renderer import LOSS_COLOUR, TRAUMA, Highlight, Line
from cogs.games.unbound import terms
from cogs.games.unbound.terms import name_of
from rules.games.unbound import events
from rules.games.unbound.events import Purpose, Roll
from rules.games.unbound.tables import Way, emotion_at
from rules.parsing.names import listed

INSANITY = Highlight("Insanity", 0x6A4C9C)
BREAKING = Highlight("The mind gives way", LOSS_COLOUR)

VERBS: dict[Purpose, tuple[str, str]] = {
    "composure": ("holds", "fails"),
    "urge": ("masters the urge of {}", "gives in to {}"),
    "suppress": ("stands up to {}", "fails to suppress {}"),
    "trigger": ("resists {}", "fails to resist {}"),
    "mind-save": ("passes the Mind Save", "fails the Mind Save"),
    "mania": ("keeps mania off", "fails against mania"),
    "calm": ("shakes off manic {}", "stays manic with {}"),
    "flip": ("does not swing to {}", "swings to {}"),
    "switch": ("keeps control", "loses control"),
    "return": ("regains control", "does not regain control"),
    "psychosis": ("passes against Psychosis", "fails against Psychosis"),
}
"""What a pass and a failure are called."""
ATTEMPTS: dict[Way, str] = {
    "time": "waits out",
    "remedy": "tries a remedy for",
    "addressing": "spends a stretch of time addressing",
    "exposure": "faces exposure to",
}


def tell(event: events.UnboundEvent) -> Line:
    if isinstance(event, events.D20Rolled):
        about = event.about.title() if event.purpose in ("urge", "calm", "flip") else bold(event.about)
        return _rolled(VERBS[event.purpose][not event.roll.passed].format(about), event.roll)
    if isinstance(event, events.PsychosisDetails):
        first, *more = map(tell, event.events)
        return Line("\n↳ ".join([first.text, *(line.text for line in more), "Only GMs see this."]), mark=first.mark)
    if isinstance(event, events.EmotionEvent):
        return _of_emotion(event)
    if isinstance(event, events.TraumaEvent):
        return _of_trauma(event)
    return _of_care(event) if isinstance(event, events.AnyTreatmentEvent) else _of_insanity(event)


def arithmetic(roll: Roll) -> tuple[str, str]:
    """A roll's bonuses, and its DC."""
    bonuses = [f"{signed(bonus)} {name_of(name)}" for name, bonus in roll.bonuses]
    bonuses[0] += " by house rule" * (roll.house == "bonus")
    basis = f" ({roll.basis[0]} + {name_of(roll.basis[1])} {roll.dc - roll.basis[0]})" if roll.basis else ""
    return ", ".join(bonuses), f"DC {roll.dc}{basis}{' (house rule)' * (roll.house == 'dc')}"


def _rolled(verb: str, roll: Roll) -> Line:
    (bonuses, dc), total = arithmetic(roll), number(roll.total)
    text = f"{verb}: **{total}** (d20: {roll.face}, {bonuses}) against {dc}"
    return Line(text, f"{verb}: {total}, DC {roll.dc}", PASS if roll.passed else FAIL)


def _of_emotion(event: events.EmotionEvent) -> Line:
    match event:
        case events.CheckNotNeeded():
            return Line("has no more cause for this check.", "no check")
        case events.EmotionMoved(track=track, before=before, after=after):
            now, was = (f"{emotion_at(track, at).title()} {abs(at)}" if at else "neutral" for at in (after, before))
            effects = terms.emotion_effects(emotion_at(track, after), abs(after)) if after else []
            return Line("\n".join([f"moves from {was} to **{now}**.", *effects]), now if after else f"no more {was}")
        case events.EmotionHeld(name=name, emotion=emotion, level=level):
            return Line(f"is held at {emotion.title()} {level} by {bold(name)}.", f"held at {emotion.title()} {level}")
        case events.HealthChanged(change=change, health=health, full=full):
            moved = f"{'regains' if change > 0 else 'loses'} {abs(change)}"
            return Line(f"{moved} Emotional Health {bar(health, full)}", f"Health {health}/{full}")
        case events.MindSaveFailed():
            text = "may gain a Trauma, Insanity on one track or more, or both. Nothing changes until the GM chooses."
            return Line(text + _breaking_point(event), "**may gain Trauma or Insanity**", highlight=BREAKING)
        case events.UrgeFailed(emotion=emotion, level=level):
            compelled = terms.at_level(terms.FEELINGS[emotion].compelled, level)
            return Line(f"**{compelled}.**", compelled)
        case events.RoundsFled(rounds_left=left):
            words = f"flees for {counted(left, 'more round')}" if left else "stops fleeing"
            return Line(f"{words}.", words)
        case events.FearSuppressed(source=source, already=True):
            return Line(f"needs no check: their Courage suppresses {bold(source)}.", "needs no check", PASS)
        case events.FearSuppressed(source=source):
            return Line(f"suppresses {bold(source)} until the scene ends: Fear with that `source` needs no check.")
        case events.SceneRecap():
            return _recap(event)
    assert_never(event)


def _recap(event: events.SceneRecap) -> Line:
    felt = listed(f"{emotion.title()} {level}" for emotion, level in event.felt)
    parts = [f"still feels {felt}" if felt else "is neutral on every track"]
    parts += ["Emotional Health {}/{}".format(*event.health)] if event.health else []
    parts += [counted(event.traumas, "Trauma")] if event.traumas else []
    parts += [f"manic with {event.mania.title()}"] if event.mania else []
    parts += ["the other self is in control"] if event.switched else []
    return Line(" · ".join(parts), felt or "neutral")


def _breaking_point(event: events.MindSaveFailed | events.TraumaAccepted) -> str:
    if event.traumas < event.breaking_point:
        return ""
    return (
        f"\nWith {counted(event.traumas, 'Trauma')} they have reached their highest Mind modifier "
        f"({event.breaking_point}{' at least' * (event.breaking_point == 1)}), so Insanity can now come naturally."
    )


def _of_trauma(event: events.TraumaEvent) -> Line:
    match event:
        case events.TraumaProposed(trauma=trauma):
            fades = [f"• Fades after {counted(trauma.treatment.fades, 'quiet day')}."] if trauma.treatment.fades else []
            lines = [
                f"is offered the Trauma {bold(trauma.name)} ({trauma.type.title()}).",
                *terms.quoted(trauma.notes),
                *terms.trauma_effects(trauma),
                f"• Treatment: {terms.progress(event.terms, 0, 0)}.",
                *fades,
                "It takes hold only if their player accepts it.",
            ]
            return Line("\n".join(lines), f"is offered {escape(trauma.name)}")
        case events.TraumaAccepted(name=name):
            return Line(
                f"accepts {bold(name)}, and it takes hold.{_breaking_point(event)}", "accepts", highlight=TRAUMA
            )
        case events.TraumaDeclined(name=name, withdrawn=withdrawn):
            verb = "is no longer offered" if withdrawn else "declines"
            return Line(f"{verb} {bold(name)}. Nothing changes.", f"{verb} it")
        case events.TriggerFired(name=name, notes=notes, extreme=extreme):
            further = ["It is extreme, so the GM may propose a further Trauma."] * extreme
            return Line("\n".join([f"is triggered by {bold(name)}.", *terms.quoted(notes), *further]), "is triggered")
        case events.TriggerAlreadyFelt(emotion=emotion, level=level):
            return Line(f"is already at {name_of(emotion)} {level}, and stays there.")
        case events.TraumaEdited():
            return Line(f"has `{event.field}` of {bold(event.name)} set to {escape(event.after)}.")
        case events.TraumaTypeChanged(name=name, chronic=chronic):
            change = "deepen to **Chronic**" if chronic else "ease to **Acute**. Treatment starts afresh"
            return Line(f"feels {bold(name)} {change}.", f"{escape(name)} is {'Chronic' if chronic else 'Acute'}")
        case events.TraumaRemoved(name=name, way=way):
            return Line(f"is free of {bold(name)}{', with time' * (way == 'time')}.", f"free of {escape(name)}")
    assert_never(event)


def _of_care(event: events.AnyTreatmentEvent) -> Line:
    event = replace(event, name=name_of(event.track)) if event.track else event
    match event:
        case events.TreatmentAttempted(name=name, way=way, passed=passed, roll=roll):
            verb = f"{ATTEMPTS[way]} {bold(name)}, and {'passes' if passed else 'fails'}"
            return _rolled(verb, roll) if roll else Line(f"{verb} by the table's book.", verb, PASS if passed else FAIL)
        case events.TreatmentProgressed():
            return Line(f"Treatment: {terms.progress(event.terms, event.passed, event.failed)}.")
        case events.QuietDaysSet(name=name, days=0):
            return Line(f"will not lose {bold(name)} with time alone.")
        case events.QuietDaysSet(name=name, days=days, reset=reset):
            again = " The count starts again, and a GM may lengthen it." if reset else ""
            return Line(f"needs {counted(days, 'quiet day')} for time to work on {bold(name)}.{again}")
        case events.SuppressionChanged(name=name, days=0):
            return Line(f"feels {bold(name)} return, as the remedy wears off.", f"{escape(name)} returns")
        case events.SuppressionChanged(name=name, days=days):
            return Line(f"has {bold(name)} suppressed for {counted(days, 'day')}.", "suppressed")
        case events.DcChanged(name=name, before=before, after=after):
            verb = "worsen" if after > before else "ease" if after < before else "stay at its limit"
            text = f"feels {bold(name)} {verb}: DC {before} becomes **DC {after}** (house rule)."
            return Line(text, f"{escape(name)} DC {after}")
    assert_never(event)


def _of_insanity(event: events.InsanityEvent) -> Line:
    match event:
        case events.InsanityChanged():
            return _insanity_changed(event)
        case events.ManiaChanged(emotion=emotion, points=points, coin=coin):
            if emotion is None:
                return Line("is no longer manic.", "mania ends")
            toss = f" (coin: {coin})" if coin else ""
            text = f"is **manic with {emotion.title()}**{toss}, which adds {points}. "
            text += "/unbound insanity check tries to end it."
            return Line(text, f"manic with {emotion.title()}")
        case events.PersonalitySwitched(other_self=name, forward=True, notes=notes):
            until = (
                "Play them as more extreme the higher the track, even in alignment. "
                "It lasts until a check after /rest passes, or the GM uses /unbound insanity end."
            )
            text = "\n".join([f"gives way to {terms.other_self(name)}. {until}", *terms.quoted(notes)])
            return Line(text, f"{terms.other_self(name)} is in control", highlight=INSANITY)
        case events.PersonalitySwitched(other_self=name):
            return Line(f"is themselves again, as {terms.other_self(name)} recedes.", "is themselves again")
        case events.DelusionChanged(deluded=True, delusion=delusion):
            advice = (
                "is **deluded**: sounds at a low level, then sights, then touch. "
                "Present it all as real, until the scene ends or you use /unbound insanity end."
            )
            return Line("\n".join([advice, *terms.quoted(delusion)]))
        case events.DelusionChanged():
            return Line("can tell what is real.")
        case events.TruePsychosis(points=points, known=known):
            return Line(terms.untold(points, known) if points < known else f"still has Psychosis {points}.")
        case events.NotesSet(notes=notes):
            return Line("\n".join(["has this noted:", *terms.quoted(notes)]))
        case events.PsychosisRolled(treatment=treatment):
            doing = "is treated for Psychosis" if treatment else "is tested against Psychosis"
            return Line(f"{doing}. Only the GM learns how it went.", doing)
    assert_never(event)


def _insanity_changed(event: events.InsanityChanged) -> Line:
    name, kind = name_of(event.track), "supernatural" if event.supernatural else "natural"
    was = f", was {event.before}" if event.before not in (0, event.after) else ""
    lines = [f"has **{name} {event.after}** ({kind}{was})." if event.after else f"is free of {name}."]
    if event.after:
        lines.append(f"• {terms.insanity_effect(event.track, event.after)}")
    if event.after and event.track == "emotional":
        lines.append(f"• It swings between {listed(emotion.title() for emotion in event.extremes)}.")
    if event.after and event.track == "personality" and event.other_self:
        lines.append(f"• The other self is {bold(event.other_self)}.")
    if event.corruption != (event.after if event.track == "corruptive" else 0):
        lines.append(f"• Corruptive Insanity counts as {event.corruption}, since the highest other track adds to it.")
    return Line("\n".join(lines), f"{name} {event.after}", highlight=INSANITY if event.after > event.before else None)
