"""The sheet: the five tracks around their centres, then all that is in force."""

from cogs.core.ui.markdown import bar, bold, counted, escape, signed
from cogs.games.unbound import terms
from cogs.games.unbound.terms import name_of
from rules.games.unbound.checks import mind_save_bonus, terms_of
from rules.games.unbound.sheet import Settings, Sheet, Trauma, Treatment
from rules.games.unbound.tables import INSANITIES, TRACKS, InsanityTrack, modifier_of
from rules.model.events import Audience
from rules.parsing.names import listed

CELLS = 4
"""How many levels are drawn on each side, so that a track fits a phone. The number beside it tells of any more."""
TRAUMA_ROOM = 2000
"""Past this many characters, each Trauma gets one line."""


def sheet_lines(sheet: Sheet, settings: Settings, reader: Audience) -> list[str]:
    known = sheet.public
    sheet = sheet if reader is Audience.GMS else known
    untold = terms.untold(sheet.psychosis.points, known.psychosis.points)
    sections = (
        _scores(sheet, settings),
        [_track(track, position) for track, position in enumerate(sheet.positions)],
        _emotions(sheet),
        _traumas(sheet, settings, reader),
        [line for track in INSANITIES for line in _insanity(sheet, settings, reader, track)],
        [f"For GMs only: this character {untold}"] if sheet.secretly_cured else [],
    )
    return [line for section in sections if section for line in ("", *section)][1:]


def status(sheet: Sheet, settings: Settings) -> str:
    states = [f"{emotion.title()} {level}" for emotion, level in sheet.felt.items()] or ["neutral"]
    states += ["fleeing"] * bool(sheet.fleeing) + ["manic"] * bool(sheet.mania) + ["other self"] * sheet.switched
    states += [counted(len(sheet.traumas), "Trauma")] if sheet.traumas else []
    health = [bar(sheet.health, sheet.stats.full_health)] if settings.emotional_health else []
    return " · ".join(health + states)


def _scores(sheet: Sheet, settings: Settings) -> list[str]:
    stats = sheet.stats
    spirit = f"Spirit {signed(modifier_of(stats.spirit))}"
    composure = f"Fellowship {signed(modifier_of(stats.fellowship))}, {spirit}{_bonus(stats.composure_bonus)}"
    lines = [f"**Composure** {signed(stats.composure)} ({composure})"]
    if settings.emotional_health:
        house = " (house rule)" * (stats.mind_save is None)
        lines += [
            f"**Emotional Health** {bar(sheet.health, stats.full_health)}",
            f"↳ Fellowship {stats.fellowship}, {spirit}{_bonus(stats.health_bonus)}. "
            f"A Long Rest restores {stats.recovery}.",
            f"**Mind Save** {signed(mind_save_bonus(sheet, settings))}{house}, owed at 0 Health",
        ]
    scores = ("fellowship", "spirit", "intellect", "thaumaturgy")
    return [*lines, " · ".join(f"{name.title()} {getattr(stats, name)}" for name in scores)]


def _bonus(bonus: int) -> str:
    return f", bonus {signed(bonus)}" if bonus else ""


def _track(track: int, position: int) -> str:
    levels = (max(0, -position), max(0, position))
    left, right = (("●" * min(level, CELLS)).ljust(CELLS, "○") for level in levels)
    ends = (f"**{e.title()} {level}**" if level else e.title() for e, level in zip(TRACKS[track], levels, strict=True))
    return f"{left[::-1]}◆{right} {' – '.join(ends)}"


def _emotions(sheet: Sheet) -> list[str]:
    felt = sorted(sheet.felt.items(), key=lambda pair: -pair[1])
    strongest = [f"{e.title()} ({terms.FEELINGS[e].manner})" for e, level in felt if level >= felt[:2][-1][1]]
    lines = [f"**Strongest, to roleplay:** {listed(strongest)}."] if felt else []
    for emotion, level in felt:
        manic = f", with {sheet.emotional.points} from mania" if emotion == sheet.mania else ""
        lines += [f"**{emotion.title()} {level}**{manic}", *terms.emotion_effects(emotion, level)]
    lines += ["Roll against an urge with /unbound urge."] if felt else []
    lines += [f"**Fleeing** for {counted(sheet.fleeing, 'more round')}."] if sheet.fleeing else []
    return lines + ([f"**Suppressing** {escape(sheet.suppressing)} until the scene ends."] if sheet.suppressing else [])


