"""Unbound's events in words. Those of Trauma and Insanity are in `afflictions`."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from msgspec.structs import replace

from cogs.core.ui.dice_text import format_roll
from cogs.core.ui.i18n import N_, _, ngettext
from cogs.core.ui.markdown import PASS, bold, signed
from cogs.core.ui.renderer import LOSS_COLOUR, Highlight, Line
from cogs.games.unbound import terms
from cogs.games.unbound.afflictions import insanity_text, trauma_text
from cogs.games.unbound.terms import at_level, name_of, roll_line
from rules.games.unbound import events
from rules.games.unbound.events import UnboundEvent
from rules.games.unbound.tables import emotion_at, track_of

BREAKING = Highlight(N_("The mind gives way"), LOSS_COLOUR)

OUTCOMES: dict[events.Purpose, tuple[str, str]] = {
    "composure": (N_("{name} passes"), N_("{name} fails")),
    "urge": (N_("{name} resists {about}"), N_("{name} gives in to {about}")),
    "suppress": (N_("{name} stands up to {about}"), N_("{name} fails to suppress {about}")),
    "trigger": (N_("{name} resists {about}"), N_("{name} fails to resist {about}")),
    "mind-save": (N_("{name} passes the Mind Save"), N_("{name} fails the Mind Save")),
    "mania": (N_("{name} doesn't turn manic"), N_("{name} turns manic")),
    "calm": (N_("{name} shakes off the {about} mania"), N_("{name} stays manic with {about}")),
    "flip": (N_("{name} does not swing to {about}"), N_("{name} swings to {about}")),
    "switch": (N_("{name} keeps control"), N_("{name} loses control")),
    "return": (N_("{name} regains control"), N_("{name} does not regain control")),
    "psychosis": (N_("{name} resists Psychosis"), N_("{name} fails against Psychosis")),
}
"""What a pass and a failure are called."""


def render_events(happened: Sequence[UnboundEvent], name: str) -> Iterator[Line]:
    proposed = next((event.trauma for event in happened if isinstance(event, events.TraumaProposed)), None)
    answered = any(isinstance(event, events.TraumaAccepted | events.TraumaDeclined) for event in happened)
    for event in _merged(happened):
        if isinstance(event, events.D20Rolled):
            about = name_of(event.about) if event.purpose in ("urge", "calm", "flip") else bold(event.about)
            yield roll_line(_(OUTCOMES[event.purpose][not event.roll.passed], name=name, about=about), event.roll)
        elif isinstance(event, events.PsychosisDetails):
            yield from render_events(event.events, name)
            yield Line(note=_("Only GMs see how Psychosis went."))
        elif isinstance(event, events.SceneRecap):
            yield from _recap(event, happened)
        elif isinstance(event, events.EmotionEvent):
            yield _emotion_line(event, name)
        elif isinstance(event, events.TraumaEvent):
            if not (answered and isinstance(event, events.TraumaProposed)):
                yield trauma_text.trauma_line(event, name, proposed)
        elif isinstance(event, events.AnyTreatmentEvent):
            yield trauma_text.treatment_line(event, name)
        else:
            yield insanity_text.insanity_line(event, name)


def _merged(happened: Sequence[UnboundEvent]) -> list[UnboundEvent]:
    """Make one event of all the moves on a track, and of all the changes to Health, in the place of the last."""
    merged: dict[object, UnboundEvent] = {}
    for index, event in enumerate(happened):
        key: object = index
        if isinstance(event, events.EmotionMoved):
            key = ("track", event.track)
            earlier = merged.pop(key, None)
            if isinstance(earlier, events.EmotionMoved):
                event = replace(event, before=earlier.before)
        elif isinstance(event, events.HealthChanged):
            key = "health"
            earlier = merged.pop(key, None)
            if isinstance(earlier, events.HealthChanged):
                event = replace(event, change=earlier.change + event.change)
        merged[key] = event
    return list(merged.values())


def _recap(recap: events.SceneRecap, happened: Sequence[UnboundEvent]) -> Iterator[Line]:
    """Say what a character carries out of a scene, leaving out whatever the night after it changed."""
    later = happened[happened.index(recap) + 1 :]
    kinds = set(map(type, later))
    moved = {event.track for event in later if isinstance(event, events.EmotionMoved)}
    phrases = [at_level(emotion, level) for emotion, level in recap.felt if track_of(emotion) not in moved]
    if not phrases and not moved:
        phrases.append(_("no strong emotion"))
    if recap.traumas and events.TraumaRemoved not in kinds:
        phrases.append(ngettext("{count} Trauma", "{count} Traumas", recap.traumas))
    if recap.mania and events.ManiaChanged not in kinds:
        phrases.append(_("manic with {emotion}", emotion=name_of(recap.mania)))
    if recap.switched and events.PersonalitySwitched not in kinds:
        phrases.append(_("the other self is in control"))
    if recap.health and events.HealthChanged not in kinds:
        phrases.append(_("Health {health}/{full}", health=recap.health[0], full=recap.health[1]))
    return map(Line, phrases)


def _emotion_line(event: events.EmotionEvent, name: str) -> Line:
    match event:
        case events.CheckNotNeeded():
            return Line(_("no longer needs to roll"))
        case events.EmotionMoved():
            return _moved(event)
        case events.EmotionHeld():
            level = at_level(event.emotion, event.level)
            return Line(_("{trauma} keeps them at {emotion}", trauma=bold(event.name), emotion=level))
        case events.HealthChanged():
            return _health(event)
        case events.HealthRolled(roll=roll):
            return Line(arithmetic=format_roll(roll))
        case events.MindSaveFailed():
            text = _(
                "{name} may gain a Trauma, Insanity or both. The GM chooses, with the button below or from /gm.",
                name=name,
            )
            return Line(text + trauma_text.breaking_point(event), highlight=BREAKING)
        case events.OfferDismissed():
            return Line(_("{name} comes through with no new Trauma or Insanity.", name=name), sentence=True)
        case events.UrgeFailed(emotion=emotion, level=level):
            return Line(f"**{terms.forced_to(emotion, level)}**", why=_("Giving in to an urge costs no Health."))
        case events.RoundsFled(rounds_left=left):
            return Line(terms.fleeing(left) if left else _("stops fleeing"))
        case events.FearSuppressed(source=source, already=True):
            return Line(
                _("{name} needs no roll: Courage suppresses {source}", name=name, source=bold(source)), mark=PASS
            )
        case events.FearSuppressed(source=source):
            return Line(_("no more Fear checks against {source} in this scene", source=bold(source)))
    assert_never(event)


def _moved(event: events.EmotionMoved) -> Line:
    old, new = emotion_at(event.track, event.before), emotion_at(event.track, event.after)
    if not event.after:
        return Line(_("no more {emotion}", emotion=name_of(old)))
    text = f"**{at_level(new, abs(event.after))}**"
    if event.before and event.before != event.after:
        was = abs(event.before) if old == new else at_level(old, abs(event.before))
        text = _("{now} (was {before})", now=text, before=was)
    effects = " · ".join(terms.emotion_effects(new, abs(event.after)))
    return Line(text, why=effects, note=_(terms.FEELINGS[new].manner))


def _health(event: events.HealthChanged) -> Line:
    values = {"change": signed(event.change), "health": event.health, "full": event.full}
    text = _("{change} Health, {health}/{full}", **values) if event.change else _("Health {health}/{full}", **values)
    if event.change > 0:
        return Line(text)
    if event.health:
        return Line(text, why=_("A failed check or a direct attack costs 1 Emotional Health for each step moved."))
    return Line(
        text,
        why=_(
            "Any loss that leaves Emotional Health at 0 calls for a Mind Save, at DC 10 + the levels of all emotions."
        ),
    )
