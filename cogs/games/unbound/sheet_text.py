"""A character's block on the board, and their sheet."""

from collections.abc import Iterator

from cogs.core.ui.i18n import _, ngettext
from cogs.core.ui.layout import join_sections
from cogs.core.ui.markdown import bar, escape, signed
from cogs.games.unbound import terms
from cogs.games.unbound.afflictions.insanity_text import insanity_lines
from cogs.games.unbound.afflictions.trauma_text import bullets, trauma_lines, trauma_summary
from cogs.games.unbound.terms import at_level, name_of
from rules.games.unbound.checks import mind_save_bonus
from rules.games.unbound.sheet import Settings, Sheet
from rules.games.unbound.tables import INSANITIES, TRACKS
from rules.model.events import Audience

CELLS = 4
"""How many levels are drawn on each side, so that a track fits a phone. The number beside it tells of any more."""
TRAUMA_ROOM = 2000
"""Past this many characters of text, each Trauma gets one line."""


def status(sheet: Sheet, settings: Settings) -> str:
    sheet = sheet.public
    states = [*_episodes(sheet), *_afflictions(sheet), *(at_level(*pair) for pair in sheet.felt.items())]
    return "\n".join([*_health(sheet, settings), " · ".join(states) or _("no strong emotion")])


def sheet_lines(sheet: Sheet, settings: Settings, reader: Audience) -> list[str]:
    sheet = sheet if reader is Audience.GMS else sheet.public
    summary = _health(sheet, settings)
    if states := [*_episodes(sheet), *_afflictions(sheet)]:
        summary.append(" · ".join(states))
    return join_sections(
        summary,
        [_track(track, position) for track, position in enumerate(sheet.positions)],
        *_emotions(sheet),
        *(insanity_lines(sheet, settings, reader, track) for track in reversed(INSANITIES)),
        _traumas(sheet, settings, reader),
        _scores(sheet, settings),
    )


def _health(sheet: Sheet, settings: Settings) -> list[str]:
    if not settings.emotional_health:
        return []
    line = _("Health {bar}", bar=bar(sheet.health, sheet.stats.full_health))
    return [line] if sheet.health else [line, _("**any further loss calls for a Mind Save**")]


def _episodes(sheet: Sheet) -> list[str]:
    states = [_("the other self is in control")] if sheet.switched else []
    if sheet.mania:
        states.append(_("manic with {emotion}", emotion=name_of(sheet.mania)))
    if sheet.fleeing:
        states.append(terms.fleeing(sheet.fleeing))
    return [f"**{state}**" for state in states]


def _afflictions(sheet: Sheet) -> list[str]:
    """List each Insanity that has points of its own, and count the Traumas."""
    levels = {track: sheet.insanity(track).points for track in INSANITIES}
    levels["corruptive"] = sheet.corruption if sheet.corruptive.points else 0
    states = [at_level(track, level) for track, level in levels.items() if level]
    return [*states, ngettext("{count} Trauma", "{count} Traumas", len(sheet.traumas))] if sheet.traumas else states


def _track(track: int, position: int) -> str:
    levels = (max(0, -position), max(0, position))
    cells, names = [], []
    for emotion, level in zip(TRACKS[track], levels, strict=True):
        cells.append(("●" * min(level, CELLS)).ljust(CELLS, "○"))
        names.append(f"**{at_level(emotion, level)}**" if level else name_of(emotion))
    return f"{cells[0][::-1]}◆{cells[1]} {' – '.join(names)}"


def _emotions(sheet: Sheet) -> Iterator[list[str]]:
    """Describe each emotion that is felt, the strongest first."""
    for emotion, level in sorted(sheet.felt.items(), key=lambda pair: -pair[1]):
        yield [_(terms.FEELINGS[emotion].manner), *bullets(terms.emotion_effects(emotion, level))]
    if sheet.suppressing:
        yield [_("Courage suppresses {source} until the scene ends.", source=escape(sheet.suppressing))]


def _traumas(sheet: Sheet, settings: Settings, reader: Audience) -> list[str]:
    lines: list[str] = []
    for trauma in sheet.traumas:
        lines += trauma_lines(trauma, settings, notes=reader is not Audience.EVERYONE)
        if sum(map(len, lines)) > TRAUMA_ROOM:
            lines = [trauma_summary(each, settings) for each in sheet.traumas]
            lines.append(_("To read one in full, use /unbound trauma show."))
            break
    if sheet.traumas:
        count = sheet.stats.breaking_point
        lines.append(
            ngettext(
                "With {count} Trauma or more, they can develop Insanity.",
                "With {count} Traumas or more, they can develop Insanity.",
                count,
            )
        )
    return lines


def _scores(sheet: Sheet, settings: Settings) -> list[str]:
    stats = sheet.stats
    lines = [_("**Composure {bonus}** on a d20", bonus=signed(stats.composure))]
    if settings.emotional_health:
        save = signed(mind_save_bonus(sheet, settings))
        entered = stats.mind_save is not None
        lines.append(
            _("**Mind Save {bonus}**, rolled at 0 Health", bonus=save)
            if entered
            else _("**Mind Save {bonus}** (house rule), rolled at 0 Health", bonus=save)
        )
        lines.append(_("A Long Rest restores {health} Health", health=stats.recovery))
    scores = [at_level(key, getattr(stats, key)) for key in ("fellowship", "spirit", "intellect", "thaumaturgy")]
    bonuses = {"composure-bonus": stats.composure_bonus, "health-bonus": stats.health_bonus}
    return [*lines, " · ".join(scores + [f"{name_of(key)} {signed(bonus)}" for key, bonus in bonuses.items() if bonus])]
