"""Refusals about typed names, values and durations."""

from functools import partial

from cogs.core.ui.i18n import N_, _, ngettext
from cogs.core.ui.refusals import ErrorTexts
from rules.parsing.errors import DurationProblem, FieldProblem, NameProblem

# By the `what` that was given to `find`.
_NOT_FOUND = {
    "aura": N_("There is no aura called “{name}”."),
    "campaign": N_("There is no campaign called “{name}”."),
    "character": N_("There is no character called “{name}”."),
    "example of that type": N_("There is no example of that type called “{name}”."),
    "field": N_("There is no field called “{name}”."),
    "kind of effect": N_("There is no kind of effect called “{name}”."),
    "note": N_("There is no note called “{name}”."),
    "row": N_("That table has no row called “{name}”."),
    "setting": N_("There is no setting called “{name}”."),
    "source": N_("There is no source called “{name}”."),
    "source on their sheet": N_("There is no source on their sheet called “{name}”."),
    "threat": N_("There is no threat called “{name}”."),
    "topic": N_("There is no topic called “{name}”."),
    "Trauma": N_("There is no Trauma called “{name}”."),
}
_NOTHING_FOUND = N_("There is nothing called “{name}”.")


def _not_found(advice: str, what: str, name: str, suggestions: str, more: int) -> str:
    sentences = [_(_NOT_FOUND.get(what, _NOTHING_FOUND), name=name), _(advice, suggestions=suggestions)]
    return " ".join(sentences + _more(more))


def _ambiguous(what: str, name: str, suggestions: str, more: int) -> str:
    could_be = _("“{name}” could be {suggestions}.", name=name, suggestions=suggestions)
    return " ".join([could_be, *_more(more), _("Type more of the name.")])


def _more(count: int) -> list[str]:
    return [ngettext("There is {count} more.", "There are {count} more.", count)] if count else []


TEXTS: ErrorTexts = {
    NameProblem.INVISIBLE: N_("A name needs at least one visible character."),
    NameProblem.TOO_LONG: N_("A name can have {limit} characters at most, and that one has {length}."),
    NameProblem.HAS_COMMA: N_("A character's name cannot hold a comma, because commas separate names in lists."),
    NameProblem.AMBIGUOUS: _ambiguous,
    NameProblem.MISSPELT: partial(_not_found, N_("Did you mean {suggestions}?")),
    NameProblem.UNKNOWN: partial(_not_found, N_("Try {suggestions}.")),
    NameProblem.NONE_EXIST: partial(_not_found, N_("There are none to choose from.")),
    NameProblem.EMPTY_LIST: N_("Give at least one name, with commas between names."),
    FieldProblem.NOT_A_BOOLEAN: N_("{field} must be on or off (yes or no, true or false), not “{text}”."),
    FieldProblem.NOT_IN_RANGE: N_("{field} must be a whole number from {low} to {high}, not “{text}”."),
    FieldProblem.NOT_A_CHOICE: N_("{field} must be {choices}, not “{text}”."),
    FieldProblem.TOO_LONG: N_("{field} can have {limit} characters at most, and that text has {length}."),
    FieldProblem.EMPTY_LIST: N_("{field} must be a list of one value or more."),
    FieldProblem.NOT_SETTABLE: N_("{field} must be set by its own command."),
    DurationProblem.UNREADABLE: N_(
        "“{text}” is not an amount of time. Give each number a unit: `10 rounds`, `59m`, `1h 30m`, `3 days`."
    ),
    DurationProblem.NOT_A_DEADLINE: N_(
        "“{text}” cannot be a deadline. Give whole minutes, from `1m` to {days} days, such as `12h` or `3 days`, or "
        "`off`."
    ),
    DurationProblem.TOO_LONG: N_("Time can move {years} years at most in one jump."),
    DurationProblem.NOT_WHOLE_ROUNDS: N_("Time moves in whole rounds of 6 seconds, and by one at least."),
}
