"""The length of a deadline: as people type it, and in the short form that the setting stores."""

from contextlib import suppress

from rules.parsing.durations import DAY, MINUTE, parse_duration
from rules.parsing.fields import NO
from rules.parsing.names import clean_value, truncate
from rules.refusal import Refusal

MOST_DAYS = 30
STORED_FORM = "^(off|[1-9][0-9]{0,4}[mhd])$"
_MINUTES = {"d": 24 * 60, "h": 60, "m": 1}


def parse_deadline(text: str) -> str:
    """Return the stored form of text such as `off`, `1h 30m` or `3 days`: here `off`, `90m` and `3d`."""
    if clean_value(text).lower() in (*NO, "none", "never", "aldrig", "nunca", "0"):
        return "off"
    with suppress(Refusal):
        rounds = parse_duration(text)
        minutes, rest = divmod(rounds, MINUTE)
        if not rest and rounds <= MOST_DAYS * DAY:
            return next(f"{minutes // size}{unit}" for unit, size in _MINUTES.items() if not minutes % size)
    raise Refusal(
        "“{text}” cannot be a deadline. Give whole minutes, from `1m` to {days} days, such as `12h` or `3 days`, or "
        "`off`.",
        text=truncate(clean_value(text), 50),
        days=MOST_DAYS,
    )


def seconds_of(stored: str) -> int:
    """Return the seconds in a stored length, which are 0 for `off`. An edited export cannot pass the limit."""
    return 0 if stored == "off" else 60 * min(int(stored[:-1]) * _MINUTES[stored[-1]], MOST_DAYS * _MINUTES["d"])
