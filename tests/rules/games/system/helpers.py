from msgspec.structs import replace

from rules.dice.base import RoleDice
from rules.games.system.arguments import typed_check
from rules.games.system.edits import choose
from rules.games.system.ruleset import system_of
from rules.games.system.sheet import Taken
from rules.model.ruleset import RuleContext
from tests.support.dice import Scripted
from tests.support.systems import FILES


class Subject:
    """One character of a system, played with scripted dice, all of which must be used."""

    def __init__(self, file, **values):
        self.system = system_of(FILES.get(file, file))
        self.system.validate()
        self.context = RuleContext(self.system.new_settings())
        stats = {key: values.pop(key) for key in self.system.definition.stats if key in values}
        self.sheet = self.system.new_sheet(self.system.stats(**stats))
        self.apply(self.system.edit, values)

    def __getitem__(self, name):
        return self.system.values(self.sheet, self.context.settings).value(name)

    @property
    def held(self):
        return [held.row or held.key for held in self.sheet.held]

    def apply(self, rule, *arguments, faces=()):
        dice = Scripted(*faces)
        step = rule(self.sheet, self.context, dice, *arguments)
        assert not dice.faces
        self.sheet = step.sheet
        return step

    def check(self, **options):
        return typed_check(self.system.definition, options)

    def rolls(self, *faces, **options):
        return self.settles(self.check(**options), *faces)

    def reacts(self, key, *faces, entry=""):
        """Judge the last roll again with one more reaction. `faces` are those of the dice that it adds."""
        self.sheet, check, dice = self.last
        return self.settles(replace(check, taken=(*check.taken, Taken(key, entry))), *faces, given=dice)

    def settles(self, check, *faces, given=()):
        self.last = self.sheet, check, (rolled := [])

        def roll(sheet, context, dice):
            return self.system.roll(sheet, context, RoleDice(dice, list(given), rolled), check)

        return self.apply(roll, faces=faces)

    def edits(self, **changes):
        return self.apply(self.system.edit, changes)

    @property
    def entries(self):
        return {entry.name: entry.score for entry in self.sheet.entries}

    def chooses(self, table, row):
        return self.apply(lambda *state: choose(self.system.play(*state), table, row))
