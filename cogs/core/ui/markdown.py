"""Escaping users' text, and writing numbers, bars and command mentions."""

import re
from collections.abc import Mapping
from fractions import Fraction

from cogs.core.ui.i18n import _, format_number
from rules.model.secrets import HiddenText

PASS, FAIL, WAITING = "✓", "✗", "…"

# Whatever could format, link, mention or name a command; and list or heading marks at the start.
_SPECIAL = re.compile(r"[\\*_~`|\[\]<>@/]|:(?=\S)|^[-#+]|(?<=\d)\.(?= )")
_COMMAND = re.compile(r"/(?<![\w\\</`]/)([a-z]+(?: [a-z]+){0,2})")


def escape(text: object) -> str:
    """Make text that a user typed safe to put in a message. A hidden source's text is left out."""
    if isinstance(text, HiddenText):
        return _("something unseen")
    return _SPECIAL.sub(lambda special: f"\\{special[0]}", str(text))


def bold(text: object) -> str:
    return f"**{escape(text)}**"


def plain_text(text: str) -> str:
    """Remove our own emphasis and escapes, for a place that shows no Markdown, such as a menu or a file."""
    return re.sub(r"\\(.)|[*`]", r"\1", text)


def link_commands(text: str, commands: Mapping[str, int]) -> str:
    """Turn our own `/campaign create` into a command mention. `escape` has escaped anyone else's slashes."""

    def mention(match: re.Match[str]) -> str:
        words = match[1].split()
        for length in range(len(words), 0, -1):
            if (name := " ".join(words[:length])) in commands:
                return f"</{name}:{commands[name]}>{match[1][len(name) :]}"
        return match[0]

    return _COMMAND.sub(mention, text)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def number(value: int) -> str:
    return str(value).replace("-", "−")


def bar(value: int, size: int) -> str:
    """`▰▰▰▰▱▱▱▱▱▱ 4/10`. The bar is empty or full only when the pool is."""
    if value <= 0:
        filled = 0
    elif value >= size:
        filled = 10
    else:
        filled = min(9, max(1, round(10 * value / size)))
    return f"{'▰' * filled}{'▱' * (10 - filled)}\N{NO-BREAK SPACE}{value}/{size}"


def percent(chance: Fraction) -> str:
    """Write a chance to a tenth of a point. Only what is impossible is 0%, and only what is certain is 100%."""
    tenths = round(chance * 1000)  # halves go to the even digit, so a chance and its opposite add up to 100
    if tenths == 0 and chance > 0:
        return _("under 0.1%")
    if tenths == 1000 and chance < 1:
        return _("over 99.9%")
    return f"{format_number(tenths / 10)}%"
