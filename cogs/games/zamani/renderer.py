"""Zamani's Renderer, with the headings of its calls and its buttons."""

from collections.abc import Sequence

from cogs.core.ui.card import Button, control_id
from cogs.core.ui.i18n import _, format_duration, ngettext
from cogs.core.ui.markdown import escape
from cogs.core.ui.renderer import Heading, Renderer, with_modifier
from cogs.games.zamani import sheet_text
from cogs.games.zamani.event_text import event_lines
from cogs.games.zamani.help import topics
from cogs.games.zamani.recap import ZamaniRecap
from cogs.games.zamani.terms import TERMS, describe_source
from rules.games.zamani import events, fear, shock
from rules.games.zamani.sheet import Fear, FearRoll, RecoveryCheck, RuleContext, Sheet, ZamaniCheck
from rules.model.campaign import Campaign
from rules.model.events import Audience
from rules.model.journal import Fact
from rules.model.secrets import HiddenText


class ZamaniRenderer(Renderer):
    colour = 0x2F6F7E
    terms = TERMS
    topics = staticmethod(topics)
    render_events = staticmethod(event_lines)

    def recap_text(self) -> ZamaniRecap:
        return ZamaniRecap()

    def heading(self, checks: Sequence[ZamaniCheck]) -> Heading:
        rolls = list({check.source: check for check in checks if isinstance(check, FearRoll)}.values())
        if not rolls:
            text = _("Roll low on a d100 to recover from shock.")
        elif any(isinstance(check, RecoveryCheck) for check in checks):
            text = _("Roll a d100. You need a high roll to resist fear, and a low roll to recover from shock.")
        else:
            text = _("Roll high on a d100 to resist the fear.")
        from_book = all(check.result is not None for check in checks)
        text = "" if from_book else "\n".join([text, _("The numbers to roll are a house rule.")])
        modifiers = [check.modifier for check in checks]
        if not rolls:
            return with_modifier(Heading(_("Recovery from shock"), text), modifiers)
        rule = _(
            "You resist if the d100 is over the fear's target. If it isn't, the margin (the target minus the roll) "
            "decides how badly you are frightened. Targets and margins are a house rule."
        )
        why = "\n".join([*(describe_source(roll.source, roll.fear) for roll in rolls), rule])
        return with_modifier(Heading(_title(rolls), text, why=why), modifiers)

    def needs(self, sheet: Sheet, context: RuleContext, check: ZamaniCheck) -> str:
        if isinstance(check, RecoveryCheck):
            most = shock.recovery(sheet, context.settings, check.modifier).needed
            return _("needs {most} or less", most=min(100, most))
        least = fear.defence(sheet, context.settings, check).least_to_resist
        text = (
            _("needs {least} or more", least=least) if least <= 100 else _("can't resist, but a higher roll is milder")
        )
        if check.again and len(context.sources) > 1:
            return _("{needs} against {source}", needs=text, source=escape(check.source))
        return text

    def status(self, sheet: Sheet, context: RuleContext) -> str:
        return sheet_text.status(sheet)

    def conditions(self, sheet: Sheet, context: RuleContext) -> list[str]:
        return sheet_text.recap(sheet)

    def sheet(self, sheet: Sheet, context: RuleContext, reader: Audience) -> list[str]:
        return sheet_text.sheet_lines(sheet, context.settings, named=reader is not Audience.EVERYONE)

    def source(self, name: str, detail: Fear) -> str:
        return describe_source(name, detail)

    def term(self, key: str) -> str:
        if key.startswith("strength:"):
            return _("Strength {strength} (house rule)", strength=key.removeprefix("strength:"))
        return super().term(key)

    def controls(self, campaign: Campaign, channel: int | None, card: int, facts: Sequence[Fact]) -> list[Button]:
        """Offer to mark or unmark a panicking character as cornered, on the latest card about their panic."""
        buttons = []
        for fact in facts:
            character = campaign.characters.get(fact.character or 0)
            if not character or not character.sheet.panicking or campaign.is_paused(character, channel):
                continue
            if events.panic_serial(fact.event) == character.sheet.panic_serial:
                cornered, name = character.sheet.cornered, character.name
                label = _("{name} has a way out", name=name) if cornered else _("{name} is cornered", name=name)
                control = control_id("zamani-cornered", campaign.id, card, character.id, int(not cornered))
                buttons.append(Button(label, control, character=character.id))
        return list(dict.fromkeys(buttons))


def _title(rolls: Sequence[FearRoll]) -> str:
    first, *others = rolls
    source = escape(first.source)
    if others:
        return ngettext(
            "Fear: {source} and {count} more", "Fear: {source} and {count} more", len(others), source=source
        )
    if isinstance(first.source, HiddenText):
        return _("Fear: {source}", source=source)
    title = _("Fear: {source} · strength {strength}", source=source, strength=first.fear.strength)
    if first.spell:
        return _("{title} · for {duration}", title=title, duration=format_duration(first.spell))
    return title
