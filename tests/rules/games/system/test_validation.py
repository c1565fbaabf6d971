"""Every fault in a file is refused with its place."""

import tomllib
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogs.games.system.reading import read_system
from rules.games.system.mistakes import refuse_mistakes
from rules.games.system.ruleset import System
from rules.model.ruleset import RuleContext
from rules.odds import outcome_chances
from rules.refusal import Refusal
from tests.support.dice import Scripted
from tests.support.refusals import saying
from tests.support.systems import FILES, changed, to_toml

GAIN = '{ change = "stress", by = 1 }'


def threshold(when):
    return f'[[thresholds]]\nwhen = "{when}"\nthen = [{{ lost = true }}]\n[time]'


def fault(text):
    """The place of a file's fault, as a key or a line, and the name of its problem."""
    with pytest.raises(Refusal) as refused:
        read_system(text.encode())
    refusal = refused.value
    if refusal.message == saying("At **{place}**: {cause}"):
        return refusal.values["place"], refusal.values["cause"].message
    return refusal.values.get("line"), refusal.message


@pytest.mark.parametrize(
    ("old", "new", "place", "problem"),
    [
        ('"panic"', "panic", 2, saying("go in straight quotes")),
        ("command =", "command", 2, saying("Write each line as")),
        ("by = 1", "by = 1d4", 16, saying("go in straight quotes")),
        ("lost = true", "lost = yes", 33, saying("Write `true` or `false`")),
        ("credit", 'colour = "blue"\ncredit', "colour", saying("a colour's code")),
        ("and passed = 0", "and (passed = 0 or die = 1)", "checks.save.fumble", saying("inside brackets")),
        ('"stress + 1"', '"stress / (nerve * 0)"', "checks.panic_check.at_least", saying("divides by zero")),
        ("min = 2", "min = 21", "tracks.stress", saying("always higher")),
        ("[time]", threshold("stress > 20"), "thresholds[1].when", saying("never be true")),
        ("[time]", threshold("nerve > 20"), "thresholds[1].when", saying("never fire")),
        (GAIN, '{ do = "nothing" }', "checks.save.on_fail[1].do", saying("Define it first")),
        (
            GAIN,
            '{ check = "panic_check", options = { dc = 1 } }',
            "checks.save.on_fail[1].options",
            saying("no “{key}”"),
        ),
        (
            "fumble =",
            'counts = { ones = { face = 1, of = "x" } }\nfumble =',
            "checks.save.counts.ones",
            saying("label"),
        ),
        ("[time]", '[effects.a]\nname = "A"\nthen = [{ do = "a" }]\n[time]', "effects.a", saying("in a circle")),
        ('"panic"', "“panic”", 2, saying("has a word processor's")),
        ('"panic"', '"panic”', 2, saying("has a word processor's")),
        ("command =", "command\xa0=", 2, saying("has a word processor's")),
        ('name = "Stress and', '{\\rtf1 name = "Stress and', 1, saying("has a word processor's")),
        ("max = 99 }", "max = 99, }", 6, saying("Close a curly bracket")),
        ("max = 99 }", "max = 99\n}", 6, saying("Close a curly bracket")),
        ("nerve = {", "nerve = {\n", 6, saying("Close a curly bracket")),
        ("lost = true", "lost = True", 33, saying("Write `true` or `false`")),
        ("start = 2", "start = 2, Start = 3", "tracks.stress", saying("already used")),
        (
            'at_most = "nerve"',
            'at_most = "dc"\n[parameters.dc]\nname = "DC"\n[checks.b]\nname = "B"\nat_most = 1',
            "checks.save",
            saying("This uses the parameter"),
        ),
        ('at_most = "nerve"', 'at_most = "nerve"\ngm = true', "checks.save", saying("** works only together")),
        (
            "up_to = 10",
            'up_to = 10, lasts = "long"',
            "tables.panic.rows[2].lasts",
            saying("This takes `instant`, `scene`"),
        ),
        ('"panic"', '"/Panic"', "command", saying("A command is 2")),
        ("Written", "x" * 2000, 3, saying("Put each item of")),
        ("[time]", "# padding\n" * 7000, None, saying("A system's file can")),
        ("[time]", "x = " + "[\n" * 5000, None, saying("The file has too")),
        ("credit =", "kredit =", None, saying("There is no key")),
        ('name = "Fear save"', "", "checks.save", saying("The key **")),
        ('"Nerve"', '"<@1>"', "stats.nerve.name", saying("This is shown in")),
        ('"Nerve"', '"{0}"', "stats.nerve.name", saying("This is shown in")),
        ("max = 99", 'max = "99"', "stats.nerve.max", saying("This takes a whole")),
        ("max = 99", "max = 0", "stats.nerve.max", saying("This takes a whole")),
        ('"max"', '"top"', "tracks.stress.worst", saying("This takes {choices}.")),
        ("nerve = {", "d6 = {", "stats.d6", saying("A key is up")),
        ("nerve = {", "who = {", "stats.who", saying("keeps the word")),
        ("nerve = {", "class = {", "stats.class", saying("keeps the word")),
        ("nerve = {", "stress = {", "tracks.stress", saying("already used")),
        ("start = 2", 'start = "stress"', "tracks.stress.start", saying("means nothing here")),
        ("start = 2", 'start = "1d6"', "tracks.stress.start", saying("Dice cannot be used")),
        ('at_most = "nerve"', "", "checks.save", saying("This takes exactly one")),
        ('"1d100"', '"nerve"', "checks.save.roll", saying("A roll needs dice")),
        ('"1d100"', '"101d6"', "checks.save.roll", saying("{limit} dice")),
        ('"1d100"', '"__import__(1)"', "checks.save.roll", saying("cannot be read from")),
        (GAIN, '{ change = "strss", by = 1 }', "checks.save.on_fail[1].change", saying("Define it, or use")),
        (GAIN, '{ change = "stress" }', "checks.save.on_fail[1]", saying("This takes exactly one")),
        (GAIN, '{ check = "save" }', "checks.save", saying("These lead to each")),
        ("{ lost = true }", '{ check = "panic_check" }', "checks.panic_check", saying("These lead to each")),
        ('"scene"', '"a while"', "tables.panic.lasts", saying("This takes `instant`, `scene`")),
        ("up_to = 10", "up_to = 2", "tables.panic.rows", saying("Give every row an")),
        ("[time]", "[threats.Rat]\noptions = { dc = 3 }\n[time]", "threats.Rat", saying("has no use for")),
        ("nerve = {", "a" * 21 + " = {", "stats." + "a" * 21, saying("over 20 characters")),
        ("and passed = 0", "and not passed", "checks.save.fumble", saying("know the word")),
        (GAIN, '"stress"', "checks.save.on_fail[1]", saying("keys of its own")),
        (GAIN, '{ change = "stress", by = 1, lost = true }', "checks.save.on_fail[1]", saying("two effects")),
        ("[time]", '[parameters.dc]\nname = "DC"\n' + threshold("stress > dc"), "thresholds[1]", saying("add a value")),
        ("Trembling", "screaming", "tables.panic.rows", saying("Two of these are")),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_refused_at_its_line_or_key(old, new, place, problem):
    assert fault(changed("panic", old, new)) == (place, problem)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("credit", "Credit"),
        ("[tables.panic]", "[Tables.PANIC]"),
        ('"panic"', '" Panic "'),
        ('"panic"', '"ｐａｎｉｃ"'),
        ('"max"', '"Max"'),
        ('"scene"', '"Scene"'),
        ('change = "stress"', 'Change = "Stress"'),
        ("credit", 'colour = "#5B5F97"\ncredit'),
    ],
)
def test_another_spelling_is_the_same_system(old, new):
    assert System(changed("panic", old, new)).definition == System(FILES["panic"]).definition


