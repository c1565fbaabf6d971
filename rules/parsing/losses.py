"""Reading a loss as books print it, such as `1/1D6.` or `0/1D4 SAN to see a ghoul`."""

import re
from functools import lru_cache

from rules.parsing.names import clean_value, truncate
from rules.refusal import Refusal

_SANITY = r"(?:san|sanity|sanidade)(?: points?)?(?: loss)?"
# The occasion says what the loss is for. It cannot hold another number or sentence, or a rate such as "per minute".
_OCCASION = r" (?:to|for|on|upon) (?:see|witness|behold|view|encounter|hear)(?:(?!\b(?:per|each|every)\b)[^0-9.\[])*"
_PRINTED = re.compile(rf"(?:{_SANITY}:? )?(?P<loss>.*?)(?: ?{_SANITY})?(?:{_OCCASION})?\.?", re.IGNORECASE)
_WORD = re.compile(r"\b(?!(?:max|min) ?\()[^\W\d_]{3,}", re.IGNORECASE)


@lru_cache(maxsize=512)
def bare_loss(text: str) -> str:
    """Return only the numbers and dice of a loss. Refuse words around them that may change what they mean."""
    typed = clean_value(text)
    printed = _PRINTED.fullmatch(typed)
    assert printed  # `loss` matches anything
    if _WORD.search(printed["loss"]):
        raise Refusal(
            "“{text}” has words that I cannot apply. Give one loss, in numbers and dice alone, such as `1/1d6`. The "
            "rest can go in a threat's notes.",
            text=truncate(typed, 80),
        )
    return printed["loss"]
