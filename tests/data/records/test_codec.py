import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.json import Decoder

from data.records import codec
from rules.limits import Name
from rules.refusal import Refusal

LISTS = Decoder(tuple[tuple[Name, ...], ...])


@given(st.lists(st.lists(st.text('a,]["é', max_size=4), max_size=4).map(tuple), max_size=6).map(tuple))
def test_a_long_list_is_written_and_read_as_a_short_one_is(value):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(codec, "LONG_ITEMS", 2)
        patch.setattr(codec, "LONG_BYTES", 10)
        text = codec.to_json(value)
        assert text == msgspec.json.encode(value).decode()
        assert codec.from_json(text, LISTS) == value


def test_a_value_out_of_bounds_is_found_at_the_end_of_a_long_list():
    with pytest.raises(Refusal):
        codec.checked_json((("name",),) * codec.LONG_BYTES + (("x" * 51,),), LISTS)
