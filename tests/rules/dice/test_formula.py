"""Reading and rolling formulas."""

import msgspec
import pytest

from rules.dice.formula import parse_amount, parse_formula
from rules.dice.result import RollResult, ShownDie
from rules.refusal import Refusal
from tests.support.dice import Scripted
from tests.support.refusals import saying

STATS = {"POW": 12, "san": 60, "best": 4, "prowess": 2, "dex": 3, "förstånd": 7, "t": 1}


def roll(text, *faces):
    dice = Scripted(*faces)
    result = parse_formula(text, STATS).roll(dice, STATS)
    assert not dice.faces
    return result


def refusal_of(parse, text):
    with pytest.raises(Refusal) as caught:
        parse(text)
    return caught.value


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("7", [], 7),
        ("2d6+1", [3, 5], 9),
        (" D20 ", [20], 20),
        ("2 d 6", [3, 5], 8),
        ("1d8 − 2 + d4", [8, 1], 7),
        ("2d6-1d4+1", [3, 5, 4], 5),
        ("-1d4", [3], -3),
        ("1T20", [17], 17),
        ("1W6", [6], 6),
        ("２ｄ６＋１", [3, 5], 9),
        ("（１Ｄ６ー１）＊２", [4], 6),
        ("d%", [100], 100),
        ("4dF", [1, 2, 3, 3], 1),
        ("1+2*3", [], 7),
        ("10-3-2", [], 5),
        ("1d6/2", [5], 2),
        ("1d6/2*2", [5], 5),
        ("-1d6/2", [5], -2),
        ("(1d6-8)//2", [5], -2),
        ("d%%10", [47], 7),
        ("1d6*1.5", [3], 4),
        ("2d20kh1", [4, 15], 15),
        ("2d20KL", [4, 15], 4),
        ("4d6dl1", [1, 4, 5, 1], 10),
        ("4d6dh1", [1, 4, 5, 1], 6),
        ("4d6k3", [1, 4, 5, 3], 12),
        ("4d6k=3", [1, 4, 5, 3], 3),
        ("4d6p1", [1, 4, 5, 1], 9),
        ("3d6kh1kl1", [2, 4, 6], 8),
        ("2d6r1", [1, 4, 1, 2], 6),
        ("1d6rr1rr2", [2, 1, 2, 3], 3),
        ("2d6ro<3", [2, 4, 1], 5),
        ("2d6rol1", [2, 4, 6], 10),
        ("3d6ra6", [6, 6, 1, 6], 19),
        ("2d6!", [6, 2, 6, 1], 15),
        ("1d6e5", [5, 6], 11),
        ("1d6!5", [5, 6, 4], 15),
        ("1d2!", [2] * 21, 42),
        ("2d6e6kh1", [6, 2, 3], 6),
        ("3d6mi2ma5", [1, 3, 6], 10),
        ("(1d6, 1d8, 3)kh2", [1, 7], 10),
        ("1d8 [fire] + 2 [rage]", [5], 7),
        ("1d100<=60", [60], 1),
        ("1d100<=60", [61], 0),
        ("3d6>=5", [5, 6, 4], 2),
        ("3d6>=5 [hits]", [5, 6, 4], 2),
        ("2d6!>=5", [6, 1, 5], 2),
        ("(3d6>=5)+1", [5, 6, 4], 3),
        ("3d10t8f1", [8, 1, 1], -1),
        ("(2d6)>=5", [2, 3], 1),
        ("2d6>=7", [3, 4], 1),
        ("2d6>6", [3, 4], 1),
        ("2d6<=6", [3, 4], 0),
        ("1d6!>=4", [6, 5], 1),
        ("pow * 5", [], 60),
        ("SAN - 1d6", [4], 56),
        ("max(0, 6 - best)", [], 2),
        ("min(dex, 1d6, 5)", [4], 3),
        ("Förstånd + t", [], 8),
        ("(prowess)d6kh1", [2, 5], 5),
        ("(prowess - 3)d6", [], 0),
        ("1d(pow)", [12], 12),
        ("3d6<=best", [1, 1, 3], 0),
        ("(san > 50) * 2 + (best != 4)", [], 2),
    ],
)
def test_total(text, faces, total):
    assert roll(text, *faces).total == total


def test_a_result_records_what_happened_to_each_die():
    [part] = roll("3d6ro1e6mi3", 1, 6, 2, 4, 5).parts
    assert part.dice == (
        ShownDie(1, dropped=True),
        ShownDie(6, exploded=True),
        ShownDie(3, original=2),
        ShownDie(4),
        ShownDie(5),
    )


