"""A Symbaroum character in words: their block on the board, and their sheet."""

from typing import get_args

from cogs.core.ui.i18n import _
from cogs.core.ui.layout import join_sections
from cogs.core.ui.markdown import bar
from cogs.games.symbaroum.terms import STOCK, RowText, dread_phrase, term
from rules.games.symbaroum.sheet import Settings, Sheet
from rules.games.symbaroum.tables import Attribute


def status(sheet: Sheet, rows: RowText = STOCK) -> str:
    if sheet.lost:
        return _("**Lost** to Complete Despair")
    states = [_("**one more point and they are lost**")] if sheet.at_maximum else []
    states.append(_("Trauma at {threshold}", threshold=sheet.stats.threshold))
    states += [_("{count} permanent", count=sheet.permanent)] if sheet.permanent else []
    states += [dread_phrase(sheet.dread)] if sheet.dread else []
    trauma = [rows.name(key) for key in (*(active.reaction for active in sheet.reactions), *sheet.conditions)]
    despair = _("Despair {bar}", bar=bar(sheet.despair, sheet.stats.maximum))
    return "\n".join(" · ".join(line) for line in ([despair], states, trauma) if line)


def sheet_lines(sheet: Sheet, settings: Settings, rows: RowText = STOCK) -> list[str]:
    """List the worst news, then Despair, then active effects, then attributes and abilities."""
    return join_sections(_warnings(sheet), _despair(sheet, settings), _effects(sheet, rows), _stats(sheet, settings))


def _warnings(sheet: Sheet) -> list[str]:
    if sheet.final_action:
        return [_("**Lost to Complete Despair.** They can still roll one test, as their final action.")]
    if sheet.lost:
        return [_("**Lost to Complete Despair.** A GM can reverse that with /symbaroum edit.")]
    return [_("**One more point of Despair and they are lost.**")] if sheet.at_maximum else []


def _despair(sheet: Sheet, settings: Settings) -> list[str]:
    stats = sheet.stats
    lines = [_("**Despair** {bar}", bar=bar(sheet.despair, stats.maximum))]
    if sheet.despair:
        lines.append(
            _("{temporary} temporary, {permanent} permanent", temporary=sheet.temporary, permanent=sheet.permanent)
        )
    if sheet.lost:
        return lines
    if not sheet.can_suffer_trauma(settings):
        lines.append(
            _("**Threshold**: Trauma at {threshold} Despair, but not again in this scene", threshold=stats.threshold)
        )
    else:
        lines.append(_("**Threshold**: Trauma at {threshold} Despair", threshold=stats.threshold))
    return [*lines, _("**Maximum**: lost for good at {maximum} Despair", maximum=stats.maximum)]


def _effects(sheet: Sheet, rows: RowText) -> list[str]:
    dread = _("**Dread d{die}**: added to the d20 of attacks and other actions. It shrinks each turn.", die=sheet.dread)
    lasts = {1: _("It ends with this turn."), 2: _("It lasts until the end of next turn."), None: ""}
    lines = [dread] if sheet.dread else []
    lines += [rows.effect(active.reaction, lasts[active.turns]) for active in sheet.reactions]
    return [*lines, *map(rows.effect, sheet.conditions)]


def _stats(sheet: Sheet, settings: Settings) -> list[str]:
    scores = (f"{term(name)}\N{NO-BREAK SPACE}{getattr(sheet.stats, name)}" for name in get_args(Attribute))
    lines = ["\N{NO-BREAK SPACE}· ".join(scores)]
    if sheet.stats.leader and settings.leader == "dismay":
        lines.append(_("**Leader**: uses Persuasive against Dismay, if it is better than Resolute."))
    elif sheet.stats.leader:
        lines.append(_("**Leader**: uses Persuasive against Despair and Dismay, if it is better than Resolute."))
    if sheet.stats.steadfast:
        lines.append(_("**Steadfast**: a second try at a failed Despair or Dismay test."))
    return lines
