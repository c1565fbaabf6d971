"""Lists of things with values, as one line of text."""

from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct

from rules.parsing.entries import read_entries, write_entries
from rules.parsing.names import clean_text
from rules.refusal import Refusal


class Care(Struct):
    notes: str = ""


class Scar(Struct):
    name: str
    depth: int = 1
    kind: Literal["cut", "burn"] = "cut"
    open: bool = False
    causes: tuple[str, ...] = ()
    care: Care = None


def scar(name, *values, notes="", **named):
    return Scar(name, *values, care=Care(notes), **named)


def test_entries_as_people_type_them():
    typed = 'Left hand 2 (Burn, open), "Room 101"; Knee (causes a fall, causes ice, notes "stiff; sore") ;'
    assert read_entries(Scar, typed) == (
        scar("Left hand", 2, "burn", True),
        scar("Room 101"),
        scar("Knee", causes=("a fall", "ice"), notes="stiff; sore"),
    )


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("2", "how many"), ("Knee (deep)", "do not know"), ("Knee (burn", "bracket"), ("Knee (kind x)", "must be")],
)
def test_what_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_entries(Scar, typed)


texts = st.text('no ;,()"-0é', max_size=6).map(clean_text)


@given(st.lists(st.builds(scar, texts, st.integers(0, 9), open=st.booleans(), causes=st.tuples(texts), notes=texts)))
def test_whatever_is_written_is_read_back(scars):
    assert read_entries(Scar, write_entries(scars)) == tuple(scars)
