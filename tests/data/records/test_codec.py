import pytest
from msgspec.json import Decoder

from data.records.codec import checked_json
from rules.limits import Name
from rules.refusal import Refusal


def test_a_value_that_would_not_read_back_is_refused():
    names = Decoder(tuple[Name, ...])
    assert checked_json(("Åsa",), names) == '["Åsa"]'.encode()
    with pytest.raises(Refusal):
        checked_json(("Åsa", "x" * 51), names)
