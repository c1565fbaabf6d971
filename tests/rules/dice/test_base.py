"""Real dice, as a player types their faces."""

import pytest

from rules.dice.base import ManualDice, parse_faces
from rules.dice.formula import parse_formula
from rules.refusal import Refusal
from tests.support.dice import Scripted
from tests.support.refusals import saying


@pytest.mark.parametrize("typed", ["14 3", "14,3", " 14 ,  3; ", "14\t03", "１４　３", "１４，３", "１４、３"])
def test_faces(typed):
    assert parse_faces(typed) == (14, 3)


@pytest.mark.parametrize("typed", ["", "x", "1²", "-3", "1.5"])
def test_what_is_not_a_list_of_faces(typed):
    with pytest.raises(Refusal) as caught:
        parse_faces(typed)
    assert caught.value.message == saying("is not a list")


def test_the_bot_rolls_an_explosion_that_the_player_left_out():
    dice = ManualDice([6, 2], Scripted(3))
    assert (parse_formula("2d6!").roll(dice).total, [die.typed for die in dice.thrown]) == (11, [True, True, False])


def test_a_face_must_be_on_its_die():
    with pytest.raises(Refusal) as caught:
        parse_formula("1d20+1d6").roll(ManualDice([14, 7], Scripted()))
    assert caught.value.values == {"position": 2, "sides": 6, "face": 7}


def test_a_zero_is_the_highest_face_of_a_d10_or_d100_only():
    assert parse_formula("1d10+1d100").roll(ManualDice([0, 0], Scripted())).total == 110
    with pytest.raises(Refusal):
        parse_formula("1d6").roll(ManualDice([0], Scripted()))
