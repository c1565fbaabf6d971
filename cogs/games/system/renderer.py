"""A system's cards. Every text from the file is translated, and then escaped."""

from collections.abc import Iterable, Sequence
from zlib import crc32

from msgspec.structs import replace

from cogs.core.ui.card import Button, control_id
from cogs.core.ui.i18n import N_, _, ngettext, translate
from cogs.core.ui.layout import truncate_lines
from cogs.core.ui.markdown import bar, escape, number, plain_text, signed
from cogs.core.ui.renderer import Decision, DieLabel, Heading, Line, Renderer
from cogs.games.system.event_text import FEW_ROWS, event_lines
from cogs.games.system.help import topics
from cogs.games.system.recap import SystemRecap
from cogs.games.system.terms import (
    check_name,
    counts_successes,
    held_name,
    label,
    lasting,
    meaning,
    option_names,
    outcome_name,
    text,
)
from rules.games.system.arguments import usual_checks, values_of
from rules.games.system.definition import BEST_OF, ENTRIES, Definition
from rules.games.system.formulas import expression
from rules.games.system.ruleset import System
from rules.games.system.sheet import AnyEvent, ChoiceOwed, ReactionsOffered, RuleContext, Sheet, SystemCheck
from rules.games.system.throws import size_of
from rules.games.system.values import Values
from rules.model.campaign import Campaign, Character
from rules.model.events import Audience, CheckRolled, ManualDiceUsed
from rules.model.journal import Fact
from rules.model.secrets import HiddenText

MOST_ON_THE_BOARD = 4


