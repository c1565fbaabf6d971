"""The forecast in words, and the warning that follows a deadly aura."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from cogs.core.ui.card import Card, Panel, text_card
from cogs.core.ui.markdown import bar, bold, counted, escape, percent
from cogs.core.ui.renderer import LOSS_COLOUR
from cogs.games.symbaroum.renderer import DISMAY_COLOUR
from cogs.games.symbaroum.terms import dismay
from rules.games.symbaroum.forecast import Forecast, Subject
from rules.games.symbaroum.sheet import DespairTest
from rules.games.symbaroum.tables import DISMAY, Level
from rules.parsing.names import listed

CHART = "forecast.png"
MOST_NAMED = 6
_UNBROKEN = str.maketrans(" -", "\N{NO-BREAK SPACE}\N{NON-BREAKING HYPHEN}")


def forecast_card(
    level: Level, party: Sequence[Subject], forecast: Forecast, chart: bytes, already_lost: Sequence[str]
) -> Card:
    turns = counted(len(forecast.anyone_lost), "turn")
    top = [
        f"Chance of losing anyone within {turns}: **{percent(forecast.anyone_lost[-1])}**",
        f"By turn: {_by_turn(forecast.anyone_lost)}",
        "",
        "Each figure is the chance by the end of that turn, if they stay in range of this aura and no other. "
        "Turn 1 is the present one.",
    ]
    if not DISMAY[level].despair:
        top.append(f"{dismay(level)} gives no Despair, only the dread die.")
    if already_lost:
        top.append(f"Left out, as already lost: {listed(map(escape, already_lost))}.")
    lines: list[str] = []
    for number, (exposed, prospect) in enumerate(zip(party, forecast.characters, strict=True), 1):
        sheet = exposed.sheet
        lines += [f"**{number}. {escape(exposed.name)}** {bar(sheet.despair, sheet.stats.maximum)}", *_notes(exposed)]
        lines += [f"Lost: {_by_turn(prospect.lost)}", f"Trauma: {_by_turn(prospect.trauma)}", ""]
    panels = [
        Panel(top, f"Forecast: {dismay(level)}", DISMAY_COLOUR, image=CHART),
        Panel(lines[:-1], "Each character, by turn", DISMAY_COLOUR),
    ]
    return Card(panels, files={CHART: chart})


def warning_card(forecast: Forecast) -> Card:
    at_risk = sorted((p for p in forecast.characters if p.lost[-1]), key=lambda prospect: -prospect.lost[-1])
    lines = [f"- {bold(prospect.name)} {percent(prospect.lost[-1])}" for prospect in at_risk[:MOST_NAMED]]
    if len(at_risk) > MOST_NAMED:
        lines.append(f"- and {len(at_risk) - MOST_NAMED} more")
    return text_card(
        f"The chance of losing someone for good within {counted(len(forecast.anyone_lost), 'turn')}, "
        f"counting this one, is **{percent(forecast.anyone_lost[-1])}**.",
        *lines,
        "",
        "/dismay forecast shows each turn. /dismay range takes people out of it, and /dismay lift ends it.",
        title="This aura is deadly",
        colour=LOSS_COLOUR,
    )


def _by_turn(chances: Sequence[Fraction]) -> str:
    """Each turn with its chance, and turns that read the same as one. No line breaks between the two."""
    parts = []
    for figure, run in groupby(range(1, len(chances) + 1), lambda turn: percent(chances[turn - 1])):
        first, *later = run
        parts.append(f"`{first}{f'-{later[-1]}' if later else ''}` {figure}".translate(_UNBROKEN))
    return " ".join(parts)


def _notes(exposed: Subject) -> list[str]:
    """Whatever makes these figures differ from a fresh character's, besides the Despair."""
    owed = sum(isinstance(test, DespairTest) for test in exposed.owed)
    notes = {
        "Has had this turn's Dismay test.": exposed.sheet.faced_dismay,
        f"Includes {counted(owed, 'owed Despair test')}.": owed,
        "Has had this scene's Trauma.": exposed.sheet.traumatised and exposed.context.settings.trauma == "once",
    }
    return [f"*{text}*" for text, holds in notes.items() if holds]
