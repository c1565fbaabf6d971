"""Reading a moment in the past as people type it. Discord does not tell a user's time zone, so days are in UTC."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from rules.parsing.durations import MINUTE, parse_duration
from rules.parsing.names import clean_value, normalize
from rules.refusal import Refusal

# English, Swedish and Portuguese, without accents.
_START = ("start", "the start", "beginning", "the beginning", "all", "ever", "borjan", "inicio", "o inicio")
_DAYS_BACK = {"today": 0, "idag": 0, "i dag": 0, "hoje": 0, "yesterday": 1, "igar": 1, "i gar": 1, "ontem": 1}
_DAYS_BACK |= {"night": 1, "week": 7}
_AGO = re.compile("^(?:for|ha) | (?:ago|sedan|atras)$")


def parse_since(text: str, now: datetime) -> datetime:
    """Return the latest moment up to `now` that a text can mean."""
    typed = normalize(clean_value(text)).removeprefix("since ")
    named = typed.removeprefix("last ")
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    if typed in _START:
        return datetime.fromtimestamp(0, UTC)
    if named in _DAYS_BACK:
        return midnight - timedelta(days=_DAYS_BACK[named])
    with suppress(Refusal):
        return now - timedelta(minutes=parse_duration(_AGO.sub("", named)) / MINUTE)
    year_first = bool(re.match("[0-9]{4}", named))
    try:
        readings = {_parse(named, now, midnight, day_first) for day_first in (False, not year_first)}
    except (ValueError, OverflowError):
        raise Refusal(
            "I cannot read “{text}” as a date. Try `3 March`, `2026-03-03`, `friday`, `5 hours ago` or `start`.",
            text=text,
        ) from None
    past = {moment for moment in readings if moment <= now}
    if not past:
        raise Refusal("“{text}” is in the future. Dates and times are read in UTC.", text=text)
    if len(past) > 1:
        raise Refusal("In “{text}”, either number could be the month. Name it, as in `3 March`.", text=text)
    return past.pop()


def _parse(text: str, now: datetime, midnight: datetime, day_first: bool) -> datetime:
    """Take what the text leaves out from today or, if that is still to come, from a day, week, month or year ago."""
    from dateutil import parser  # 3 MB that few requests need

    for back in (0, 1, 7, 31, 366):
        moment: datetime = parser.parse(text, default=midnight - timedelta(days=back), dayfirst=day_first)
        if moment <= now:
            break
    return moment
