"""Reading a moment in the past as people type it. Discord does not tell a user's time zone, so days are in UTC."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache

from cogs.core.ui.i18n import ENGLISH, languages
from rules.parsing.durations import MINUTE, parse_duration
from rules.parsing.names import clean_value, normalize
from rules.refusal import Refusal

# English, Swedish and Portuguese, without accents.
_START = ("start", "the start", "beginning", "the beginning", "all", "ever", "borjan", "inicio", "o inicio")
_DAYS_BACK = {"today": 0, "idag": 0, "i dag": 0, "hoje": 0, "yesterday": 1, "igar": 1, "i gar": 1, "ontem": 1}
_DAYS_BACK |= {"night": 1, "week": 7}
_FILLER = re.compile(r"\b(?:de|den|i|kl|forra|as|na|no|ultim[ao]|passad[ao])\b\.? ?|[ -]feira\b|(?<=[0-9]):[ae]\b")
_AGO = re.compile("^(?:for|ha) | (?:ago|sedan|atras)$")


def parse_since(text: str, now: datetime) -> datetime:
    """Return the latest moment up to `now` that a text can mean."""
    typed = re.sub("^(?:since|sedan|sen|desde) ", "", normalize(clean_value(text)))
    named = typed.removeprefix("last ")
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    if typed in _START:
        return datetime.fromtimestamp(0, UTC)
    if named in _DAYS_BACK:
        return midnight - timedelta(days=_DAYS_BACK[named])
    with suppress(Refusal):
        return now - timedelta(minutes=parse_duration(_AGO.sub("", named)) / MINUTE)
    named = re.sub("[a-z]+", lambda word: _english_names().get(word[0], word[0]), _FILLER.sub("", named))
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


@cache
def _english_names() -> dict[str, str]:
    """Return the English for each month and weekday of the bot's languages, whole and shortened."""
    names = {}
    for language in reversed(languages().values()):  # English last, so that its own short names stand
        for width in ("abbreviated", "wide"):
            for number, month in language.locale.months["format"][width].items():
                names[_word(month)] = ENGLISH.locale.months["format"]["wide"][number]
            for number, day in language.locale.days["format"][width].items():
                for ending in ("", "s", "en"):  # "i fredags", "förra fredagen"
                    names[_word(day) + ending] = ENGLISH.locale.days["format"]["wide"][number]
    return names


def _word(name: str) -> str:
    return _FILLER.sub("", normalize(name)).rstrip(".")


def _parse(text: str, now: datetime, midnight: datetime, day_first: bool) -> datetime:
    """Take what the text leaves out from today or, if that is still to come, from a day, week, month or year ago."""
    from dateutil import parser  # 3 MB that few requests need

    for back in (0, 1, 7, 31, 366):
        moment: datetime = parser.parse(text, default=midnight - timedelta(days=back), dayfirst=day_first)
        if moment <= now:
            break
    return moment
