"""What a file can say: any dice, reactions, values, lists, edits and thresholds."""

from fractions import Fraction
from itertools import product

import pytest

from rules.games.system.edits import written_entries
from rules.games.system.mistakes import refuse_mistakes
from rules.games.system.ruleset import system_of
from rules.games.system.sheet import DividedByZero
from rules.odds import branches, can_be_lost, chance_to_pass, dice_needed, merged
from rules.refusal import Refusal
from tests.rules.games.system.helpers import Subject
from tests.support.dice import Scripted
from tests.support.refusals import saying
from tests.support.systems import FILES, SHIPPED, changed

HEAD = 'name = "Test"\ncommand = "test"\ncredit = ""\nstats.grit = { name = "Grit", default = 2 }\n'
TRACKS = '[tracks]\nstress = { name = "Stress" }\nscars = { name = "Scars" }\n'


def with_check(check, more="", **values):
    return Subject(f'{HEAD}{TRACKS}[checks.test]\nname = "Test"\n{check}\n{more}', **values)


def pass_chance(subject, **options):
    return chance_to_pass(subject.system, subject.sheet, subject.context, subject.check(**options))


@pytest.mark.parametrize("key", SHIPPED)
def test_a_shipped_file_has_no_mistakes(key):
    SHIPPED[key].validate()
    assert refuse_mistakes(SHIPPED[key].definition) is None


@pytest.mark.parametrize(
    ("roll", "faces", "total"),
    [
        ("1d6!", (6, 6, 2), 14),
        ("max(1d(grit * 4)!, 1d6!)", (8, 1, 3), 9),
        ("(grit + 1)d6>=5", (5, 1, 6), 2),
        ("(grit - 5)d6 + 1", (), 1),
        ("1d12 + (grit)d6", (9, 1, 2), 12),
        ("d66", (4, 2), 42),
        ("1d100 % 100", (100,), 0),
    ],
)
def test_a_check_rolls_any_dice(roll, faces, total):
    assert with_check(f'roll = "{roll}"\nat_least = 4').rolls(*faces).events[0].roll.total == total


def test_odds_that_take_too_much_work_leave_the_check_playable():
    subject = with_check('roll = "100d100"\nat_least = 4')
    state = subject.system, subject.sheet, subject.context
    assert pass_chance(subject) is None
    assert can_be_lost(*state, (subject.check(),))
    assert dice_needed(*state, subject.check()) == {("", 100): 100}
    assert subject.rolls(*[1] * 100).events[0].outcome == "pass"


@pytest.mark.parametrize(
    ("subject", "options", "sides"),
    [
        (Subject("stressdice", stress=2), {"dice": 2}, [6] * 4),
        (Subject("shipped panic", sanity=40, fear=9, body=9), {"save": "sanity", "advantage": True}, [100] * 2),
        (Subject("shipped panic", sanity=40, fear=9, body=9), {"save": "sanity", "disadvantage": True}, [100] * 2),
    ],
)
def test_the_odds_equal_those_of_every_face(subject, options, sides):
    check, throws = subject.check(**options), list(product(*(range(1, each + 1) for each in sides)))

    def result(dice):
        step = subject.system.roll(subject.sheet, subject.context, dice, check)
        return step.events[0].outcome, step.sheet.values, step.owes

    assert merged(branches(result)) == merged((Fraction(1, len(throws)), result(Scripted(*faces))) for faces in throws)


def test_a_reroll_can_be_bought_several_times_and_only_the_last_result_has_effects():
    subject = with_check(
        'roll = "1d6"\nat_least = 5\nreactions = ["again"]\non_fail = [{ change = "scars", by = 1 }]',
        '[reactions.again]\nname = "Again"\nif = "passed = 0"\ntimes = 2\nreroll = 1\n'
        'then = [{ change = "stress", by = 1 }]',
    )
    subject.rolls(1)
    subject.reacts("again", 2)
    assert (subject["scars"], subject.sheet.reactions) == (1, ("again",))
    subject.reacts("again", 6)
    assert (subject["stress"], subject["scars"], subject.sheet.reactions) == (2, 0, ())


