from rules.games.system.arguments import typed_check
from rules.games.system.edits import choose
from rules.games.system.ruleset import system_of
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
        self.apply(self.system.edit_stats, values)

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
        return self.apply(self.system.roll, self.check(**options), faces=faces)

    def chooses(self, table, row):
        return self.apply(lambda *state: choose(self.system.play(*state), table, row))
