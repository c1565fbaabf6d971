"""Typed values for a struct's fields."""

from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from bot.games import GAMES
from rules.games.symbaroum.sheet import ThreatOptions
from rules.parsing.fields import fields_of, shown
from rules.refusal import Refusal
from tests.support.refusals import saying

Score = Annotated[int, Meta(ge=1, le=25)]


class Sample(Struct):
    score: Score
    leader: bool
    mood: Literal["calm", "cold-rage", "DC"]
    note: Annotated[str, Meta(max_length=5)]
    floors: tuple[Score, ...]
    table: dict[str, int]


SAMPLE = {field.name: field for field in fields_of(Sample)}
FIELDS = [f for cog in GAMES for kind in (cog.game.ruleset.settings, cog.game.ruleset.stats) for f in fields_of(kind)]


@pytest.mark.parametrize("field", [f for f in FIELDS if not f.required and f.default is not None], ids=lambda f: f.name)
def test_a_shown_default_reads_back(field):
    assert (
        field.parse(
            f" {shown(field.default).upper() if field.name not in ('language', 'deadline') else field.default} "
        )
        == field.default
    )


@pytest.mark.parametrize(
    ("field", "texts", "value"),
    [
        ("score", ["15", " +15", "15.0", "15,00", "１５", "＋１５．０", "1.5E+01"], 15),
        ("leader", ["on", "YES", "Ｙｅｓ", "１", "1.0", "1,00"], True),
        ("leader", ["off", "False", "ＮＯ", "0.0"], False),
        ("mood", ["Cold Rage", "co", "ｃｏｌｄ－ｒａｇｅ"], "cold-rage"),
        ("mood", ["dc"], "DC"),
        ("note", [" Ａ−b！ "], "Ａ−b！"),
        ("floors", ["1 2", "1/2", "１，２", "１、２"], (1, 2)),
    ],
)
def test_values_as_people_type_them(field, texts, value):
    assert {text: SAMPLE[field].parse(text) for text in texts} == dict.fromkeys(texts, value)


@pytest.mark.parametrize(
    ("field", "text", "problem"),
    [
        *(
            ("score", text, saying("{field} must be a whole number from {low} to {high}, not “{text}”."))
            for text in ["15.5", "1,500", "26", "0", "fifteen", "1²"]
        ),
        ("leader", "2", saying("must be on or")),
        ("mood", "c", saying("{field} must be {choices}, not “{text}”.")),
        ("mood", "", saying("{field} must be {choices}, not “{text}”.")),
        ("note", "abcdef", saying("characters at most, and that text")),
        ("floors", ",", saying("must be a list")),
        ("floors", "1 26", saying("{field} must be a whole number from {low} to {high}, not “{text}”.")),
        ("table", "1", saying("must be set by")),
    ],
)
def test_what_is_refused(field, text, problem):
    with pytest.raises(Refusal) as caught:
        SAMPLE[field].parse(text)
    assert caught.value.message == problem


@pytest.mark.parametrize("typed", ["2", "2.0", "2,00", "+2", "2e0", "２"])
def test_a_choice_among_numbers_is_read_as_a_spreadsheet_writes_it(typed):
    (level,) = (field for field in fields_of(ThreatOptions) if field.name == "level")
    assert level.parse(typed) == 2
