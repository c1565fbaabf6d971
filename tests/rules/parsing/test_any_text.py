"""Whatever is typed, a parser gives a value or a refusal that can be put into words."""

from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.core.ui.refusals import explain
from rules.dice.base import parse_faces
from rules.dice.formula import parse_amount
from rules.dice.request import parse_request
from rules.parsing.durations import parse_duration
from rules.parsing.names import find_all, parse_name
from rules.refusal import Refusal
from tests.rules.parsing.test_fields import FIELDS, SAMPLE

NEAR_MISSES = st.lists(
    st.sampled_from([*"0123456789dD+-−%.,; hmr{}²٣\n", "00", "9" * 12, "9" * 5000, "and", "an ", "years", "half a "]),
    max_size=8,
).map("".join)


@settings(max_examples=400)
@given(st.text() | NEAR_MISSES)
def test_only_a_refusal_comes_out_of_a_parser(text):
    parsers = [parse_amount, parse_request, parse_faces, parse_duration, parse_name]
    for parse in (*parsers, lambda typed: find_all(FIELDS, typed, "field"), *(f.parse for f in SAMPLE.values())):
        try:
            parse(text)
        except Refusal as refusal:
            sentence = explain(refusal)
            assert 0 < len(sentence) < 600
