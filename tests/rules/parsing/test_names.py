"""Keeping names, and finding things by them."""

from contextlib import suppress
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.parsing.names import find, find_all, normalize, parse_name
from rules.refusal import Refusal
from tests.support.refusals import saying

PARTY = [SimpleNamespace(name=name) for name in ("Karla", "Kasimir", "Åke", "光、影")]


@pytest.mark.parametrize(
    "text", ["", " ", *"\u3164\u2800\u00ad\u115f\uffa0\u200d\ufe0f\u034f\u180e\U000e0041", "\u3164 \u2800\u0301"]
)
def test_an_invisible_name_is_refused(text):
    with pytest.raises(Refusal) as caught:
        parse_name(text)
    assert caught.value.message == saying("A name needs at")


@pytest.mark.parametrize("name", ["한", "⠁", "?", "Ｋａｒｌａ", "👩\u200d🚀", "\U0001fae9"])
def test_a_visible_name_is_kept_as_typed(name):
    assert parse_name(name) == name


@given(st.text(max_size=60))
def test_a_kept_name_is_one_visible_line_that_finds_itself(text):
    with suppress(Refusal):
        name = parse_name(text)
        assert name.splitlines() == [name]
        assert normalize(name) == normalize(text) != ""


@pytest.mark.parametrize("typed", ["karla", "KAR", "ＫＡＲＬＡ", "kárla"])
def test_case_width_and_accents_do_not_matter(typed):
    assert find(PARTY, typed, "character").name == "Karla"


@pytest.mark.parametrize(
    ("typed", "names"),
    [("kar，ake", ["Karla", "Åke"]), ("kar、ake, karla", ["Karla", "Åke"]), ("光、影, ake", ["光、影", "Åke"])],
)
def test_any_comma_separates_names_unless_it_is_part_of_one(typed, names):
    assert [found.name for found in find_all(PARTY, typed, "character")] == names


@pytest.mark.parametrize("typed", ["Karla and Åke", "kar, and ake", "kar & ake", "kar OCH ake"])
def test_a_conjunction_separates_names(typed):
    assert [found.name for found in find_all(PARTY, typed, "character", "och")] == ["Karla", "Åke"]


@pytest.mark.parametrize(
    ("typed", "name"), [("salt and pepper", "Salt and Pepper"), ("salt and p", "Salt and Pepper"), ("and", "Anders")]
)
def test_a_conjunction_inside_a_name_separates_nothing(typed, name):
    things = [SimpleNamespace(name=name) for name in ("Salt and Pepper", "Pepper", "Anders")]
    assert [found.name for found in find_all(things, typed, "character")] == [name]


@pytest.mark.parametrize(
    ("things", "typed", "problem", "suggestions"),
    [
        (PARTY, "ka", saying("could be"), ("Karla", "Kasimir")),
        (PARTY, "Carla", saying("Did you mean {suggestions}?"), ("Karla",)),
        (PARTY[:2], "zzz", saying("Try {suggestions}."), ("Karla", "Kasimir")),
        ([], "zzz", saying("There are none to"), ()),
    ],
)
def test_a_name_that_is_not_found_comes_with_suggestions(things, typed, problem, suggestions):
    with pytest.raises(Refusal) as caught:
        find(things, typed, "character")
    assert (caught.value.message, caught.value.values["suggestions"]) == (problem, suggestions)
