"""The replay engine, against icepool and plain arithmetic."""

from fractions import Fraction

import icepool
from hypothesis import given
from hypothesis import strategies as st

from rules.dice.formula import parse_formula
from rules.odds import advanced, branches, merged, rows_alike


def chances_of(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


def test_a_formula_falls_as_icepool_says():
    replayed = merged(branches(lambda dice: parse_formula("2d6-d4+1").roll(dice).total))
    assert replayed == chances_of(2 @ icepool.d6 - icepool.d4 + 1)


def test_a_die_that_is_thrown_only_at_times():
    def once_more_on_a_six(dice):
        face = dice.roll(6)
        return face + dice.roll(6) if face == 6 else face

    assert merged(branches(once_more_on_a_six)) == chances_of(icepool.d6.explode(depth=1))


@given(st.integers(1, 100), st.lists(st.integers(-5, 105), max_size=4))
def test_cuts_save_branches_and_change_no_chance(sides, cuts):
    def band(face):
        return tuple(face <= cut for cut in cuts)

    banded = list(branches(lambda dice: band(dice.roll(sides, cuts))))
    assert len(banded) <= len(cuts) + 1
    assert merged(banded) == merged(branches(lambda dice: band(dice.roll(sides))))


def test_one_row_stands_for_each_kind_of_row():
    def pick(dice):
        return dice.pick("aBcdEf")

    assert merged(branches(pick)) == dict.fromkeys("aBcdEf", Fraction(1, 6))
    assert merged(branches(pick, str.isupper)) == {"a": Fraction(2, 3), "B": Fraction(1, 3)}
    assert merged(branches(pick, rows_alike)) == {"a": 1}


def test_steps_add_up_as_icepool_says():
    totals = {0: Fraction(1)}
    for _ in range(8):
        totals = advanced(totals, lambda total: merged(branches(lambda dice: total + dice.roll(6))))
    assert totals == chances_of(8 @ icepool.d6)
