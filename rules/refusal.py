"""The exception for a request that cannot be carried out."""


def N_(message: str) -> str:  # noqa: N802 - gettext's own name
    """Mark a text for the catalogue, without translating it yet."""
    return message


class AnyOf(tuple[object, ...]):
    """Values that a refusal offers as alternatives: "a, b or c". Any other sequence reads "a, b and c"."""


class Term(str):
    """A value that is one of the bot's own texts, such as the name of an emotion, and so is translated."""


class Verbatim(str):
    """A text that a GM wrote. It is never translated, even if the catalogue has the same words."""


class Refusal(Exception):
    """A request was refused, and nothing was changed. The dispatcher tells the user why, in their language.

    Write the sentence where it is raised, with a named placeholder for each value. It is found for the catalogue
    there; mark it with `N_` if it stands anywhere else. Values are shown as plain text, and one that is a Refusal is
    shown as its own sentence.
    """

    def __init__(self, *sentences: str, **values: object) -> None:
        super().__init__(*sentences)
        self.sentences = sentences
        self.values = values

    @property
    def message(self) -> str:
        """The English text, with its placeholders not filled in."""
        return " ".join(self.sentences)

    def __str__(self) -> str:
        return f"{self.message} {self.values}"


class InvalidValue(Refusal, ValueError):
    """A refusal from a struct's `__post_init__`. While decoding, msgspec makes it the cause of a ValidationError."""
