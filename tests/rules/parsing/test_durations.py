"""Typed amounts of game time."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogs.core.ui.i18n import format_duration
from rules.parsing.durations import YEAR, parse_duration
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "rounds"),
    [
        ("10 rounds", 10),
        ("59m", 590),
        ("1h 30m", 900),
        ("1H30M", 900),
        ("１Ｈ　３０ｍ", 900),
        ("１．５ｈ", 900),
        ("1 hour and 30 min.", 900),
        ("1,5 h", 900),
        ("half an hour", 300),
        ("3 days", 43_200),
        ("12 seconds", 2),
        ("10 years", 10 * YEAR),
    ],
)
def test_durations(typed, rounds):
    assert parse_duration(typed) == rounds


@pytest.mark.parametrize("typed", ["", "10", "1h30", "-1h", "0m", "5s", "1,000 rounds", "10 years 1 round", "soon"])
def test_what_is_not_a_duration(typed):
    with pytest.raises(Refusal):
        parse_duration(typed)


@given(st.integers(1, 10 * YEAR))
def test_a_written_duration_reads_back(rounds):
    assert parse_duration(format_duration(rounds)) == rounds
