"""Escaping, and the small pieces of a card's text."""

from fractions import Fraction

import pytest

from cogs.core.ui.markdown import bar, escape, percent


@pytest.mark.parametrize("text", ["*a*", "# a", "- a", "> a", "1. a", "<#1>", "https://a.b", ":skull:", "`a`", "\\"])
def test_markup_is_escaped(text):
    assert escape(text) != text
    assert escape(text).replace("\\\\", "\0").replace("\\", "").replace("\0", "\\") == text


def test_nothing_short_of_certain_or_full_looks_it():
    chances = [Fraction(9, 20), Fraction(9956, 10**4), Fraction(99999, 10**5), Fraction(1), Fraction(1, 10**6)]
    assert list(map(percent, chances)) == ["45%", "99.6%", "over 99.9%", "100%", "under 0.1%"]
    assert (bar(1, 99).count("▰"), bar(98, 99).count("▱")) == (1, 1)
