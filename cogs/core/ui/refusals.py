"""Putting a refusal into words."""

from collections.abc import Callable, Mapping

from cogs.core.ui.i18n import _, and_list, or_list
from cogs.core.ui.markdown import escape
from rules.refusal import AnyOf, Problem, Refusal

ErrorTexts = Mapping[Problem, str | Callable[..., str]]
"""For each problem, a message marked with `N_`, or a function of its values where a plural or a term needs one."""


def explain(refusal: Refusal, texts: ErrorTexts) -> str:
    """Return the sentence for a refusal, with its values escaped."""

    def show(value: object) -> object:
        if isinstance(value, Refusal):
            return explain(value, texts)
        if isinstance(value, list | tuple):
            return (or_list if isinstance(value, AnyOf) else and_list)(str(show(item)) for item in value)
        return value if isinstance(value, int) else escape(value)

    text = texts[refusal.problem] if isinstance(refusal.problem, Problem) else refusal.problem
    values = {name: show(value) for name, value in refusal.values.items()}
    return text(**values) if callable(text) else _(text, **values)
