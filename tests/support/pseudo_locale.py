"""A made-up language in which every text of the catalogue has accented letters, so that any other stands out."""

import gettext
import re
import tomllib
from functools import cache
from string import ascii_letters

from babel import Locale

from cogs.core.ui.i18n import Language
from tests.support.systems import SHIPPED
from tests.tools.catalogues import template

CODE = "el"
"""Babel writes this language's lists and durations without Latin letters."""
ACCENTED = str.maketrans(ascii_letters, "áƀçďéƒğĥíĵķĺɱñóƥʠŕšťúṽŵẋýžÁƁÇĎÉƑĞĤÍĴĶĹṀÑÓƤɊŔŠŤÚṼŴẊÝŽ")
UNTRANSLATED = r"```.*?```|`[^`]*`|https?://[^\s)>]+|<[@#/t][^>]*>|<>|\b\d*d\d+\w*|\bI+\b(?<=II)"
"""What is the same in every language: code, links, mentions, dice and Roman numerals."""


class PseudoLocale(gettext.NullTranslations):
    """Translates exactly the entries of a catalogue. Like a translator, it leaves commands and placeholders alone."""

    def __init__(self, catalogue, commands):
        super().__init__()
        self.entries = {(message.context, message.id) for message in catalogue}
        names = {" ".join(name.split()[:count]) for name in commands for count in (1, 2, 3)}
        names |= {f"{{{key}}} {name.split()[1]}" for name in commands if " " in name for key in ("game", "key")}
        mentions = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        self.kept = re.compile(rf"(/(?:{mentions})\b|{UNTRANSLATED})", re.DOTALL)
        self.in_a_title = re.compile(rf"(?<=\d, )(?:{mentions})\b")
        """A title cannot mention a command, so an undo's names it without the slash."""
        # A system's file speaks its author's language. Its single words could hide the bot's own in another game.
        texts = sorted({*_strings([tomllib.loads(system.text) for system in SHIPPED.values()])}, key=len, reverse=True)
        self.not_ours = {
            False: self._kept_or([text for text in texts if text.count(" ") > 1]),
            True: self._kept_or([*texts, "die", "GM"]),
        }
        self._accented, self.unmarked_words = cache(self._accented), cache(self.unmarked_words)
        self.language = Language(CODE, Locale(CODE), self)

    @classmethod
    def of(cls, bot, *more):
        """Make one of the bot's catalogue, and of these further entries."""
        catalogue = template(bot)
        for message in more:
            catalogue.add(message)
        names = [command.qualified_name for command in bot.tree.walk_commands()]
        for system in SHIPPED.values():
            for command in bot.get_cog("Systems").commands_of(system).walk_game_commands():
                names.append(command.qualified_name)
        return cls(catalogue, names)

    def gettext(self, message):
        return self.pgettext(None, message)

    def pgettext(self, context, message):
        return self._accented(message) if (context, message) in self.entries else message

    def ngettext(self, singular, plural, count):
        message = singular if count == 1 else plural
        return self._accented(message) if (None, (singular, plural)) in self.entries else message

    def unmarked_words(self, text, *, from_a_file=False):
        """Return the words of a text that went through no translation."""
        text = self.in_a_title.sub("", text.replace("\\", "").replace("\xa0", " "))
        words = re.findall(r"[^\W\d_]{2,}", self.not_ours[from_a_file].sub(" ", text))
        return [word for word in words if re.search("[A-Za-z]{2}", word)]

    def _kept_or(self, texts):
        return re.compile(rf"{self.kept.pattern}|(?<!\w)(?:{'|'.join(map(re.escape, texts))})(?!\w)")

    def _accented(self, message):
        parts = re.split(rf"({self.kept.pattern[1:-1]}|{{[^{{}}]*}})", message, flags=re.DOTALL)
        return "".join(part if index % 2 else part.translate(ACCENTED) for index, part in enumerate(parts))


def _strings(document):
    if isinstance(document, str):
        yield from filter(None, document.splitlines())
    elif isinstance(document, dict | list):
        for part in (*document, *document.values()) if isinstance(document, dict) else document:
            yield from _strings(part)
