import pytest

from rules.parsing.durations import parse_deadline, seconds_of


@pytest.mark.parametrize(
    ("text", "stored", "seconds"),
    [
        ("OFF", "off", 0),
        ("1m", "1m", 60),
        ("1h 30m", "90m", 5400),
        ("36 hours", "36h", 129_600),
        ("a week", "7d", 604_800),
    ],
)
def test_a_length_is_stored_in_its_largest_whole_unit(text, stored, seconds):
    assert (parse_deadline(text), seconds_of(stored)) == (stored, seconds)


def test_a_stored_length_never_passes_the_limit():
    assert seconds_of("99999d") == seconds_of(parse_deadline("30 days"))
