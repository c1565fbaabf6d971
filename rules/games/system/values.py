"""A sheet as a definition reads it: what each name in a formula is worth."""

from collections.abc import Mapping

from rules.games.system.arguments import arguments_for, values_of
from rules.games.system.definition import CheckRules, Definition, Row, Stat, Value
from rules.games.system.formulas import expression
from rules.games.system.sheet import Held, ListEntry, Settings, Sheet, SystemCheck, ThreatScore
from rules.parsing.names import normalize


class Values:
    """One character's numbers, conditions and lists, within the bounds of the file and without what it lacks."""

    def __init__(self, system: Definition, sheet: Sheet, settings: Settings) -> None:
        self.system = system
        self.hides_numbers = settings.show_numbers == "gms"
        self.divided_by_zero = False
        self.held = [held for held in sheet.held if self._is_defined(held)]
        self.choices = [key for key in sheet.choices if system.choice(key)]
        self.carried = [pair for pair in sheet.carried if pair[0] in self.choices]
        self.offers = {key: count for key, count in sheet.offers if key == "roll" or system.choice(key)}
        self.reactions = tuple(key for key in sheet.reactions if key in system.reactions)
        self.lost, self.clock = sheet.lost, sheet.clock
        self.arguments: dict[str, Value] = {}
        self.picked: dict[str, str] = {}
        """For a list, the name of the one entry that formulas and changes are about. Empty for an unnamed threat."""
        self.entries: dict[str, dict[str, int]] = {key: {} for key in system.lists}
        saved = dict(sheet.values)
        self.numbers = self._numbers(system.settings, dict(settings.values)) | self._numbers(system.stats, saved)
        for key in system.tracks:
            number = saved.get(key)
            self.numbers[key] = self.clamp(key, number) if isinstance(number, int) else self.start(key)
        stored: tuple[ListEntry | ThreatScore, ...] = (*sheet.entries, *sheet.threats)
        for entry in stored:
            rules = system.lists.get(entry.key)
            if rules and rules.per_threat == isinstance(entry, ThreatScore):
                self.entries[entry.key][entry.name] = self.clamp(entry.key, entry.score)

    @property
    def sheet(self) -> Sheet:
        lists = self.system.lists
        entries = [(key, name, score) for key, scores in self.entries.items() for name, score in scores.items()]
        return Sheet(
            values=tuple((key, self.stored(key)) for key in (*self.system.stats, *self.system.tracks)),
            held=tuple(self.held),
            choices=tuple(self.choices),
            lost=self.lost,
            offers=tuple(self.offers.items()),
            entries=tuple(ListEntry(*entry) for entry in entries if not lists[entry[0]].per_threat),
            threats=tuple(ThreatScore(*entry) for entry in entries if lists[entry[0]].per_threat),
            carried=tuple(self.carried),
            reactions=self.reactions,
            clock=self.clock,
        )

    def stored(self, key: str) -> int | str:
        """Return a stat, a setting or a track as it is stored and typed: a number, or the key of a choice."""
        stat = self.system.stats.get(key) or self.system.settings.get(key)
        if stat and stat.choices:
            return next(choice for choice in stat.choices if self.system.constants[choice] == self.numbers[key])
        return self.numbers[key]

    def value(self, name: str) -> int:
        system = self.system
        if name in self.numbers:
            return self.numbers[name]
        if name in system.parameters:
            argument = self.argument(name)
            return self.value(argument) if isinstance(argument, str) else int(argument)
        if system.affliction(name):
            return sum(held.key == name for held in self.held)
        if name in self.picked:
            return self.entries[name].get(self.picked[name], 0)
        if name in self.entries:
            return len(self.entries[name])
        if name in system.keyed_rows:
            return sum((held.key, held.row) == system.keyed_rows[name] for held in self.held)
        return system.constants.get(name, 0)

    def same(self, first: str, second: str) -> bool:
        """Compare two names. `save = fear` asks what was chosen, even if another stat has the same number."""
        for name, other in ((first, second), (second, first)):
            if name in self.system.parameters and other in self.system.parameters[name].choices:
                return self.argument(name) == other
        return self.value(first) == self.value(second)

    def argument(self, name: str) -> Value:
        return self.arguments[name] if name in self.arguments else self.system.parameters[name].fallback

    def evaluate(self, formula: str) -> int:
        return expression(formula)(self)

    def holds(self, formula: str | None) -> bool:
        return formula is not None and self.evaluate(formula) != 0

    def bounds(self, key: str) -> tuple[int, int]:
        """Return the lowest and the highest number of a stat, a track, a value or a list's score."""
        system = self.system
        if track := system.tracks.get(key):
            low = self.evaluate(track.min)
            return low, max(low, self.evaluate(track.max))
        if key in system.lists:
            return 0, max(1, self.evaluate(system.lists[key].max))
        number = system.stats.get(key) or system.values[key]
        return number.min, number.max

    def clamp(self, key: str, number: int) -> int:
        low, high = self.bounds(key)
        return max(low, min(high, number))

    def start(self, key: str) -> int:
        """Return where a track, or a new entry of a list, would start as the sheet is now."""
        rules = self.system.tracks.get(key) or self.system.lists[key]
        return self.clamp(key, self.evaluate(rules.start or "0"))

    def entry_named(self, key: str, name: str) -> str:
        """Return a name as a list spells it, if the list has it."""
        return next((known for known in self.entries[key] if normalize(known) == normalize(name)), name)

    def take_arguments(self, check: SystemCheck) -> CheckRules | None:
        """Put a check's arguments and its threat in scope, and return its rules, if the file still has them."""
        self.arguments = arguments_for(self.system, check.key, values_of(check))
        if check.key in self.system.checks:
            lists = self.system.lists
            self.picked = {key: self.entry_named(key, check.threat) for key in lists if lists[key].per_threat}
        return self.system.check(check.key)

    def difficulty(self, check: SystemCheck) -> int:
        """Rate how hard a check is, to compare it with the same check under other arguments."""
        rules, own = self.system.checks[check.key], self.arguments
        self.arguments = arguments_for(self.system, check.key, values_of(check))
        roll = expression(rules.roll or "0")
        gap = self.evaluate(rules.target or "0") - roll(self, [0] * len(roll.terms))
        self.arguments = own
        return -gap if rules.at_most else gap

    def open_rows(self, key: str) -> list[Row]:
        """Return the rows of a table that can be chosen: those not held, or all if every one is."""
        rows, held = self.system.tables[key].rows, {held.row for held in self.held if held.key == key}
        return [row for row in rows if row.name not in held] or list(rows)

    def _is_defined(self, held: Held) -> bool:
        table = self.system.tables.get(held.key)
        return bool(table.row(held.row)) if table else held.key in self.system.conditions and not held.row

    def _numbers(self, stats: Mapping[str, Stat], saved: Mapping[str, int | str]) -> dict[str, int]:
        numbers = {}
        for key, stat in stats.items():
            value = saved.get(key)
            if stat.choices:
                choice = value if value in stat.choices else stat.default or next(iter(stat.choices))
                numbers[key] = self.system.constants[str(choice)]
            else:
                number = value if isinstance(value, int) else int(stat.default or 0)
                numbers[key] = max(stat.min, min(stat.max, number))
        return numbers
