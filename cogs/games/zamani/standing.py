"""Where a character stands: the line for the party view, and the sheet."""

from cogs.games.zamani.terms import CORNERED, EFFECTS, NAMES, level, trait_effect
from cogs.kit.text import counted, plain, signed
from rules.durations import spoken
from rules.games.zamani import traits
from rules.games.zamani.sheet import Encounter, Settings, Sheet


def summary(sheet: Sheet) -> list[str]:
    """The penalty and every timer. It names no source."""
    parts = [f"**penalty {signed(sheet.penalty)}**"] if sheet.penalty else []
    if sheet.shock:
        parts.append(f"{level('C!')} (check in {counted(sheet.shock, 'round')})")
    for met in sorted(sheet.encounters, key=lambda met: not met.in_force):
        if met.in_force:
            hour = f"; {spoken(met.hour)} of its hour left" if met.hour else ""
            cornered = " and cornered" * (met.state == "M" and sheet.cornered)
            parts.append(f"{level(met.state)}{cornered} ({_lasts(met)}{hour})")
        elif met.hour:
            parts.append(_dormant(met))
    return parts


def sheet_lines(sheet: Sheet, settings: Settings, *, named: bool) -> list[str]:
    """Sources are `named` for the owner and the GMs. Others may not have been there."""
    penalty = signed(sheet.penalty) if sheet.penalty else "none"
    lines = [f"**Spirit** {sheet.stats.spirit} · **Fitness** {sheet.stats.fitness}", f"**Penalty** {penalty}"]
    if sheet.shock:
        lines.append(f"{level('C!')}: {EFFECTS['C!']}. Next recovery check in {counted(sheet.shock, 'round')}.")
    for met in sorted(sheet.encounters, key=lambda met: not met.in_force):
        source = plain(met.name) if named else "a source"
        if met.in_force:
            effect = f"cornered, {CORNERED}" if met.state == "M" and sheet.cornered else EFFECTS[met.state]
            hour = (
                f" No further effect from it for {spoken(met.hour)}."
                if met.hour and met.state in ("L", "M", "H")
                else ""
            )
            then = _THEN.get(met.state, "")
            lines.append(f"{level(met.state)}, from {source} ({_lasts(met)}): {effect}.{then}{hour}")
        elif met.hour:
            lines.append(f"Against {source}: {_dormant(met)}")
    lines += [trait_effect(trait, traits.change(trait, settings)) for trait in sheet.traits]
    return lines + ["**Nightmares**: a lasting trait, for the table to play out"] * sheet.nightmares


_THEN = {
    "H": f" Then L ({NAMES['L']}), if the source remains.",
    "X": " A new roll each round.",
    "C": " Then a new roll, if the source remains.",
}


def _lasts(met: Encounter) -> str:
    if met.rounds:
        return f"{counted(met.rounds, 'round')} left"
    return f"{spoken(met.spell)} of the spell left" if met.spell else "while the source stays"


def _dormant(met: Encounter) -> str:
    if met.state == "immune":
        return f"immune for {spoken(met.hour)}"
    if met.state in ("L", "M"):
        return f"{met.state} resumes on a return within {spoken(met.hour)}"
    return f"no further effect for {spoken(met.hour)}"
