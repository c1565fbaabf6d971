"""The names of Unbound's terms, what each emotion does, and a roll of the d20 in words."""

from msgspec import Struct

from cogs.core.ui.i18n import N_, _, ngettext
from cogs.core.ui.markdown import FAIL, PASS, escape, number, signed
from cogs.core.ui.renderer import Line
from rules.games.unbound.events import Roll
from rules.games.unbound.tables import BOON_LEVEL, TRACK_NAMES, URGE_DC, Emotion, bonus_at, flight_at

NAMES = {
    **TRACK_NAMES,
    # Types of Trauma, and the Insanities
    "quirk": N_("Quirk"),
    "trigger": N_("Trigger"),
    "acute": N_("Acute"),
    "chronic": N_("Chronic"),
    "complex": N_("Complex"),
    # Kinds of effect that are not also something else
    "morale": N_("Morale"),
    "compulsion": N_("Compulsion"),
    "mind-affecting": N_("Mind-Affecting"),
    "turning-on-an-ally": N_("Turning on an ally"),
    # Parts of a sum
    "composure": N_("Composure"),
    "remedy": N_("remedy"),
    "modifier": N_("modifier"),
    "tracks": N_("emotions"),
    # Stats, and the other values that can be edited
    "fellowship": N_("Fellowship"),
    "spirit": N_("Spirit"),
    "intellect": N_("Intellect"),
    "thaumaturgy": N_("Thaumaturgy"),
    "mind-save": N_("Mind Save"),
    "composure-bonus": N_("Composure bonus"),
    "health-bonus": N_("Health bonus"),
    "health": N_("Emotional Health"),
    "fleeing": N_("Rounds of fleeing"),
    "notes": N_("Notes"),
    "level": N_("Level"),
    "resistible": N_("Resistible"),
    "extreme": N_("Extreme"),
    "worsens": N_("Untreated days to worsen"),
    "untreated": N_("Untreated days so far"),
    "failures": N_("Failed exposures to worsen"),
    "fades": N_("Quiet days to fade"),
    "passed": N_("Passes so far"),
    "failed": N_("Failed exposures so far"),
    "quiet": N_("Quiet days so far"),
    "suppressed": N_("Days suppressed"),
    "on": N_("yes"),
    "off": N_("no"),
    "none": N_("none"),
    # Options that the screens' forms ask for
    "dc": N_("DC"),
    "emotion": N_("Emotion"),
    "steps": N_("Steps"),
    "against": N_("Kinds of effect"),
    "source": N_("Source"),
    "attack": N_("Direct attack"),
    "trauma": N_("Trauma"),
    "type": N_("Type"),
    "way": N_("Treatment"),
    "bonus": N_("Bonus"),
    "days": N_("Days"),
    "track": N_("Insanity"),
    "points": N_("Points"),
    "first": N_("First emotion"),
    "second": N_("Second emotion"),
    "other-self": N_("Other self"),
    "supernatural": N_("Supernatural"),
    # Odds
    "passes": N_("passes"),
    "fails": N_("fails"),
    "mania": N_("Mania"),
    "mania-ends": N_("mania ends"),
    "risks-trauma": N_("risks Trauma"),
}


def name_of(key: str) -> str:
    """Return the name of a term. Where release 1.0.0 stored a name in place of a key, that is returned."""
    return _(NAMES[key]) if key in NAMES else escape(key)


def field_name(field: str) -> str:
    """Return the name of a field that a GM can edit. As a key of the odds, `passes` means something else."""
    return _("Passes to remove") if field == "passes" else name_of(field)


def at_level(key: str, level: int) -> str:
    """Write an emotion or an Insanity with its level: `Fear 4`."""
    return _("{term} {level}", term=name_of(key), level=level)


class Feeling(Struct, frozen=True):
    """The messages that describe one emotion."""

    manner: str
    bonus: str
    boon: str
    urge: str
    forced: str
    """What a failed check against the urge makes them do."""


