"""The Renderer that gives the shared cards Symbaroum's words."""

from collections.abc import Iterable, Mapping, Sequence

from cogs.core.ui.i18n import _, and_list
from cogs.core.ui.markdown import bold, escape, number, signed
from cogs.core.ui.renderer import DieLabel, Heading, Line, Renderer, with_modifier
from cogs.games.symbaroum.event_text import event_lines
from cogs.games.symbaroum.help import topics
from cogs.games.symbaroum.recap import SymbaroumRecap
from cogs.games.symbaroum.sheet_text import sheet_lines, status
from cogs.games.symbaroum.terms import STOCK, TERMS, RowText, level_name, level_rule, term
from rules.games.symbaroum.events import SymbaroumEvent
from rules.games.symbaroum.rolls import fear_target, highest_pass, level_of
from rules.games.symbaroum.sheet import Aura, DespairTest, DismayTest, FearTest, RuleContext, Sheet
from rules.games.symbaroum.tables import CONDITIONS, DEGREES, REACTIONS, Level, unnamed_aura
from rules.model.campaign import Campaign
from rules.model.events import Audience
from rules.model.secrets import HiddenText

DISMAY_COLOUR = 0x6A4C9C


class SymbaroumRenderer(Renderer):
    colour = 0x3F6B4F
    terms = TERMS

    def __init__(self, rows: RowText = STOCK) -> None:
        self.rows = rows

    def for_campaign(self, campaign: Campaign) -> Renderer:
        return SymbaroumRenderer(RowText(campaign.setup.rows) if campaign.setup.rows else STOCK)

    def topics(self) -> Mapping[str, str]:
        return topics(self.rows)

    def render_events(self, events: Sequence[SymbaroumEvent], name: str) -> Iterable[Line]:
        return event_lines(events, name, self.rows)

    def recap_text(self) -> SymbaroumRecap:
        return SymbaroumRecap(self.rows)

    def heading(self, checks: Sequence[FearTest]) -> Heading:
        how = _("Test Resolute: you need your number or less on a d20.")
        if isinstance(checks[-1], DespairTest):
            heading = _despair_heading(checks[-1], how)
        else:
            heading = _dismay_heading([check for check in checks if isinstance(check, DismayTest)], how)
        return with_modifier(heading, [check.modifier for check in checks])

    def needs(self, sheet: Sheet, context: RuleContext, check: FearTest) -> str:
        needed = fear_target(sheet, context, check).needed
        highest = highest_pass(needed, context.settings)
        text = _("needs a natural 1") if highest > needed else _("needs {number} or less", number=number(highest))
        if isinstance(check, DismayTest) and (level := level_of(context, check)) != check.level:
            text = _("{needs} against {level}", needs=text, level=level_name(level))
        return _("{needs}, two tries", needs=text) if sheet.stats.steadfast else text

    def status(self, sheet: Sheet, context: RuleContext) -> str:
        return status(sheet, self.rows)

    def sheet(self, sheet: Sheet, context: RuleContext, reader: Audience) -> list[str]:
        return sheet_lines(sheet, context.settings, self.rows)

    def conditions(self, sheet: Sheet, context: RuleContext) -> list[str]:
        return [self.rows.name(row) for row in (*(active.reaction for active in sheet.reactions), *sheet.conditions)]

    def term(self, key: str) -> str:
        """Name a key, or list the Reactions and Conditions that an edit cleared, whose keys are stored as one text."""
        rows = [self.rows.name(row) for row in (*REACTIONS, *CONDITIONS) if row in key]
        return and_list(rows) if rows else super().term(key)

    def die_label(self, role: str, sides: int) -> DieLabel:
        labels = {
            "second": DieLabel(_("second d20"), _("Steadfast: only if the first fails")),
            "dread": DieLabel(_("d{sides} dread", sides=sides)),
            "despair": DieLabel(_("d6 Despair"), _("Only if you fail")),
            "reaction": DieLabel(_("d6 Reaction"), _("Only if Trauma strikes")),
            "condition": DieLabel(_("d6 Condition"), _("Only if Trauma strikes")),
        }
        return labels.get(role) or super().die_label(role, sides)

    def source(self, name: str, detail: Aura) -> str:
        level = level_name(detail.level)
        return f"{bold(name)} · {level}" if _is_shown(name, detail.level) else f"**{level}**"


def _despair_heading(test: DespairTest, how: str) -> Heading:
    why = _(
        "To pass a Despair test, roll your Resolute or less on a d20. The degree {degree} changes Resolute by "
        "{modifier}.",
        degree=term(test.degree),
        modifier=signed(DEGREES[test.degree]),
    )
    title = _("Despair test · {degree}", degree=term(test.degree))
    if test.threat and not isinstance(test.threat, HiddenText):
        title = f"{escape(test.threat)} · {title}"
    return Heading(title, how, why=why)


def _dismay_heading(tests: Sequence[DismayTest], how: str) -> Heading:
    tests = sorted(tests, key=lambda test: -test.level)
    titles = list(dict.fromkeys(_aura_title(test.creature, test.level) for test in tests))
    rules = dict.fromkeys(level_rule(test.level) for test in tests if not isinstance(test.creature, HiddenText))
    why = "\n".join(rules) or _(
        "To pass a Dismay test, roll your Resolute or less on a d20. A stronger aura makes it harder."
    )
    if len(titles) == 1:
        return Heading(titles[0], how, DISMAY_COLOUR, why)
    return Heading(_("Dismay"), "\n".join([*(f"◆ {title}" for title in titles), how]), DISMAY_COLOUR, why)


def _aura_title(creature: str, level: Level) -> str:
    return f"{escape(creature)} · {level_name(level)}" if _is_shown(creature, level) else level_name(level)


def _is_shown(creature: str, level: Level) -> bool:
    """Return whether an aura has a creature's name to show. A hidden one reads like one that was given none."""
    return not isinstance(creature, HiddenText) and creature not in ("", unnamed_aura(level))
