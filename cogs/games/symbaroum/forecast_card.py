"""The forecast's card, which is drawn in the worker process, and the warning that follows a deadly aura."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from cogs.core.ui.card import Card, Panel, text_card
from cogs.core.ui.i18n import _, and_list, ngettext
from cogs.core.ui.markdown import bold, escape, percent
from cogs.core.ui.renderer import LOSS_COLOUR
from cogs.games.symbaroum.renderer import DISMAY_COLOUR
from cogs.games.symbaroum.terms import level_name
from rules.games.symbaroum.forecast import Forecast, Subject
from rules.games.symbaroum.sheet import Aura, DespairTest
from rules.games.symbaroum.tables import DISMAY, Level
from rules.model.ruleset import Source

CHART = "forecast.png"
MOST_NAMED = 6
_UNBROKEN = str.maketrans(" -", "\N{NO-BREAK SPACE}\N{NON-BREAKING HYPHEN}")


def forecast_card(level: Level, subjects: Sequence[Subject], forecast: Forecast, already_lost: Sequence[str]) -> Card:
    from cogs.games.symbaroum.forecast_chart import draw  # only the worker loads matplotlib

    top = [
        _risk(forecast),
        _("By turn: {chances}", chances=_by_turn(forecast.anyone_lost)),
        "",
        _("Each figure is the chance by the end of that turn, if they stay in range and meet no other aura."),
    ]
    if not DISMAY[level].despair:
        top.append(_("{level} gives no Despair, only the dread die.", level=level_name(level)))
    if already_lost:
        top.append(
            _("Not included, because they are already lost: {names}.", names=and_list(map(escape, already_lost)))
        )
    lines: list[str] = []
    for number, (subject, chances) in enumerate(zip(subjects, forecast.characters, strict=True), 1):
        despair = _("Despair {total}/{maximum}", total=subject.sheet.despair, maximum=subject.sheet.stats.maximum)
        lines += [
            f"**{number}. {escape(subject.name)}** · {despair}",
            *(f"*{note}*" for note in _notes(subject)),
            _("Lost: {chances}", chances=_by_turn(chances.lost)),
            _("Trauma: {chances}", chances=_by_turn(chances.trauma)),
            "",
        ]
    panels = [
        Panel(top, _("Forecast · {level}", level=level_name(level)), DISMAY_COLOUR, image=f"attachment://{CHART}"),
        Panel(lines[:-1], _("Each character, by turn"), DISMAY_COLOUR),
    ]
    return Card(panels, files={CHART: draw(forecast, level)})


def warning_card(forecast: Forecast, other: Source[Aura] | None) -> Card:
    """Warn of the aura that was just added, or of the `other` one that is the real danger."""
    at_risk = sorted((own for own in forecast.characters if own.lost[-1]), key=lambda own: -own.lost[-1])
    lines = [f"- {bold(own.name)} {percent(own.lost[-1])}" for own in at_risk[:MOST_NAMED]]
    if more := len(at_risk[MOST_NAMED:]):
        lines.append("- " + ngettext("and {count} more", "and {count} more", more))
    advice = _("From /gm you can move characters out of range, lift the aura, or see a forecast turn by turn.")
    title = _("The aura of {name} is deadly", name=escape(other.name)) if other else _("This aura is deadly")
    return text_card(_risk(forecast), *lines, "", advice, title=title, colour=LOSS_COLOUR)


def _risk(forecast: Forecast) -> str:
    return ngettext(
        "Chance of losing someone for good within {count} turn: **{chance}**",
        "Chance of losing someone for good within {count} turns: **{chance}**",
        len(forecast.anyone_lost),
        chance=percent(forecast.anyone_lost[-1]),
    )


def _by_turn(chances: Sequence[Fraction]) -> str:
    """Write each turn with its chance, and turns that read the same as one. No line breaks between the two."""
    parts = []
    for figure, run in groupby(range(1, len(chances) + 1), lambda turn: percent(chances[turn - 1])):
        first, *later = run
        turns = f"{first}-{later[-1]}" if later else first
        parts.append(f"`{turns}` {figure}".translate(_UNBROKEN))
    return " ".join(parts)


def _notes(subject: Subject) -> Iterator[str]:
    """Say what makes these figures differ from a fresh character's, besides the Despair."""
    if subject.sheet.faced_dismay:
        yield _("Has already tested against Dismay this turn.")
    if owed := sum(isinstance(test, DespairTest) for test in subject.owed):
        yield ngettext("Includes {count} waiting Despair test.", "Includes {count} waiting Despair tests.", owed)
    if not subject.sheet.can_suffer_trauma(subject.context.settings):
        yield _("Can't suffer Trauma again in this scene.")
