"""Reading a system's file. A worker process does that, so this imports nothing of discord.py."""

from data.formats.uploads import decode_text
from rules.games.system.definition import FILE_BYTES
from rules.games.system.mistakes import refuse_mistakes
from rules.games.system.reading import TOO_LARGE
from rules.games.system.ruleset import System, system_of
from rules.refusal import Refusal


def read_system(body: bytes) -> System:
    """Read and check a file from outside."""
    require_small(len(body))
    system = system_of(decode_text(body).content.replace("\r\n", "\n"))
    system.validate()
    refuse_mistakes(system.definition)
    return system


def require_small(size: int) -> None:
    if size > 2 * FILE_BYTES:  # UTF-16 takes twice the bytes. The text itself is measured once it is decoded.
        raise Refusal(TOO_LARGE, kilobytes=FILE_BYTES // 1000)