def test_anything_else_that_happens_makes_a_roll_final():
    subject = Subject("stressdice")
    subject.rolls(2, dice=1)
    subject.apply(subject.system.turn)
    assert subject.sheet.reactions == ()


def test_a_value_reaches_a_table_a_later_choice_and_a_follow_up():
    subject = with_check(
        'roll = "3d6"\nat_most = 10\non_fail = [{ change = "margin", to = "roll - 10" }, { roll_on = "fright" }, '
        '{ choose = "price" }, { check = "shock", options = { size = "margin * 2" } }]',
        '[values]\nmargin = { name = "Margin" }\n[parameters.size]\nname = "Size"\n'
        '[checks.shock]\nname = "Shock"\nparameters = ["size"]\nroll = "1d6"\nat_least = "size"\n'
        '[tables.fright]\nname = "Fright"\nroll = "1d6 + margin"\n'
        'rows = [{ up_to = 6, name = "Mild" }, { up_to = 20, name = "Bad" }]\n'
        '[tables.price]\nname = "Price"\nrows = [{ name = "Pay", then = [{ change = "stress", by = "margin" }] }]',
    )
    (owed,) = subject.rolls(5, 5, 5, 2).owes
    subject.chooses("price", "Pay")
    assert (subject.held, subject["stress"], owed.arguments) == (["Bad", "Pay"], 5, (("size", 10),))


@pytest.mark.parametrize("order", [1, -1])
def test_thresholds_fire_whatever_their_order(order):
    thresholds = [
        '[[thresholds]]\nwhen = "scars >= 2"\nthen = [{ lost = true }]\n',
        '[[thresholds]]\nwhen = "stress >= 3"\nthen = [{ change = "scars", by = 1 }, { change = "stress", to = 0 }]\n',
        '[[thresholds]]\nwhen = "stress >= 2"\nthen = [{ change = "grit", by = 1 }]\n',
    ]
    subject = with_check(
        'roll = "1d6"\nat_least = 7\nthen = [{ change = "stress", by = 3 }]', "".join(thresholds[::order])
    )
    for _ in range(2):
        subject.rolls(1)
    assert (subject["scars"], subject["grit"], subject.sheet.lost) == (2, 4, True)


def test_checks_that_a_threshold_keeps_asking_for_come_to_an_end():
    subject = with_check(
        'roll = "1d6"\nat_least = 7\nthen = [{ change = "stress", by = 1 }]',
        '[[thresholds]]\nwhen = "stress > 0"\nrepeats = true\nthen = [{ check = "test" }]',
    )
    owes = [subject.check()]
    while owes:
        owes = subject.settles(owes[0], 1).owes
    assert subject["stress"] == 6


def test_effects_that_multiply_are_refused_quickly():
    steps = (f'[effects.e{n}]\nname = "E"\nthen = [' + f'{{ do = "e{n + 1}" }}, ' * 20 + "]\n" for n in range(9))
    last = '[effects.e9]\nname = "E"\nthen = []'
    subject = with_check('roll = "1d6"\nat_least = 7\nthen = [{ do = "e0" }]', "".join(steps) + last)
    with pytest.raises(Refusal) as refused:
        subject.rolls(1)
    assert refused.value.message == saying("effects at once")


def test_only_a_loss_crosses_the_breaking_point():
    edith = Subject("sanity", pow=11, san=41)
    edith.rolls(5, loss="0/1d4")
    edith.rolls(kind="reward", amount="1")
    assert (edith.sheet.choices, edith["unnatural"]) == ((), 0)
    edith.rolls(90, loss="0/1")
    assert (edith.sheet.choices, edith["unnatural"]) == (("disorder",), 5)


def test_a_track_at_its_start_follows_a_corrected_stat_and_one_in_play_does_not():
    edith = Subject("sanity", pow=1)
    edith.edits(pow=10)
    assert (edith["san"], edith["breaking_point"], edith["wp"]) == (50, 40, 10)
    edith.rolls(90, loss="0/1")
    edith.edits(pow=11)
    assert (edith["san"], edith["breaking_point"]) == (49, 40)


