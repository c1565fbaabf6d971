"""A system's cards. Every text from the file is translated, and then escaped."""

from collections.abc import Iterable, Sequence
from zlib import crc32

from cogs.core.ui.card import Button, control_id
from cogs.core.ui.i18n import _, ngettext, translate
from cogs.core.ui.layout import truncate_lines
from cogs.core.ui.markdown import bar, bold, escape, number, plain_text, signed
from cogs.core.ui.renderer import Decision, DieLabel, Heading, Line, Renderer
from cogs.games.system.event_text import event_lines
from cogs.games.system.terms import check_name, held_name, label, lasting, meaning, outcome_name, text
from rules.games.system.arguments import arguments_for, usual_checks, values_of
from rules.games.system.definition import BEST_OF, Row
from rules.games.system.play import Values
from rules.games.system.ruleset import System
from rules.games.system.sheet import AnyEvent, ChoiceOwed, Gained, RuleContext, Sheet, SystemCheck
from rules.model.campaign import Campaign, Character
from rules.model.events import Audience, Event
from rules.model.journal import Fact

MOST_ON_THE_BOARD = 4


class SystemRenderer(Renderer):
    def __init__(self, system: System) -> None:
        self.system, self.rules, self.colour = system, system.definition, system.definition.colour

    def render_events(self, events: Sequence[AnyEvent], name: str) -> Iterable[Line]:
        return event_lines(self.rules, events, name)

    def turning_point(self, event: Event, name: str) -> str:
        if isinstance(event, ChoiceOwed):
            return f"**{label(self.rules, event.table)}**"
        if isinstance(event, Gained):
            held = event.held
            return " · ".join(filter(None, [f"**{label(self.rules, held.key)}**", held.row and text(held.row)]))
        return super().turning_point(event, name)

    def heading(self, checks: Sequence[SystemCheck]) -> Heading:
        """Name each kind of check on the card, as one may follow from another, and say how to roll the last."""
        kinds = {check.key: check for check in checks}
        rules, title = self.rules.check(checks[-1].key), " → ".join(map(self._title, kinds.values()))[:200]
        if not (rules and rules.roll and rules.target):
            return Heading(title, text(rules.text) if rules else "")
        roll = escape(rules.roll.partition(" ")[0]) if rules.roll[0].isdigit() else escape(rules.roll)
        how = _("Roll {dice}: low is good.", dice=roll) if rules.at_most else _("Roll {dice}: high is good.", dice=roll)
        return Heading(title, text(rules.help) or how, why=text(rules.text))

    def needs(self, sheet: Sheet, context: RuleContext, check: SystemCheck) -> str:
        values = self.system.values(sheet, context.settings)
        rules = values.take_arguments(check)
        if not (rules and rules.roll and rules.target) or values.holds(rules.certain):
            return _("cannot fail")
        target, count = number(values.evaluate(rules.target)), min(BEST_OF, values.evaluate(rules.best_of))
        parts = [
            _("needs {target} or less", target=target) if rules.at_most else _("needs {target} or more", target=target)
        ]
        bonus = values.with_dice_at(0, rules.roll)
        if bonus and values.with_dice_at(10, rules.roll) == 10 + bonus:
            parts.append(_("adds {bonus}", bonus=signed(bonus)))
        if count != 1:
            parts.append(_("best of {count}", count=count) if count > 0 else _("worse of 2"))
        return " · ".join(parts)

    def status(self, sheet: Sheet, context: RuleContext) -> str:
        if sheet.lost:
            return _("**Lost**")
        values = self.system.values(sheet, context.settings)
        tracks = {key: track for key, track in self.rules.tracks.items() if not track.quiet}
        bars = [self._track(values, key) for key, track in tracks.items() if track.worst]
        rest = [self._track(values, key) for key, track in tracks.items() if not track.worst]
        rest += [held_name(self.rules, held) for held in values.held[-MOST_ON_THE_BOARD:]]
        if (more := len(values.held) - MOST_ON_THE_BOARD) > 0:
            rest.append(ngettext("{count} more", "{count} more", more))
        return "\n".join(filter(None, [*bars, " · ".join(rest)])) or _("untroubled")

    def sheet(self, sheet: Sheet, context: RuleContext, reader: Audience) -> list[str]:
        values = self.system.values(sheet, context.settings)
        lines = [_("**Lost.** This character is out of play for good.")] * sheet.lost
        for held in values.held:
            lines.append(" · ".join(filter(None, [f"**{held_name(self.rules, held)}**", lasting(self.rules, held)])))
            lines += filter(None, [meaning(self.rules, held)])
        lines = truncate_lines(lines, 4000) + [""] * bool(lines)
        lines += [self._track(values, key) for key in self.rules.tracks]
        stats = " · ".join(f"{label(self.rules, key)} **{number(values.numbers[key])}**" for key in self.rules.stats)
        return [*lines, stats] if stats else lines or [_("Nothing is in force.")]

    def term(self, key: str) -> str:
        prefix, _colon, rest = key.partition(":")
        if prefix == "usual" and (check := {str(n): c for n, c in enumerate(usual_checks(self.rules))}.get(rest)):
            return self._title(check)
        if prefix == "owes":
            return _("then {check}", check=check_name(self.rules, rest))
        if rest and prefix in ("critical", "pass", "fail", "fumble", "done"):
            return outcome_name(self.rules, rest, prefix)
        common = {"lost": _("Lost"), "kind": _("Check"), "add": _("Condition to give"), "remove": _("What to remove")}
        common["False"] = _("off")  # a flag of a threat
        return common.get(key) or label(self.rules, key)

    def die_label(self, role: str, sides: int) -> DieLabel:
        role, _space, span = role.partition(" ")
        die = _("total {range}", range=span) if span else super().die_label(role, sides).name
        if role.isdigit():
            return DieLabel(_("{die} #{number}", die=die, number=role))
        if not role:
            return DieLabel(die)
        purpose = _("duration") if role == "lasts" else plain_text(label(self.rules, role))
        return DieLabel(f"{die} {purpose}", _("Only if the result calls for it"))

    def controls(self, campaign: Campaign, channel: int | None, card: int, facts: Sequence[Fact]) -> list[Button]:
        """Return a button for each owed choice that the card itself shows, so that none gives a secret roll away."""
        owed = {(f.character, f.event.table): f.event.offer for f in facts if isinstance(f.event, ChoiceOwed)}
        characters = ((campaign.characters.get(character or 0), key, offer) for (character, key), offer in owed.items())
        return [
            self._button(campaign, character, key, named=len({fact.character for fact in facts} - {None}) > 1)
            for character, key, offer in characters
            if character
            and key in self._choices(character)
            and offer == dict(character.sheet.offers).get(key, 0)
            and not campaign.is_paused(character, channel)
        ]

    def decisions(self, campaign: Campaign, character: Character) -> list[Decision]:
        decisions = []
        for key in self._choices(character):
            for_gm, table = self.rules.tables[key].chooser == "gm", label(self.rules, key)
            waits = _("{table}: the GM chooses", table=table) if for_gm else _("{table}: to be chosen", table=table)
            buttons = (
                [] if campaign.is_paused(character, None) else [self._button(campaign, character, key, named=for_gm)]
            )
            decisions.append(Decision(waits, 0, buttons, for_gm))  # a sheet does not know which card asked
        return decisions

    def _choices(self, character: Character) -> list[str]:
        return [
            key
            for key in dict.fromkeys(character.sheet.choices)
            if key in self.rules.tables and not character.sheet.lost
        ]

    def _button(self, campaign: Campaign, character: Character, key: str, *, named: bool) -> Button:
        table = translate(self.rules.tables[key].name)
        words = (
            _("Choose for {name}: {table}", name=character.name[:20], table=table)
            if named
            else _("Choose: {table}", table=table)
        )
        return Button(
            words, control_id("system-choose", campaign.id, character.id, crc32(key.encode())), character=character.id
        )

    def _title(self, check: SystemCheck) -> str:
        """Name a check, with each argument that is not its default."""
        parts = [check_name(self.rules, check.key)]
        for key, value in arguments_for(self.rules, check.key, values_of(check)).items():
            parameter = self.rules.parameters[key]
            if parameter.required or value != parameter.fallback:
                if parameter.type == "choice":
                    parts.append(text(parameter.choices[str(value)]))
                else:
                    parts.append(label(self.rules, key) + ("" if value is True else f" {escape(value)}"))
        return " · ".join(parts)[:200]

    def _track(self, values: Values, key: str) -> str:
        (low, high), value = values.bounds(key), values.numbers[key]
        if not self.rules.tracks[key].worst:
            return f"{label(self.rules, key)} {number(value)}"
        return f"{label(self.rules, key)} {bar(value, high) if low == 0 else f'{number(value)}/{number(high)}'}"


def row_lines(rows: Iterable[Row]) -> list[str]:
    return [" · ".join(filter(None, [bold(translate(row.name)), text(row.text)])) for row in rows]
