"""Where a character stands: their block on the board, the recap of a scene, and their sheet."""

from collections import Counter

from cogs.core.ui.i18n import _, and_list, format_duration, ngettext
from cogs.core.ui.layout import INDENT
from cogs.core.ui.markdown import escape, signed
from cogs.games.zamani.terms import LEVELS, RULES, TRAITS, trait_effect
from rules.games.zamani import traits
from rules.games.zamani.sheet import Encounter, Settings, Sheet


def status(sheet: Sheet) -> str:
    """Return the block for the board, which names no source."""
    parts = _conditions(sheet) or [_("unafraid")]
    if immune := sum(met.state == "immune" and bool(met.hour) for met in sheet.encounters):
        parts.append(ngettext("immune to {count} source", "immune to {count} sources", immune))
    return f"{' · '.join(parts)}\n{_stats(sheet)}"


def recap(sheet: Sheet) -> list[str]:
    """List what outlasts a scene, naming no source."""
    held = Counter(_(TRAITS[trait.kind]) for trait in sheet.traits)
    names = [name if count == 1 else f"{name} ×{count}" for name, count in held.items()]
    names += [_("Nightmares")] if sheet.nightmares else []
    parts = _conditions(sheet) or [_("unafraid")]
    return [*parts, _("keeps {traits}", traits=and_list(names))] if names else parts


def sheet_lines(sheet: Sheet, settings: Settings, *, named: bool) -> list[str]:
    """List everything on a sheet, the worst first. Sources are `named` only for readers who were there."""

    def source(met: Encounter) -> str:
        return escape(met.name) if named else _("a source of fear")

    lines = [_("**Now {effect}**", effect=countdown("C!", sheet.shock)), INDENT + _(RULES["C!"])] if sheet.shock else []
    for met in sheet.effects:
        lines += [_("**Now {effect}**, from {source}", effect=_effect(sheet, met), source=source(met))]
        lines += [INDENT + _(RULES[met.state])]
    if sheet.penalty:
        lines.append(_("**Penalty: {penalty}**", penalty=signed(sheet.penalty)))
    lines = [*(lines or [_("**Unafraid**")]), "", _stats(sheet)]
    lines += [trait_effect(trait, traits.spirit_change(trait, settings)) for trait in sheet.traits]
    if sheet.nightmares:
        lines.append(_("**Nightmares**: a lasting trait for you to roleplay"))
    hours = [_hour(met, source(met)) for met in sheet.encounters if met.hour and met.state not in ("X", "C")]
    return [*lines, "", *hours] if hours else lines


def countdown(level: str, rounds: int) -> str:
    """Write H, C or shock with the rounds that it has to run."""
    left = ngettext("{count} round", "{count} rounds", rounds)
    if level == "C!":
        return _("in shock, next recovery check in {duration}", duration=left)
    return _("{level}, {duration} left", level=_(LEVELS[level]), duration=left)


def _stats(sheet: Sheet) -> str:
    return _("Spirit {spirit} · Fitness {fitness}", spirit=sheet.stats.spirit, fitness=sheet.stats.fitness)


def _conditions(sheet: Sheet) -> list[str]:
    parts = [countdown("C!", sheet.shock)] if sheet.shock else []
    parts += dict.fromkeys(_effect(sheet, met) for met in sheet.effects)
    return [*parts, _("penalty {penalty}", penalty=signed(sheet.penalty))] if sheet.penalty else parts


def _effect(sheet: Sheet, met: Encounter) -> str:
    level = _("panicking and cornered") if met.state == "M" and sheet.cornered else _(LEVELS[met.state])
    if met.rounds:
        return countdown(met.state, met.rounds)
    if met.spell:
        return _("{level}, spell ends in {duration}", level=level, duration=format_duration(met.spell))
    return level


def _hour(met: Encounter, source: str) -> str:
    values = {"source": source, "duration": format_duration(met.hour)}
    if met.state == "immune":
        return _("Immune to {source} for {duration}", **values)
    if met.state in ("L", "M") and not met.near:
        return _("Will be {level} again if they meet {source} within {duration}", level=_(LEVELS[met.state]), **values)
    return _("Doesn't roll against {source} again for {duration}", **values)
