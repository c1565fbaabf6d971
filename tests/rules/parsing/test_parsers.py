"""What people type: dice, faces, durations, names and values."""

from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games import GAMES
from cogs.core.ui.markdown import bar, escape, percent
from rules.dice.base import parse_faces
from rules.dice.formula import parse_formula
from rules.parsing.durations import YEAR, parse_duration, spoken
from rules.parsing.fields import fields_of, shown
from rules.parsing.names import find_all, normalize, parse_name
from rules.refusal import Refusal
from tests.support.dice import Scripted

FIELDS = [f for cog in GAMES for kind in (cog.game.ruleset.settings, cog.game.ruleset.stats) for f in fields_of(kind)]
FIELDS_BY_NAME = {field.name: field for field in FIELDS}
NEAR_MISSES = st.lists(
    st.sampled_from([*"0123456789dD+-−%.,; hmr{}²٣\n", "00", "9" * 12, "9" * 5000, "and", "an ", "years", "half a "]),
    max_size=8,
).map("".join)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("2d6+1", "2d6+1"), (" D20 ", "1d20"), ("1d8 − 2 + d4", "1d8+1d4-2"), ("7", "7"), ("d%", "1d100")],
)
def test_formulas(typed, meant):
    assert str(parse_formula(typed)) == meant


def test_a_die_can_be_subtracted():
    assert parse_formula("2d6-1d4+1").roll(Scripted(3, 5, 4)).total == 5


@pytest.mark.parametrize(
    "typed", ["", "d", "2d", "0d6", "1d0", "101d6", "60d6+60d6", "1d1001", "1000", "2 6", "1d6+", "2x3"]
)
def test_what_is_not_a_formula(typed):
    with pytest.raises(Refusal):
        parse_formula(typed)


@pytest.mark.parametrize("typed", ["14 3", "14,3", " 14 ,  3; ", "14\t03"])
def test_faces(typed):
    assert parse_faces(typed) == (14, 3)


@pytest.mark.parametrize(
    ("typed", "rounds"),
    [
        ("10 rounds", 10),
        ("59m", 590),
        ("1h 30m", 900),
        ("1H30M", 900),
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
def test_a_spoken_duration_reads_back(rounds):
    assert parse_duration(spoken(rounds)) == rounds


@pytest.mark.parametrize("field", [f for f in FIELDS if not f.required and f.default is not None], ids=lambda f: f.name)
def test_a_shown_default_reads_back(field):
    assert field.parse(f" {shown(field.default).upper()} ") == field.default


@pytest.mark.parametrize("typed", ["15", " +15", "15.0", "15,00", "１５", "1.5E+01"])
def test_whole_numbers(typed):
    assert FIELDS_BY_NAME["resolute"].parse(typed) == 15


@pytest.mark.parametrize("typed", ["15.5", "1,500", "26", "0", "fifteen"])
def test_what_is_not_a_score(typed):
    with pytest.raises(Refusal, match="from 1 to 25"):
        FIELDS_BY_NAME["resolute"].parse(typed)


@settings(max_examples=400)
@given(st.text() | NEAR_MISSES)
def test_only_a_refusal_comes_out_of_a_parser(text):
    parsers = [parse_formula, parse_faces, parse_duration, parse_name, lambda typed: find_all(FIELDS, typed, "field")]
    for parse in (*parsers, *(field.parse for field in FIELDS)):
        try:
            parse(text)
        except Refusal as refusal:
            text_shown = str(refusal)
            assert 0 < len(text_shown) < 600


@given(st.text(max_size=60))
def test_a_kept_name_is_one_visible_line_that_finds_itself(text):
    with suppress(Refusal):
        name = parse_name(text)
        assert name.splitlines() == [name]
        assert normalize(name) == normalize(text) != ""


@pytest.mark.parametrize("text", ["*a*", "# a", "- a", "> a", "1. a", "<#1>", "https://a.b", ":skull:", "`a`", "\\"])
def test_markup_is_escaped(text):
    assert escape(text) != text
    assert escape(text).replace("\\\\", "\0").replace("\\", "").replace("\0", "\\") == text


def test_nothing_short_of_certain_or_full_looks_it():
    chances = [Fraction(9, 20), Fraction(9956, 10**4), Fraction(99999, 10**5), Fraction(1), Fraction(1, 10**6)]
    assert list(map(percent, chances)) == ["45%", "99.6%", "over 99.9%", "100%", "under 0.1%"]
    assert (bar(1, 99).count("▰"), bar(98, 99).count("▱")) == (1, 1)
