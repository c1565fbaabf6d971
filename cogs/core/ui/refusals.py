"""Putting a refusal into words."""

from cogs.core.ui.i18n import _, and_list, or_list, translate
from cogs.core.ui.markdown import escape
from rules.refusal import AnyOf, Refusal, Term


def explain(refusal: Refusal) -> str:
    """Return a refusal's text in the current language, with its values escaped."""
    values = {name: _show(value) for name, value in refusal.values.items()}
    return " ".join(_(sentence, **values) for sentence in refusal.sentences)


def _show(value: object) -> object:
    match value:
        case Refusal():
            return explain(value)
        case Term():
            return escape(translate(value))
        case AnyOf():
            return or_list(str(_show(item)) for item in value)
        case list() | tuple():
            return and_list(str(_show(item)) for item in value)
        case int():
            return value
    return escape(value)
