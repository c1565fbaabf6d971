"""Translation: gettext for sentences, and Babel for lists, durations and numbers.

Each task has a current language, so text must be translated when it is drawn and not when its module is imported.
"""

import gettext
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

from babel import Locale
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal
from babel.units import format_unit
from msgspec import Struct

from rules.model.campaign import Campaign
from rules.parsing.durations import DAY, HOUR, MINUTE, YEAR
from rules.refusal import N_ as N_
from rules.refusal import Verbatim


class Language(Struct, frozen=True):
    code: str
    locale: Locale
    translations: gettext.NullTranslations


ENGLISH = Language("en", Locale("en", "GB"), gettext.NullTranslations())
_current = ContextVar("language", default=ENGLISH)
_format_decimal = lru_cache(4096)(lambda number, locale: format_decimal(number, locale=locale))


@cache
def languages() -> dict[str, Language]:
    """Return English, and the language of each catalogue, by Discord's code for it."""
    found = {ENGLISH.code: ENGLISH}
    for path in sorted(files("cogs.locales").iterdir(), key=lambda path: path.name):
        if path.name.endswith(".po"):
            code, compiled = path.name.removesuffix(".po"), BytesIO()
            with path.open("rb") as file:
                write_mo(compiled, read_po(file))
            compiled.seek(0)
            found[code] = Language(code, Locale.parse(code, sep="-"), gettext.GNUTranslations(compiled))
    return found


def find_language(code: str) -> Language | None:
    """Return the language for one of Discord's locales, if there is one."""
    return languages().get(code) or languages().get(code.partition("-")[0])


def current_language() -> Language:
    return _current.get()


def set_language(language: Language) -> None:
    """Use a language for the rest of this task."""
    _current.set(language)


def in_language_of(campaign: Campaign) -> AbstractContextManager[None]:
    """Use the campaign's language. Public text is the same for all readers, whoever caused it to be drawn."""
    return use_language(find_language(campaign.settings.language) or ENGLISH)


@contextmanager
def use_language(language: Language) -> Iterator[None]:
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def _(message: str, /, **values: object) -> str:
    """Translate a message and fill in its named placeholders. Text that a user typed must be escaped first."""
    return translate(message).format_map(values)


def translate(text: str) -> str:
    """Translate text that has no placeholders and may hold braces, such as a description of a command."""
    return _current.get().translations.gettext(text) if text and not isinstance(text, Verbatim) else str(text)


def format_number(number: float) -> str:
    return _format_decimal(number, _current.get().locale)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate a message whose form depends on a number, which fills its `{count}` placeholder."""
    return _current.get().translations.ngettext(singular, plural, count).format(count=count, **values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Translate a message that other languages may word differently from place to place."""
    return _current.get().translations.pgettext(context, message).format_map(values)


def and_list(items: Iterable[str]) -> str:
    return format_list(list(items), locale=_current.get().locale)


def or_list(items: Iterable[str]) -> str:
    return format_list(list(items), "or", locale=_current.get().locale)


def format_duration(rounds: int) -> str:
    """Write game time exactly, such as `1 hour 30 minutes`."""
    parts = []
    for unit, size in (("year", YEAR), ("day", DAY), ("hour", HOUR), ("minute", MINUTE)):
        count, rounds = divmod(rounds, size)
        if count:
            parts.append(format_unit(count, f"duration-{unit}", locale=_current.get().locale))
    if rounds or not parts:
        parts.append(ngettext("{count} round", "{count} rounds", rounds))
    return " ".join(parts)