def test_a_track_counts_the_rows_that_a_gm_gives_and_takes():
    vesper, seen = Subject("stress", insight=1, prowess=1, resolve=1), []
    for changes in ({"add": "Cold"}, {"add": "Cold"}, {"add": "Soft", "traumas": 3}, {"remove": "Cold"}):
        vesper.edits(**changes)
        seen.append(vesper["traumas"])
    assert seen == [1, 1, 3, 2]


def test_giving_a_row_settles_the_open_choice_of_one():
    vesper = Subject("stress", insight=1, prowess=1, resolve=1, stress=8)
    vesper.rolls(kind="push")
    vesper.edits(add="Cold")
    assert (vesper["traumas"], vesper.sheet.choices) == (1, ())


@pytest.mark.parametrize("dcs", [(19, 10), (10, 19)])
def test_the_stronger_fear_stands(dcs):
    brannoc = Subject("madness", wisdom=0)
    brannoc.rolls(1, dc=dcs[0])
    (first,) = brannoc.apply(brannoc.system.turn).owes
    brannoc.rolls(1, dc=dcs[1])
    (owed,) = brannoc.apply(brannoc.system.turn).owes
    assert dict(owed.arguments) == {"dc": 19}
    assert brannoc.system.due(brannoc.sheet, brannoc.context, first) == (dcs[0] == 19)


def test_a_list_is_edited_as_text_and_written_back():
    edith = Subject("sanity", pow=12, cha=11, bonds='Anna 9, Bo; "Unit 731"')
    edith.edits(bonds="anna 0, bo, Cy 4")
    written = written_entries(edith.system.values(edith.sheet, edith.context.settings), "bonds")
    assert Subject("sanity", pow=12, cha=11, bonds=written).entries == {"Bo": 11, "Unit 731": 11, "Cy": 4}
    edith.edits(cha=8, remove="Cy")
    assert edith.entries == {"Bo": 8, "Unit 731": 8}
    with pytest.raises(Refusal) as refused:
        edith.edits(bonds="Di 9")
    assert refused.value.message == saying("goes from")


def test_a_file_with_a_mistake_that_release_2_took_still_plays():
    subject = Subject(changed("insight", '"insight = 6"', '"insight = 7"', "by = 1", 'by = "1 / (insight - 1)"'))
    assert subject.rolls(6).events[-1] == DividedByZero()
    assert subject["insight"] == 1


def test_only_a_copy_of_a_shipped_system_has_texts_to_translate():
    own = system_of(changed("sanity", '"Flee"', '"Rabbit"')).shown
    assert [type(row.name).__name__ for row in own.tables["insanity"].rows] == ["Verbatim", "str", "str"]
    assert type(system_of(FILES["panic"]).shown.tracks["stress"].name).__name__ == "Verbatim"


def with_table(roll, rows):
    names = ", ".join(f'"Row {number}"' for number in range(1, rows + 1))
    return f"""
        name = "Tables"
        command = "tables"
        credit = "For tests."
        tables.fate = {{ name = "Fate", roll = "{roll}", rows = [{names}] }}
        checks.test = {{ name = "Test", roll = "1d6", at_least = 4, certain = true, then = [{{ roll_on = "fate" }}] }}
    """


@pytest.mark.parametrize(
    ("roll", "rows", "faces", "row"),
    [
        ("2d6", 11, (1, 1), 1),
        ("2d6", 11, (6, 5), 10),
        ("d66", 36, (2, 1), 7),
        ("d66", 66, (7,), 7),
        ("t66", 66, (60,), 60),
    ],
)
def test_rows_without_up_to_follow_the_results_of_the_roll(roll, rows, faces, row):
    subject = Subject(with_table(roll, rows))
    subject.rolls(1, *faces)
    assert subject.held == [f"Row {row}"]
