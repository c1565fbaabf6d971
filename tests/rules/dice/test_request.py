"""Repeats, targets, advantage and labels, and what other bots' manuals show."""

from collections import Counter
from itertools import product

import pytest

from rules.dice.formula import parse_amount, parse_formula
from rules.dice.request import parse_request
from rules.refusal import Refusal
from tests.support.dice import Scripted
from tests.support.refusals import saying


def totals(text, *faces):
    dice = Scripted(*faces)
    rolls = parse_request(text).roll(dice)
    assert not dice.faces
    return [result.total for result, _ in rolls]


@pytest.mark.parametrize("text", ["3#1d20+2", "3 # d20+2", "3 1d20+2", "３＃１ｄ２０＋２"])
def test_each_repeat_rolls_anew(text):
    assert totals(text, 1, 10, 20) == [3, 12, 22]


@pytest.mark.parametrize(
    "label", ["climbing", "dex", "evade", "Keep watch", "to hit", "(stealth)", "攻撃", "🎲", "with my +1 sword"]
)
def test_words_after_a_roll_are_its_label(label):
    request = parse_request(f"1d20 {label}")
    assert (request.formula.text, request.label) == ("1d20", label)


@pytest.mark.parametrize("text", ["1d20 # adv + 2", "1d20 ! adv + 2", "1d20 !adv + 2"])
def test_a_marked_label_can_hold_anything(text):
    request = parse_request(text)
    assert (request.formula.text, request.label) == ("1d20", "adv + 2")


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("1d20+1 adv", [4, 15], 16),
        ("d20+1 stealth DIS", [4, 15], 5),
        ("1d20 disadvantage", [4, 15], 4),
        ("1d20 adv dis", [4], 4),
        ("1d20 no advantage", [4], 4),
        ("1d20 disguise", [4], 4),
        ("1d20+5 with advantage", [4, 15], 20),
        ("1d20+5 Stealth, with disadvantage.", [4, 15], 9),
        ("1T20 fördel", [4, 15], 15),
        ("1T20 med nackdel", [4, 15], 4),
        ("1d20 vantagem", [4, 15], 15),
        ("1d20 com desvantagem", [4, 15], 4),
        ("1d20 adv +5", [4, 15], 20),
        ("1d20 adv >= 15", [4, 15], 15),
        ("1d20 [with adv] + 1", [4], 5),
        ("1d20 take advantage of the guard", [4], 4),
    ],
)
def test_advantage(text, faces, total):
    assert totals(text, *faces) == [total]


@pytest.mark.parametrize(("face", "passed"), [(60, True), (61, False)])
def test_a_target_leaves_the_total_as_rolled(face, passed):
    [(result, target)] = parse_request("1d100<=60").roll(Scripted(face))
    assert (result.total, target.result.total, target.passed) == (face, 60, passed)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("0#1d6", saying("A roll can be")),
        ("21#1d6", saying("A roll can be")),
        ("20#11d6", saying("One roll takes")),
        ("2d6 adv", saying("Advantage and disadvantage need")),
        ("1d200 adv", saying("Advantage and disadvantage need")),
        ("1d20 stealth +5", saying("would only be a label")),
        ("1d8 fire + 1d6 cold", saying("would only be a label")),
        ("4d6 kk3", saying("cannot be read from")),
        ("1d20 x 2", saying("cannot be read from")),
        ("1d20 5", saying("cannot be read from")),
    ],
)
def test_what_is_refused(text, problem):
    with pytest.raises(Refusal) as caught:
        parse_request(text)
    assert caught.value.message == problem


def test_repeats_share_the_limit_on_rerolls():
    with pytest.raises(Refusal) as caught:
        parse_request("20#10d20r<20").roll(Scripted(seed=1))
    assert caught.value.message == saying("That roll did not")


def test_a_fault_is_located_in_the_whole_text():
    with pytest.raises(Refusal) as caught:
        parse_request("3#2d6+*3")
    assert caught.value.values["position"] == 7


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("1d10[piercing]+2d6[cold] Ice Knife", [7, 1, 2], 10),
        ("-(1d8 + 3) [healing]", [7], -10),
        ("(1d4 + 1, 3, 2d6kl1)kh1", [1, 2, 5], 3),
        ("3d6 e", [6, 1, 2, 3], 12),
        ("1d8 ie + 1d6 ie", [8, 8, 1, 2], 19),
        ("3d10 d1", [2, 5, 9], 14),
        ("3d10 k2", [2, 5, 9], 14),
        ("2d6 ir2", [2, 5, 1, 3], 8),
        ("3d10 t7", [6, 7, 10], 2),
        ("3d6 e6 k2 +4", [6, 1, 2, 3], 13),
        ("2d6 ! Hello World!", [6, 1], 7),
        ("3d6 << 3", [2, 3, 4], 2),
        ("3d6 >>4", [3, 4, 5], 2),
    ],
)
def test_spellings_of_other_bots(text, faces, total):
    assert totals(text, *faces) == [total]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("4d6 drop lowest", "4d6dl1"),
        ("4d6 keep the 3 highest", "4d6dl1"),
        ("4T6 stryk lägsta", "4d6dl1"),
        ("4d6 descartar o menor", "4d6dl1"),
        ("2d6 reroll 1s", "2d6ro1"),
        ("3d6 exploding", "3d6!"),
        ("1d20 hit 1d8 damage", "one roll at a time"),
        ("1d20 stealth >= 15", "Put the words last"),
        ("1d20 plus 5", "Put the words last"),
        ("8d6 halved", "/2"),
        ("d100 bonus die", "2d10kl1"),
        ("+d%", "2d10kl1"),
        ("3#-d%", "2d10kh1"),
        ("+d20", "2d20kh1"),
        ("2d66", "3#d66"),
    ],
)
def test_words_that_would_not_be_followed_are_refused_with_a_spelling_that_is(text, advice):
    with pytest.raises(Refusal) as caught:
        parse_request(text)
    assert advice in caught.value.message


def test_an_amount_does_not_drop_advantage_as_a_label():
    with pytest.raises(Refusal, match="2d20kh1"):
        parse_amount("1d20 with advantage")


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [("d66", [3, 5], 35), ("1T66+1", [6, 6], 67), ("d666", [1, 2, 3], 123), ("d(66)", [7], 7)],
)
def test_a_d66_is_a_d6_for_each_digit(text, faces, total):
    assert totals(text, *faces) == [total]


@pytest.mark.parametrize(("keep", "pick"), [("kl1", min), ("kh1", max)])
def test_the_advised_bonus_and_penalty_dice_have_the_odds_of_two_tens_dice(keep, pick):
    results = Counter(pick(10 * tens + units or 100 for tens in both) for *both, units in product(range(10), repeat=3))
    odds = parse_formula(f"(2d10{keep}-1)*10+1d10").distribution()
    assert {total: chance * 1000 for total, chance in odds.items()} == results