def play_if_valid(text):
    """Return whether a file is valid. Only a Refusal may come of reading it, and nothing of playing it."""
    try:
        system = System(text)
        system.validate()
        refuse_mistakes(system.definition)
    except Refusal:
        return False
    stats = system.stats(**{key: next(iter(stat.choices), stat.max) for key, stat in system.definition.stats.items()})
    sheet, context, dice = system.new_sheet(stats), RuleContext(system.new_settings()), Scripted(seed=1)
    _, _, check = next(system.usual_checks(sheet, context))
    with suppress(Refusal):  # its odds take too much work
        assert outcome_chances(system, sheet, context, check)
    for rule in (system.turn, system.rest, system.end_scene):
        sheet = rule(system.roll(sheet, context, dice, check).sheet, context, dice).sheet
    assert 0 <= system.strain(sheet, context.settings) <= 1
    return True


def slots(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield value, key
        yield from slots(item)


@pytest.mark.parametrize("key", FILES)
def test_a_file_with_any_value_swapped_dropped_or_renamed_is_refused_or_plays(key):
    random, valid = Random(key), 0
    odd = ["", " ", 0, -999, 10**30, 1.5, True, [], {}, [[]], "1/0", "1d0", "d6!", "roll", "1 and", "0.5", "\x00", "é"]
    for _ in range(60):
        document = tomllib.loads(FILES[key])
        found = list(slots(document))
        (parent, slot), (other, other_slot) = random.choice(found), random.choice(found)
        if (way := random.random()) < 0.7:
            parent[slot] = tomllib.loads(to_toml({"x": random.choice([other[other_slot], random.choice(odd)])}))["x"]
        else:
            moved = parent.pop(slot)
            if way < 0.85 and isinstance(parent, dict):
                parent[str(random.choice([other_slot, *odd]))] = moved
        valid += play_if_valid(to_toml(document))
    assert 0 < valid < 60


@given(st.integers(0, len(FILES["panic"])), st.integers(0, 5), st.text(max_size=5))
def test_any_typing_in_a_file_is_refused_or_plays(start, length, typed):
    text = FILES["panic"]
    edited = text[:start] + typed + text[start + length :]
    assert play_if_valid(edited) or edited != text