FEELINGS: dict[Emotion, Feeling] = {
    "courage": Feeling(
        N_("Play **Courage** as steadfast and hard to deter."),
        N_("{bonus} on saves against Fear effects"),
        N_("Boon: can suppress one source of Fear in each scene"),
        N_("Urge: must pass {dc} to retreat or fall back"),
        N_("cannot retreat or fall back"),
    ),
    "fear": Feeling(
        N_("Play **Fear** as uneasy, even paranoid."),
        N_("{bonus} to AC, Perception, physical saves and Defensive Actions against ambushes and unseen threats"),
        N_("Boon: a free Movement action (Immediate) when a new threat shows in a Surprise round"),
        N_("Urge: must pass {dc} or flee when ambushed or Wounded"),
        N_("flees for half the level in rounds"),
    ),
    "happiness": Feeling(
        N_("Play **Happiness** as upbeat and joyful."),
        N_("{bonus} to resist negative morale and Fellowship effects"),
        N_("Boon: rush any action that can be rushed, with no penalty"),
        N_("Urge: must pass {dc} or be distracted, even in combat"),
        N_("is drawn to something else, and may provoke attacks on the way"),
    ),
    "sadness": Feeling(
        N_("Play **Sadness** as listless and resigned."),
        N_("{bonus} to resist Emotion and Compulsion"),
        N_("Boon: a Quick Action even when limited to a single Basic Action"),
        N_("Urge: must pass {dc} to accept a tactical, aid or morale bonus"),
        N_("sees no point, and resists the tactical, aid or morale bonus"),
    ),
    "love": Feeling(
        N_("Play **Love** as compassionate and affectionate."),
        N_("{bonus} on checks that directly help another creature"),
        N_("Boon: Aid Another is 1 step faster, down to an Immediate Action"),
        N_("Urge: must pass {dc} to target anyone but the one they are infatuated with"),
        N_("can target nobody but the one they are infatuated with"),
    ),
    "disgust": Feeling(
        N_("Play **Disgust** as disdainful and distant."),
        N_("{bonus} on checks to avoid physical contact"),
        N_("Boon: Withdraw takes a single Basic Action"),
        N_("Urge: must pass {dc} to target another creature directly"),
        N_("cannot bear to target another creature directly"),
    ),
    "tranquility": Feeling(
        N_("Play **Tranquility** as calm and at ease."),
        N_("{bonus} to resist Mind-Affecting effects"),
        N_("Boon: Initiative and reaction checks can take 10"),
        N_("Urge: must pass {dc} to use an Immediate Action, or to act in a Surprise round"),
        N_("takes no Immediate Action, and none in the Surprise round"),
    ),
    "anger": Feeling(
        N_("Play **Anger** as visibly frustrated."),
        N_("{bonus} to Intimidate or to physically manipulate something"),
        N_("Boon: one more Immediate Action or reaction each turn"),
        N_("Urge: must pass {dc} or lash out when slighted"),
        N_("lashes out violently"),
    ),
    "trust": Feeling(
        N_("Play **Trust** as sure of those around you."),
        N_("{bonus} to resist doubting or turning on an ally or a neutral person"),
        N_("Boon: Aid Another gives an ally or a neutral person {aid} more"),
        N_("Urge: must pass {dc} or believe whatever they are told"),
        N_("believes what was said, at once"),
    ),
    "surprise": Feeling(
        N_("Play **Surprise** as wary and cautious."),
        N_("{bonus} on checks to learn something new or notice hidden details"),
        N_("Boon: one more Basic Action in a Surprise round"),
        N_("Urge: must pass {dc} to trust or believe an unverified source"),
        N_("will not trust or believe the source"),
    ),
}


def emotion_effects(emotion: Emotion, level: int) -> list[str]:
    """List an emotion's bonus, boon and urge, as far as this level has them."""
    feeling = FEELINGS[emotion]
    lines = [_(feeling.bonus, bonus=f"**+{bonus_at(level)}**")] if bonus_at(level) else []
    if level >= BOON_LEVEL:
        lines.append(_(feeling.boon, aid=f"+{level // 4}"))
    return [*lines, _(feeling.urge, dc=_("**DC {dc}**", dc=URGE_DC + level))]


def forced_to(emotion: Emotion, level: int) -> str:
    return fleeing(flight_at(level)) if emotion == "fear" else _(FEELINGS[emotion].forced)


def fleeing(rounds: int) -> str:
    return ngettext("flees for {count} round", "flees for {count} rounds", rounds)


HOUSE_TERMS = N_("House rule: the DC, and how many checks cure or worsen it.")


def least_face(roll: Roll) -> int:
    return max(1, roll.needed)


def roll_line(outcome: str, roll: Roll) -> Line:
    """Follow an outcome, such as "Maren fails", with the die and what it had to show."""
    text = _("{outcome} · {face}, needed {needed} or more", outcome=outcome, face=roll.face, needed=least_face(roll))
    note = ""
    if roll.house == "dc":
        note = _(HOUSE_TERMS)
    elif roll.house == "bonus":
        note = _("House rule: no Mind Save bonus was entered, so the `mind-save` setting gives one.")
    return Line(text, mark=PASS if roll.passed else FAIL, arithmetic=_arithmetic(roll), note=note)


def _arithmetic(roll: Roll) -> str:
    bonuses = ", ".join(_("{bonus} {name}", bonus=signed(bonus), name=name_of(key)) for key, bonus in roll.bonuses)
    values = {"face": roll.face, "bonuses": bonuses, "total": number(roll.total), "dc": roll.dc}
    if roll.basis is None:
        return _("{face} on the d20, {bonuses} = {total}, against DC {dc}", **values)
    base, key = roll.basis
    return _(
        "{face} on the d20, {bonuses} = {total}, against DC {dc} ({base} + {level} for {term})",
        base=base,
        level=roll.dc - base,
        term=name_of(key),
        **values,
    )
