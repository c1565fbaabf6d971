"""A made-up language in which every text of the catalogue has accented letters, so that any other stands out."""

import gettext
import re
from string import ascii_letters

from babel import Locale

from cogs.core.ui.i18n import Language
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
        self.language = Language(CODE, Locale(CODE), self)

    @classmethod
    def of(cls, bot, *more):
        """Make one of the bot's catalogue, and of these further entries."""
        catalogue = template(bot)
        for message in more:
            catalogue.add(message)
        return cls(catalogue, [command.qualified_name for command in bot.tree.walk_commands()])

    def gettext(self, message):
        return self.pgettext(None, message)

    def pgettext(self, context, message):
        return self._accented(message) if (context, message) in self.entries else message

    def ngettext(self, singular, plural, count):
        message = singular if count == 1 else plural
        return self._accented(message) if (None, (singular, plural)) in self.entries else message

    def unmarked_words(self, text):
        """Return the words of a text that went through no translation."""
        words = re.findall(r"[^\W\d_]{2,}", self.kept.sub(" ", self.in_a_title.sub("", text)))
        return [word for word in words if re.search("[A-Za-z]{2}", word)]

    def _accented(self, message):
        parts = re.split(rf"({self.kept.pattern[1:-1]}|{{[^{{}}]*}})", message, flags=re.DOTALL)
        return "".join(part if index % 2 else part.translate(ACCENTED) for index, part in enumerate(parts))