def test_faces_are_the_dice_that_were_kept():
    assert roll("2d6kh1 + max(1d4, 1d8)", 2, 5, 1, 7).faces == (5, 7)


def test_a_result_survives_storage():
    result = roll("4d6!dl1 [fire] - 2", 6, 1, 3, 3, 2)
    assert msgspec.json.decode(msgspec.json.encode(result), type=RollResult) == result


def test_a_result_stored_by_version_one_keeps_its_total():
    stored = b'{"formula":"2d6-1d4+1","faces":[3,5,-4],"bonus":1}'
    assert msgspec.json.decode(stored, type=RollResult).total == 5


@pytest.mark.parametrize(
    ("problem", "texts"),
    [
        (saying("ends before the roll"), ["", "1d6+", "(1d6", "3d6>="]),
        (saying("A roll can have"), ["1+" * 100 + "1"]),
        (saying("This takes one roll"), ["3#1d6", "6 4d6"]),
        (saying("must be a whole number"), ["0d6", "1.5d6"]),
        (saying("One roll takes"), ["101d6", "60d6+60d6", "999999999d6", "(50*50)d6"]),
        (saying("A die has 1"), ["1d0", "1d1001", "1d(1-2)"]),
        (saying("The number of dice"), ["(1d4)d6", "1d(1d6)"]),
        (saying("must come straight after"), ["(2d6+3)ro1"]),
        (saying("That drops every die"), ["1d6 d8", "2d6kh0", "(1, 2)dl2"]),
        (saying("That roll would never"), ["1d1!", "1d6r<7", "1d2r1r2", "1d6e>0", "2d6rrl1", "1dFe<2"]),
        (saying("That roll could divide"), ["1/0", "6//(1d2-1)", "1d6%1dF"]),
        (saying("A roll's numbers must"), ["9" * 100, "1d1000*1d1000*1d1000*2"]),
    ],
)
def test_what_is_refused_before_any_die_is_rolled(problem, texts):
    assert {text: refusal_of(parse_formula, text).message for text in texts} == dict.fromkeys(texts, problem)


@pytest.mark.parametrize(
    ("text", "position"),
    [("d", 1), ("2d", 2), ("2 6", 3), ("2x3", 2), ("2d6+*3", 5), ("2d6²", 4), ("1d6+dex", 5), ("1d6 rounds", 5)],
)
def test_a_fault_is_located(text, position):
    refusal = refusal_of(parse_formula, text)
    assert (refusal.message, refusal.values["position"]) == (saying("cannot be read from"), position)


def test_a_fault_comes_with_a_similar_example():
    assert refusal_of(parse_formula, "2d20kkh1").values["example"] == "2d20kh1"


def test_an_unknown_name_is_refused_with_those_allowed():
    refusal = refusal_of(lambda text: parse_formula(text, ["san"]), "san - luck")
    assert refusal.values == {"name": "luck", "position": 7, "names": ("san",)}


def test_a_formula_lists_the_names_that_it_uses():
    assert parse_formula("(dex)d6 + pow", STATS).names == ("POW", "dex")


def test_limits_apply_to_the_values_of_names():
    formula = parse_formula("(pool)d6", ["pool"])
    assert refusal_of(lambda pool: formula.roll(Scripted(), {"pool": pool}), 101).message == saying("One roll takes")


def test_rerolling_stops_at_a_limit():
    refusal = refusal_of(parse_formula("100d1000r<1000").roll, Scripted(seed=1))
    assert refusal.message == saying("That roll did not")


@pytest.mark.parametrize("text", ["1", "999", "1d6-5", "1d6!-6", "3d6>=6", "100d1000"])
def test_an_amount_that_can_reach_one(text):
    assert parse_amount(text).text == text


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        *((text, saying("The amount must be")) for text in ["0", "-3", "1d6-6", "2d6kh1-6", "1d6/7", "1d6ma2-2"]),
        *((text, saying("That amount is too")) for text in ["1000", "1d6+999", "1d1000*1d1000"]),
        *((text, saying("cannot be read from")) for text in ["2.5", "2 dice"]),
        ("2#1d6", saying("This takes one roll")),
        ("1d6 fire + 2", saying("would only be a label")),
    ],
)
def test_what_is_not_an_amount(text, problem):
    assert refusal_of(parse_amount, text).message == problem


def test_an_amount_stores_no_label():
    assert parse_amount("1d8 [Kesi] + 2 from Kesi") == parse_amount("1d8 + 2")
