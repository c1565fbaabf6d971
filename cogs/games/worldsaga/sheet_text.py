"""A World Saga character as they stand: briefly for the board, and in full for their sheet."""

from collections.abc import Iterator

from cogs.core.ui.i18n import _
from cogs.core.ui.layout import INDENT, join_sections
from cogs.core.ui.markdown import bar, number, signed
from cogs.games.worldsaga.terms import (
    ATTRIBUTES,
    STATE_EFFECTS,
    STATES,
    fear_count,
    trauma_effect,
    trauma_list,
    trauma_name,
)
from rules.games.worldsaga.sheet import Settings, Sheet
from rules.games.worldsaga.tables import MOST_TRAUMAS


def status(sheet: Sheet, settings: Settings) -> str:
    if sheet.lost:
        return _("**Lost** to a fourth Trauma")
    lines = [_("Courage {bar}", bar=bar(sheet.courage_left(settings), sheet.maximum(settings)))]
    states = _state(sheet)
    if sheet.fear:
        states.append(fear_count(sheet.fear))
    if states:
        lines.append(" · ".join(states))
    if sheet.traumas:
        count, names = len(sheet.traumas), trauma_list(sheet.traumas)
        lines.append(_("Traumas {count}/{end}: {names}", count=count, end=MOST_TRAUMAS + 1, names=names))
    return "\n".join(lines)


def conditions(sheet: Sheet) -> list[str]:
    return [*_state(sheet), trauma_list(sheet.traumas)] if sheet.traumas else _state(sheet)


def _state(sheet: Sheet) -> list[str]:
    return [] if sheet.state == "steady" else [f"**{_(STATES[sheet.state])}**"]


def sheet_lines(sheet: Sheet, settings: Settings) -> list[str]:
    return join_sections(list(_news(sheet, settings)), list(_numbers(sheet, settings)), list(_traumas(sheet)))


def _news(sheet: Sheet, settings: Settings) -> Iterator[str]:
    if sheet.lost:
        yield _("**Lost to a fourth Trauma.** A GM can reverse that with /worldsaga edit.")
        return
    if len(sheet.traumas) == MOST_TRAUMAS:
        yield _("**One more failed Confront Fear ends this character.**")
    if sheet.state != "steady":
        yield _(STATE_EFFECTS[sheet.state])
    if sheet.state == "losing-control":
        yield _("An ally who passes Inspire ends it with **Calm Ally**.")
    if sheet.fear:
        yield _(
            "**Frightened**, with {fear}: a Bane ({bane}) on every roll, until Comfort Fears or a night's rest.",
            fear=fear_count(sheet.fear),
            bane=signed(-abs(settings.bane)),
        )


def _numbers(sheet: Sheet, settings: Settings) -> Iterator[str]:
    stats, maximum = sheet.stats, sheet.maximum(settings)
    resolve = stats.resolve - sheet.resolve_lost(settings)
    yield _("**Courage** {bar}", bar=bar(sheet.courage_left(settings), maximum))
    if not sheet.lost:
        yield INDENT + _("Each hit that leaves you at 0 gives you a Fear.")
    yield _("**Resolve** {score}: roll that or less on a d20 to pass.", score=number(resolve))
    if (resolve, maximum) != (stats.resolve, stats.courage):
        yield INDENT + _(
            "Before Trauma: Courage {courage}, Resolve {resolve} (house rule).",
            courage=stats.courage,
            resolve=stats.resolve,
        )
    if attributes := list(_attributes(sheet)):
        yield " · ".join(attributes)


def _attributes(sheet: Sheet) -> Iterator[str]:
    for key, name in ATTRIBUTES.items():
        if (score := getattr(sheet.stats, key)) is not None:
            now = f"{_(name)} {number(score - sheet.lowered(key))}"
            yield _("{attribute} (was {score})", attribute=now, score=number(score)) if sheet.lowered(key) else now


def _traumas(sheet: Sheet) -> Iterator[str]:
    if sheet.traumas and not sheet.lost:
        yield _("__Traumas__: {count}. The fourth ends the character.", count=len(sheet.traumas))
    for held in sheet.traumas:
        if not held.suppressed:
            yield trauma_effect(held.trauma)
        elif sheet.faltered:
            yield _("{trauma}: suppressed, but it may come back when the scene ends.", trauma=trauma_name(held.trauma))
        else:
            yield _("{trauma}: suppressed. It still counts toward the four.", trauma=trauma_name(held.trauma))
