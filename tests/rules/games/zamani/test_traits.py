"""Which sources a trait counts against."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.games.zamani import traits
from rules.games.zamani.sheet import Fear, Settings, Sheet, Stats, Trait


def holding(*held):
    return Sheet(Stats(5, 8), traits=held)


@pytest.mark.parametrize(
    ("text", "likeness"),
    [
        ("Spider", "spiders"),
        ("Giant spiders", "spiders"),
        ("SPIDERS", "spider"),
        ("Spider-queen's brood", "spiders"),
        ("Dire wolf", "wolves"),
        ("Witch", "witches"),
        ("Harpies", "harpy"),
        ("Zombie", "zombies"),
        ("A mouse", "mice"),
        ("Water, dark and deep", "deep water"),
        ("🕷", "🕷"),
        ("Anything", ""),
    ],
)
def test_a_likeness_fits_whole_words_in_either_number(text, likeness):
    assert traits.is_like(text, likeness)


@pytest.mark.parametrize(
    ("text", "likeness"),
    [("Pirate", "rats"), ("Rates", "rats"), ("Battle", "bats"), ("Shallow water", "deep water"), ("Ghoul", "🕷")],
)
def test_a_likeness_does_not_fit_part_of_a_word_or_of_itself(text, likeness):
    assert not traits.is_like(text, likeness)


@given(st.text(max_size=50))
def test_any_text_is_like_itself(text):
    assert traits.is_like(text, text)


def test_a_trait_counts_against_a_source_by_its_name_too():
    phobia = Trait("phobia", "spiders")
    assert traits.against(holding(phobia), Settings(), "Giant spider", Fear("creature", 5, "vermin")) == [phobia]


@pytest.mark.parametrize("later", ["hardened", "phobia"])
def test_of_two_reactions_that_fit_only_the_first_counts(later):
    first = Trait("hardened", "giant spiders")
    sheet = holding(first, Trait(later, "spiders"))
    assert traits.against(sheet, Settings(), "Giant spider", Fear("creature", 5, "Giant spider")) == [first]


@pytest.mark.parametrize("earned", ["hardened", "phobia"])
def test_a_phobia_that_fits_keeps_a_source_from_giving_a_trait(earned):
    sheet = holding(Trait("phobia", "spiders"))
    assert traits.earn(sheet, Settings(), Trait(earned, "Giant spider", source="Giant spider")).sheet == sheet


@pytest.mark.parametrize(
    ("language", "text", "likeness"),
    [
        ("sv-SE", "Stor spindel", "spindlar"),
        ("sv-SE", "Häxa", "häxor"),
        ("sv-SE", "Drake", "drakar"),
        ("sv-SE", "Vampyr", "vampyrer"),
        ("sv-SE", "Spöke", "spöken"),
        ("pt-BR", "Dragão vermelho", "dragões"),
        ("pt-BR", "Animal", "animais"),
        ("pt-BR", "Lobisomem", "lobisomens"),
    ],
)
def test_plurals_are_read_in_the_campaigns_language(language, text, likeness):
    assert traits.is_like(text, likeness, language)
    assert not traits.is_like(text, likeness, "en")
