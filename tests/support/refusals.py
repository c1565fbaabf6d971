"""Telling one refusal from another."""


class saying(str):  # noqa: N801 - it reads as part of an assertion
    """Equal to any refusal's message that has these words in it."""

    __hash__ = str.__hash__

    def __eq__(self, message):
        return isinstance(message, str) and str(self) in message

    def __ne__(self, message):
        return not self == message
