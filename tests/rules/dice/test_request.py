"""Repeats, targets, advantage and labels, and what other bots' manuals show."""

import pytest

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
        ("1d20 stealth +5", saying("is a label, so")),
        ("1d8 fire + 1d6 cold", saying("is a label, so")),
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
