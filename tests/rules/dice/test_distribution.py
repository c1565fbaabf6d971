"""Exact distributions, against icepool and against rolling every face."""

from contextlib import suppress
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d, d4, d6, d8, d10, d20

from rules.dice.base import Dice
from rules.dice.formula import parse_amount, parse_formula
from rules.dice.request import parse_request
from rules.odds import branches, merged
from rules.refusal import Refusal
from tests.support.dice import Scripted
from tests.support.refusals import saying

ICEPOOL = {
    "10d10": lambda: 10 @ d10,
    "2d6-d4+1": lambda: 2 @ d6 - d4 + 1,
    "d%": lambda: d(100),
    "4dF": lambda: 4 @ icepool.Die([-1, 0, 1]),
    "2d20kh1": lambda: d20.highest(2),
    "2d20kl1": lambda: d20.lowest(2),
    "4d6dl1": lambda: d6.highest(4, 3),
    "10d10k3": lambda: d10.highest(10, 3),
    "5d6dl1dh1": lambda: d6.middle(5, 3),
    "2d6r1": lambda: 2 @ d6.reroll([1], depth="inf"),
    "4d6ro<3kh3": lambda: d6.reroll([1, 2], depth=1).highest(4, 3),
    "2d6!": lambda: 2 @ d6.explode(depth=20),
    "1d6e>4": lambda: d6.explode([5, 6], depth=20),
    "8d6mi2ma5": lambda: 8 @ d6.clip(2, 5),
    "(1d8+4)*2": lambda: (d8 + 4) * 2,
    "3d6/2": lambda: (3 @ d6) // 2,
    "max(0, 1d6-1d4)": lambda: icepool.highest(0, d6 - d4),
    "(1d6,1d8,1d10)kh2": lambda: icepool.highest(d6, d8, d10, keep=2),
    "1d100<=60": lambda: d(100) <= 60,
    "6d6>=6": lambda: 6 @ (d6 >= 6),
    "5d10t8f1": lambda: 5 @ d10.map(lambda face: (face >= 8) - (face <= 1)),
}

POOLS = st.builds(
    "{}d{}{}".format,
    st.integers(1, 2),
    st.sampled_from("23F"),
    st.lists(st.sampled_from(["kh1", "kl1", "dl1", "k>1", "p2", "ro1", "mi2", "ma2", "t2", "f1"]), max_size=3).map(
        "".join
    ),
)
TERMS = st.recursive(
    POOLS | st.sampled_from(["0", "1", "3", "1.5"]),
    lambda terms: (
        st.builds("({}{}{})".format, terms, st.sampled_from([*"+-*/%<=", "//", ">=", "!="]), terms)
        | st.builds(str.format, st.sampled_from(["max({},{})", "min({},-{})", "({},{},2)dl1"]), terms, terms)
    ),
    max_leaves=2,
)
PIECES = [*"0126dDtwfF%!+-*/()[]#,.<>= khlrep²ıK", "d6", "d20", "d1000", "100", "ro", "mi", "max(", " adv", " é", "２"]


class EveryFace(Dice):
    """Makes the odds branch on each die, as if they knew nothing of formulas."""

    def __init__(self, dice):
        self.dice = dice

    def roll(self, sides, cuts=None):
        return self.dice.roll(sides)


@pytest.mark.parametrize("text", ICEPOOL)
def test_a_distribution_agrees_with_icepool(text):
    die = ICEPOOL[text]()
    assert parse_formula(text).distribution() == {outcome: die.probability(outcome) for outcome in die.outcomes()}


@settings(max_examples=200)
@given(TERMS)
def test_a_distribution_agrees_with_rolling_every_face(text):
    with suppress(Refusal):
        formula = parse_formula(text)
        distribution, (low, high) = formula.distribution(), formula.bounds()
        assert distribution == merged(branches(lambda dice: formula.roll(EveryFace(dice)).total))
        assert low <= min(distribution) <= max(distribution) <= high


def test_a_distribution_takes_the_values_of_names():
    formula = parse_formula("6 - (prowess)d6kh1", ["prowess"])
    assert [formula.distribution({"prowess": dice})[0] for dice in (1, 2)] == [Fraction(1, 6), Fraction(11, 36)]


def test_odds_branch_once_for_each_total():
    formula = parse_formula("10d10")
    results = list(branches(lambda dice: formula.roll(dice).total))
    assert (len(results), merged(results)) == (91, formula.distribution())


@pytest.mark.parametrize("text", ["100d1000", "100d100kh50", "1d1000*1d50", "10d100!", "4d6!kh3", "10d6ra6"])
def test_odds_that_take_too_much_work_are_refused(text):
    with pytest.raises(Refusal) as caught:
        parse_formula(text).distribution()
    assert caught.value.message == saying("The exact odds of")


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map(lambda pieces: "2d6" + "".join(pieces)))
def test_any_text_is_refused_or_rolls_within_its_bounds(text):
    with suppress(Refusal):
        request = parse_request(text)
        assert len(request.roll(Scripted(seed=1))) == request.repeats
    with suppress(Refusal):
        formula = parse_amount(text)
        total, (low, high) = formula.roll(Scripted(seed=1)).total, formula.bounds()
        assert low <= total <= high
        assert total in formula.distribution()
