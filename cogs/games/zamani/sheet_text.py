"""Where a character stands: the line for the party view, the recap of a scene, and the sheet."""

from collections import Counter, defaultdict

from cogs.core.ui.markdown import counted, escape, signed
from cogs.games.zamani.terms import CORNERED, EFFECTS, NAMES, TRAITS, level, trait_effect
from rules.games.zamani import traits
from rules.games.zamani.sheet import Encounter, Settings, Sheet
from rules.parsing.durations import spoken
from rules.parsing.names import listed

_THEN = {
    "H": f" Then L ({NAMES['L']}), if the source remains.",
    "X": " A new roll each round.",
    "C": " Then a new roll, if the source remains.",
}


def summary(sheet: Sheet) -> list[str]:
    """The penalty and every timer. It names no source."""
    hours = defaultdict(list)
    for met in _dormant(sheet):
        hours[_hour_of(met)].append(met.hour)
    return _in_force(sheet) + [
        f"{words} {listed(map(spoken, sorted(set(left))))}" + f" ({len(left)} sources)" * (len(left) > 1)
        for words, left in hours.items()
    ]


def recap(sheet: Sheet) -> list[str]:
    """What outlasts a scene. It names no source."""
    held = Counter(TRAITS[trait.kind] for trait in sheet.traits)
    parts = _in_force(sheet) + [name + f" ×{count}" * (count > 1) for name, count in held.items()]
    parts += ["Nightmares"] * sheet.nightmares
    if dormant := _dormant(sheet):
        parts.append(f"no new roll against {counted(len(dormant), 'source')} for up to an hour")
    return parts


def sheet_lines(sheet: Sheet, settings: Settings, *, named: bool) -> list[str]:
    """Sources are `named` for the owner and the GMs. Others may not have been there."""

    def source(met: Encounter) -> str:
        return escape(met.name) if named else "a source"

    penalty = signed(sheet.penalty) if sheet.penalty else "none"
    lines = [f"**Spirit** {sheet.stats.spirit} · **Fitness** {sheet.stats.fitness}", f"**Penalty** {penalty}"]
    if sheet.shock:
        lines.append(f"{level('C!')}: {EFFECTS['C!']}. Next recovery check in {counted(sheet.shock, 'round')}.")
    for met in (met for met in sheet.encounters if met.in_force):
        effect = f"cornered, {CORNERED}" if met.state == "M" and sheet.cornered else EFFECTS[met.state]
        lines.append(f"{level(met.state)}, from {source(met)} ({_lasts(met)}): {effect}.{_THEN.get(met.state, '')}")
    lines += [f"Against {source(met)}: {_hour_of(met)} {spoken(met.hour)}" for met in _dormant(sheet)]
    lines += [trait_effect(trait, traits.spirit_change(trait, settings)) for trait in sheet.traits]
    return lines + ["**Nightmares**: a lasting trait, for the table to play out"] * sheet.nightmares


def _in_force(sheet: Sheet) -> list[str]:
    parts = [f"**penalty {signed(sheet.penalty)}**"] if sheet.penalty else []
    if sheet.shock:
        parts.append(f"{level('C!')} (check in {counted(sheet.shock, 'round')})")
    return parts + [
        f"{level(met.state)}{' and cornered' * (met.state == 'M' and sheet.cornered)} ({_lasts(met)})"
        for met in sheet.encounters
        if met.in_force
    ]


def _dormant(sheet: Sheet) -> list[Encounter]:
    """The encounters that have only their hour left."""
    return [met for met in sheet.encounters if met.hour and not met.in_force]


def _lasts(met: Encounter) -> str:
    """X and C bring their own new roll, so their hour is not told."""
    if met.rounds:
        lasts = f"{counted(met.rounds, 'round')} left"
    else:
        lasts = f"{spoken(met.spell)} of the spell left" if met.spell else "while the source stays"
    return f"{lasts}; no new roll for {spoken(met.hour)}" if met.hour and met.state in ("L", "M", "H") else lasts


def _hour_of(met: Encounter) -> str:
    """The words before the time that is left."""
    if met.state in ("L", "M"):
        return f"{met.state} resumes on a return within"
    return "immune for" if met.state == "immune" else "no new roll for"
