"""Every word that the bot shows is in the catalogue."""

import re

from rules.refusal import AnyOf, Refusal
from tests.support.watchers.reading import NewMessages, answered_with, body_of, readable

TYPED_KEY = re.compile(r"^[a-z-]+(?= ‹)")
"""A suggestion such as `mind-save ‹…›` is typed the same in every language, and its hint explains it."""


class AllIsTranslated:
    """Watches play in the pseudo-locale. It collects the English words, so that one failure lists them all."""

    def __init__(self, world, channels, pseudo_locale, allowed=(), *, from_a_file=False):
        self.new_messages, self.pseudo_locale, self.allowed = NewMessages(world, channels), pseudo_locale, {*allowed}
        self.from_a_file, self.unmarked = from_a_file, {}
        self.typed = set()
        """What people have typed. A form that edits it shows it again as it was typed."""

    async def __call__(self, move):
        payloads = [answered_with(move), *(body_of(message) for _channel, message in self.new_messages())]
        allowed = self.allowed | set(_keys_in(move.answer and move.answer.refusal))
        if move.answer and move.answer.refused:  # it may name an option, or a form's field
            allowed |= set(_keys_in(list(move.options)))
        self.typed.update(map(str, move.options.values()))
        for text in readable(payloads):
            if move.answer and move.answer.result.modal and text in self.typed:
                continue
            for line in TYPED_KEY.sub("", text).splitlines():
                if words := [
                    w for w in self.pseudo_locale.unmarked_words(line, from_a_file=self.from_a_file) if w not in allowed
                ]:
                    self.unmarked.setdefault(" ".join(words), f"{line!r}, after {move.control or move.command}")

    def assert_none_unmarked(self):
        assert not self.unmarked, "\n".join(f"UNMARKED {words}: {where}" for words, where in self.unmarked.items())


def _keys_in(value):
    """Yield the words of the options, fields, columns or choices that a refusal names, which are typed in English."""
    if isinstance(value, AnyOf):
        yield from re.findall("[A-Za-z]+", " ".join(choice for choice in value if isinstance(choice, str)))
    elif isinstance(value, Refusal | list | tuple):
        for part in value.values.values() if isinstance(value, Refusal) else value:
            yield from _keys_in(part)
    elif isinstance(value, str) and re.fullmatch("[a-z-]+", value):
        yield from value.split("-")