class SystemRenderer(Renderer):
    more_label = N_("Your options…")

    def __init__(self, system: System) -> None:
        self.system, self.rules, self.colour = system, system.shown, system.definition.colour

    def render_events(self, events: Sequence[AnyEvent], name: str) -> Iterable[Line]:
        return event_lines(self.rules, events, name)

    def topics(self) -> dict[str, str]:
        return topics(self.rules)

    def recap_text(self) -> SystemRecap:
        return SystemRecap(self.system)

    def heading(self, checks: Sequence[SystemCheck]) -> Heading:
        """Name each kind of check on the card, as one may follow from another, and say how to roll the last."""
        kinds = {check.key: check for check in checks}
        rules, title = self.rules.check(checks[-1].key), " → ".join(map(self._title, kinds.values()))[:200]
        if not (rules and rules.roll and rules.target):
            return Heading(title, text(rules.text) if rules else "")
        roll = escape(rules.roll.partition(" ")[0]) if rules.roll[0].isdigit() else _("your dice")
        if rules.at_most:
            how = _("Roll {dice}. You need your number or less.", dice=roll)
        else:
            how = _("Roll {dice}. You need your number or more.", dice=roll)
        return Heading(title, text(rules.help) or how, why=text(rules.text))

    def needs(self, sheet: Sheet, context: RuleContext, check: SystemCheck) -> str:
        values = self.system.values(sheet, context.settings)
        rules = values.take_arguments(check)
        if not (rules and rules.roll and rules.target) or values.holds(rules.certain):
            return _("cannot fail")
        target, count = values.evaluate(rules.target), min(BEST_OF, values.evaluate(rules.best_of))
        roll = expression(rules.roll)
        if rules.at_most:
            parts = [_("needs {target} or less", target=number(target))]
        elif counts_successes(rules.roll):
            dice = sum(size_of(term.sized(values))[0] for term in roll.terms)
            parts = [ngettext("{count} die", "{count} dice", dice)]
            parts.append(ngettext("needs {count} success", "needs {count} successes", target))
        else:
            parts = [_("needs {target} or more", target=number(target))]
        bonus = roll(values, [0] * len(roll.terms))
        if bonus and roll(values, [10] * len(roll.terms)) - bonus in (10, 10 * len(roll.terms)):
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

    def conditions(self, sheet: Sheet, context: RuleContext) -> list[str]:
        held = self.system.values(sheet, context.settings).held
        return [held_name(self.rules, each) for each in held[-MOST_ON_THE_BOARD:]]

    def sheet_without_numbers(self, sheet: Sheet, context: RuleContext) -> list[str]:
        lines = []
        for held in self.system.values(sheet, context.settings).held:
            lines.append(" · ".join(filter(None, [f"**{held_name(self.rules, held)}**", lasting(self.rules, held)])))
            lines += filter(None, [meaning(self.rules, held)])
        return truncate_lines(lines, 4000)

    def sheet(self, sheet: Sheet, context: RuleContext, reader: Audience) -> list[str]:
        values = self.system.values(sheet, context.settings)
        lines = [_("**Lost.** This character is out of play for good.")] if sheet.lost else []
        lines += self.sheet_without_numbers(sheet, context)
        lines += [""] if lines else []
        lines += [self._track(values, key) for key in self.rules.tracks]
        for key, rules in self.rules.lists.items():
            scores = values.entries[key].items()
            if scores and (reader is Audience.GMS or not rules.per_threat):
                entries = [
                    f"{escape(name)} **{score}**" if rules.has_scores else escape(name) for name, score in scores
                ]
                lines.append(f"{label(self.rules, key)}: {', '.join(entries[-ENTRIES:])}")
        stats = " · ".join(f"{label(self.rules, key)} **{self._stat(values, key)}**" for key in self.rules.stats)
        return [*lines, stats] if stats else lines or [_("No active effects.")]

    def term(self, key: str) -> str:
        prefix, _colon, rest = key.partition(":")
        if prefix == "usual" and (check := {str(n): c for n, c in enumerate(usual_checks(self.rules))}.get(rest)):
            return self._title(check)
        if prefix == "owes":
            return _("then {check}", check=check_name(self.rules, rest))
        if rest and prefix in ("critical", "pass", "fail", "fumble", "done"):
            return outcome_name(self.rules, rest, prefix)
        common = {"lost": _("Lost"), "kind": _("Check"), "add": _("Condition to give"), "remove": _("What to remove")}
        common["creature"] = _("Creature")
        common["False"] = _("off")  # a flag of a threat
        return common.get(key) or label(self.rules, key)

    def die_label(self, role: str, sides: int) -> DieLabel:
        """A role names what the dice are for, any label that they have, and which of several rolls it is."""
        name, purposes = super().die_label(role, sides).name, role.split(":") if role else []
        for purpose in purposes:
            if purpose.isdigit():
                name = _("{die} #{number}", die=name, number=purpose)
            else:
                name += " " + (_("duration") if purpose == "lasts" else plain_text(label(self.rules, purpose)))
        own = [
            "",
            *(term.label for check in self.rules.checks.values() for term in expression(check.roll or "0").terms),
        ]
        is_always_rolled = not purposes or purposes[0].isdigit() or purposes[0] in own
        return DieLabel(name, "" if is_always_rolled else _("Only if the result calls for it"))

    def controls(self, campaign: Campaign, channel: int | None, card: int, facts: Sequence[Fact]) -> list[Button]:
        """Return buttons only for what the card itself shows, so that none gives a secret roll away."""
        buttons: dict[str, Button] = {}
        named = len({fact.character for fact in facts} - {None}) > 1
        # Reactions come first, as making a choice ends them.
        for fact in sorted(facts, key=lambda fact: isinstance(fact.event, ChoiceOwed)):
            if not isinstance(fact.event, ChoiceOwed | ReactionsOffered):
                continue
            character = campaign.characters.get(fact.character or 0)
            if character is None or character.sheet.lost or campaign.is_paused(character, channel):
                continue
            key = fact.event.table if isinstance(fact.event, ChoiceOwed) else "roll"
            if fact.event.offer != dict(character.sheet.offers).get(key, 0):
                continue
            if key == "roll":
                found = self._reaction_buttons(campaign, character, facts, named=named)
            else:
                found = self._buttons(campaign, character, key, named=named) if key in self._choices(character) else []
            buttons |= {button.control: button for button in found}
        return list(buttons.values())

    def decisions(self, campaign: Campaign, character: Character) -> list[Decision]:
        decisions = []
        for key in self._choices(character):
            is_gms, name = for_gm(self.rules, key), label(self.rules, key)
            if key in self.rules.effects:
                waits = _("{effect} for those nearby: the GM picks who", effect=name)
            else:
                waits = _("{table}: the GM chooses", table=name) if is_gms else _("{table}: to be chosen", table=name)
            paused = campaign.is_paused(character, None)
            buttons = [] if paused else self._buttons(campaign, character, key, named=is_gms)
            decisions.append(Decision(waits, 0, buttons, is_gms))  # a sheet does not know which card asked
        return decisions

    def _choices(self, character: Character) -> list[str]:
        return [
            key for key in dict.fromkeys(character.sheet.choices) if self.rules.choice(key) and not character.sheet.lost
        ]

    def _buttons(self, campaign: Campaign, character: Character, key: str, *, named: bool) -> list[Button]:
        """Return a button for each row if a choice is among a few, and otherwise one that opens it."""
        table = self.rules.tables.get(key)
        if table is None or len(table.rows) > FEW_ROWS:
            return [self._button(campaign, character, key, named=named)]
        open_rows = {row.name for row in self.system.values(character.sheet, campaign.settings).open_rows(key)}
        buttons = []
        for row in table.rows:
            if row.name in open_rows:
                words = f"{character.name[:20]}: {translate(row.name)}" if named else translate(row.name)
                numbers = (crc32(key.encode()), crc32(row.name.encode()), character.sheet.choices.count(key))
                control = control_id("system-row", campaign.id, character.id, *numbers)
                button = Button(words, control, primary=True, character=character.id, is_choice=True)
                buttons.append(replace(button, for_gm=for_gm(self.rules, key)))
        return buttons

    def _button(self, campaign: Campaign, character: Character, key: str, *, named: bool) -> Button:
        values = {"name": character.name[:20], "table": plain_text(label(self.rules, key))}
        if key in self.rules.effects:
            words = _("Who is near {name}? {table}", **values) if named else _("Who is near? {table}", **values)
        elif key in self.rules.lists:
            words = _("{name}: Add to {table}", **values) if named else _("Add to {table}", **values)
        else:
            words = _("Choose for {name}: {table}", **values) if named else _("Choose: {table}", **values)
        control = control_id("system-choose", campaign.id, character.id, crc32(key.encode()))
        return Button(words, control, character=character.id, for_gm=for_gm(self.rules, key))

    def _reaction_buttons(
        self, campaign: Campaign, character: Character, facts: Sequence[Fact], *, named: bool
    ) -> list[Button]:
        own = (fact.event for fact in facts if fact.character == character.id)
        real_dice = any(die.typed for e in own if isinstance(e, CheckRolled | ManualDiceUsed) for die in e.dice)
        offer, buttons = dict(character.sheet.offers)["roll"], []
        for key in character.sheet.reactions:
            if reaction := self.rules.reactions.get(key):
                words = f"{character.name[:20]}: {translate(reaction.name)}" if named else translate(reaction.name)
                numbers = (character.id, crc32(key.encode()), offer, int(real_dice))
                buttons.append(Button(words, control_id("system-react", campaign.id, *numbers), character=character.id))
        return buttons

    def _title(self, check: SystemCheck) -> str:
        if isinstance(check.threat, HiddenText):  # its options would tell what is at stake
            return check_name(self.rules, check.key)
        options = option_names(self.rules, check.key, values_of(check))
        threat = [escape(check.threat)] if check.threat else []
        return " · ".join([check_name(self.rules, check.key), *options, *threat])[:200]

    def _stat(self, values: Values, key: str) -> str:
        value = values.stored(key)
        return text(self.rules.stats[key].choices[value]) if isinstance(value, str) else number(value)

    def _track(self, values: Values, key: str) -> str:
        (low, high), value = values.bounds(key), values.numbers[key]
        if not self.rules.tracks[key].worst:
            return f"{label(self.rules, key)} {number(value)}"
        return f"{label(self.rules, key)} {bar(value, high) if low == 0 else f'{number(value)}/{number(high)}'}"


def for_gm(rules: Definition, key: str) -> bool:
    """Return whether an open choice is one that only a GM makes."""
    return key in rules.effects or (key in rules.tables and rules.tables[key].chooser == "gm")