def _traumas(sheet: Sheet, settings: Settings, reader: Audience) -> list[str]:
    private, count = reader is not Audience.EVERYONE, len(sheet.traumas)
    when = "now" if count >= sheet.stats.breaking_point else f"at {sheet.stats.breaking_point}"
    lines = [f"**{counted(count, 'Trauma')}.** Insanity can come naturally {when}."] if count else []
    in_full = [line for trauma in sheet.traumas for line in trauma_lines(trauma, settings, notes=private)]
    if sum(map(len, in_full)) > TRAUMA_ROOM:
        lines += [_in_brief(trauma, settings) for trauma in sheet.traumas]
        lines.append("/unbound trauma show has each in full, and /unbound trauma treat works on one.")
    elif in_full:
        lines += [*in_full, "Work on one with /unbound trauma treat."]
    for proposal in sheet.proposals if private else ():
        lines.append(f"Proposed, and not yet answered: {bold(proposal.trauma.name)}.")
    return lines


def trauma_lines(trauma: Trauma, settings: Settings, *, notes: bool) -> list[str]:
    lines = [f"{bold(trauma.name)} ({trauma.type.title()})", *terms.quoted(trauma.notes if notes else "")]
    return lines + terms.trauma_effects(trauma) + ([] if trauma.parts else _care(trauma.treatment, settings))


def _in_brief(trauma: Trauma, settings: Settings) -> str:
    """Its type and emotion, and any progress that has been made."""
    care, parts = trauma.treatment, [trauma.type.title()]
    parts += [f"{trauma.emotion.title()} {trauma.level}"] if trauma.emotion else []
    parts += [f"{care.passed}/{terms_of(care, settings).passes} passes"] if care.passed else []
    parts += [f"{care.quiet}/{care.fades} days"] if care.fades else []
    parts += ["suppressed"] if care.suppressed else []
    return f"• {bold(trauma.name)} {' · '.join(parts)}"


def _care(care: Treatment, settings: Settings) -> list[str]:
    lines = [f"• Treatment: {terms.progress(terms_of(care, settings), care.passed, care.failed)}."]
    lines += [f"• Fades with time: {care.quiet}/{care.fades} quiet days."] if care.fades else []
    return lines + ([f"• **Suppressed** for {counted(care.suppressed, 'more day')}."] if care.suppressed else [])


def _insanity(sheet: Sheet, settings: Settings, reader: Audience, track: InsanityTrack) -> list[str]:
    own = sheet.insanity(track)
    level = sheet.corruption if track == "corruptive" else own.points
    if not level:
        return []
    about = ["supernatural" if own.supernatural else "natural"] if own.points else []
    about += [f"{level - own.points} from the highest other track"] if level > own.points else []
    lines = [f"**{name_of(track)} {level}** ({', '.join(about)})", f"• {terms.insanity_effect(track, level)}"]
    if not own.points or (track == "psychosis" and reader is not Audience.GMS):
        return lines
    lines += _episode(sheet, track)
    lines += ["• Only the GM removes it: it may take magic."] if own.supernatural else _care(own.treatment, settings)
    return lines + terms.quoted("" if reader is Audience.EVERYONE else own.notes)


def _episode(sheet: Sheet, track: InsanityTrack) -> list[str]:
    if track == "emotional":
        now = f" Now **manic with {sheet.mania.title()}**." if sheet.mania else ""
        return [f"• It swings between {listed(emotion.title() for emotion in sheet.extremes)}.{now}"]
    if track == "personality":
        other = terms.other_self(sheet.other_self)
        return [f"• Now {other} is **in control**." if sheet.switched else f"• For now, {other} waits."]
    if track == "psychosis":
        delusion = f": {escape(sheet.delusion)}" if sheet.delusion else "."
        return [f"• For GMs only, from here on. {f'Now **deluded**{delusion}' if sheet.deluded else 'Not deluded.'}"]
    return []
