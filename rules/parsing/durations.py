"""Parsing durations: game time, which is counted in rounds of six seconds, and the length of a deadline."""

import re
from contextlib import suppress
from fractions import Fraction

from rules import limits
from rules.parsing.fields import NO
from rules.parsing.names import clean_value, normalize, truncate
from rules.refusal import Refusal

MINUTE = 10
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YEAR = 365 * DAY
NIGHT = 8 * HOUR

# English, Swedish and Portuguese, without accents.
_UNITS = {
    spelling: Fraction(seconds, 6)
    for spellings, seconds in {
        "s sec secs second seconds sek sekund sekunder seg segundo segundos": 1,
        "r rd rds round rounds turn turns runda rundor tur turer rodada rodadas turno turnos": 6,
        "m min mins minute minutes minut minuter minuto minutos": 60,
        "h hr hrs hour hours t tim timme timmar hora horas": 6 * HOUR,
        "d day days dag dagar dygn dia dias": 6 * DAY,
        "w wk wks week weeks v vecka veckor semana semanas": 6 * 7 * DAY,
        "mo month months manad manader mes meses": 6 * 30 * DAY,
        "y yr yrs year years ar ano anos": 6 * YEAR,
    }.items()
    for spelling in spellings.split()
}
# A comma before three digits could be a decimal mark or a thousands mark, so it matches nothing.
_NUMBER = r"[0-9]{1,12}(?:[.,][0-9]{1,2})?|(?:half an?|en halv|ett halvt|meia|meio|an?|en|ett|uma?) "
_PART = re.compile(rf"({_NUMBER}) ?([a-z]+)\.?(?:,? (?:and|och|e) |, ?| )?")


def parse_duration(text: str) -> int:
    """Return the number of rounds in text such as `10 rounds`, `59m`, `1h 30m` or `3 days`."""
    typed = normalize(clean_value(text))
    parts = _PART.findall(typed)
    if not parts or _PART.sub("", typed) or any(unit not in _UNITS for _, unit in parts):
        raise Refusal(
            "“{text}” is not an amount of time. Give each number a unit: `10 rounds`, `59m`, `1h 30m`, `3 days`.",
            text=truncate(clean_value(text), 50),
        )
    rounds = sum((_parse_number(number) * _UNITS[unit] for number, unit in parts), Fraction())
    if rounds > limits.YEARS * YEAR:
        raise Refusal("Time can move {years} years at most in one jump.", years=limits.YEARS)
    if rounds < 1 or rounds.denominator != 1:
        raise Refusal("Time moves in whole rounds of 6 seconds, so give at least one round.")
    return int(rounds)


def _parse_number(word: str) -> Fraction:
    if word[0].isdigit():
        return Fraction(word.replace(",", "."))
    return Fraction(1, 2) if re.search("half|halv|mei", word) else Fraction(1)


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
