"""Set up logging that never writes the token or what people typed.

An exception's message can quote anything, so a traceback shows only its frames, its type and its error code.
"""

import logging
import os
import re
import sys
import traceback
from collections.abc import Iterator, Mapping
from numbers import Number

import discord

log = logging.getLogger(__name__)

_OURS = ("bot", "cogs", "data")
_CODES = ("sqlite_errorname", "status", "code")


class RedactingFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__()
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = f"{self.formatTime(record)} {record.levelname:<8} {record.name}: {_message(record)}"
        if record.exc_info and record.exc_info[1]:
            text = "\n".join([text, *_traceback_lines(record.exc_info[1], set())])
        return text.replace(self._token, "<token>") if self._token else text


def start_logging(level: int, token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    logging.basicConfig(level=level, handlers=[handler])
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # or else a line that cannot be written is printed with its arguments
    sys.excepthook = lambda _, error, __: log.critical("The bot failed", exc_info=error)
    # These warn of voice support and of prefix commands, and Dismay has neither.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.getLogger("discord.ext.commands.bot").setLevel(logging.ERROR)


def _message(record: logging.LogRecord) -> str:
    source, template = record.name.partition(".")[0], str(record.msg)
    if source == "py":  # a warning: keep its place and its category
        return record.getMessage().partition("Warning: ")[0] + "Warning"
    if source not in (*_OURS, "discord"):
        # Other libraries put values into the text itself, as asyncio does with a failed task's exception.
        return re.split(r"""[\n<('"]""", template, maxsplit=1)[0]
    if not record.args or isinstance(record.args, Mapping):
        return template
    return template % tuple(_redact(value, ours=source in _OURS) for value in record.args)


def _redact(value: object, *, ours: bool) -> object:
    """Hide a log argument that may hold users' text. Above DEBUG, discord.py's strings are only routes and names."""
    if isinstance(value, BaseException):
        return _summary(value)
    return value if ours or isinstance(value, Number | str | None) else f"<{type(value).__name__}>"


def _summary(error: BaseException) -> str:
    codes = (str(vars(error).get(name)) for name in _CODES)
    details = [code for code in codes if re.fullmatch(r"-?\d+|SQLITE_\w+", code)]
    if isinstance(error, OSError) and isinstance(error.errno, int):
        details.append(os.strerror(error.errno))
    details += [_summary(wrapped) for wrapped in error.args if isinstance(wrapped, BaseException)]
    return f"{type(error).__name__} ({', '.join(details)})" if details else type(error).__name__


def _traceback_lines(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    grouped = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for earlier in (cause, *grouped):
        if earlier and id(earlier) not in seen:
            yield from _traceback_lines(earlier, seen)
            yield "That led to:"
    yield f"Traceback (most recent call last):\n{''.join(traceback.format_tb(error.__traceback__))}{_summary(error)}"
