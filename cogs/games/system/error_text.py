"""The sentence for each refusal of a system or its file."""

from cogs.core.ui.i18n import N_, _
from cogs.core.ui.refusals import ErrorTexts
from rules.games.system.errors import SystemProblem as Problem


def _not_defined(key: str, known: str) -> str:
    if known:
        return _("The file defines no “{key}” of that kind. Define it, or use {known}.", key=key, known=known)
    return _("The file defines no “{key}” of that kind. Define it first.", key=key)


ERRORS: ErrorTexts = {
    Problem.AT: N_("At **{place}**: {cause}"),
    Problem.TOO_LARGE: N_("A system's file can be {kilobytes} kB at most. Shorten its texts, or drop a table."),
    Problem.LINE_TOO_LONG: N_("Line {line} has over {limit} characters. Put each item of a list on its own line."),
    Problem.NOT_TOML: N_(
        'Line {line} is not TOML ({detail}): “{text}”. Write each line as `key = "text"`, with straight quotes, and '
        "each key once. /system download gives a file to start from."
    ),
    Problem.WORD_PROCESSOR: N_(
        "Line {line} has a word processor's curly quotes, no-break spaces or formatting: “{text}”. Retype those in a "
        "plain text editor, such as Notepad, and save it from there."
    ),
    Problem.BROKEN_BRACES: N_(
        "Line {line}: “{text}”. Close a curly bracket on the line that opens it, with no comma just before its end."
    ),
    Problem.CAPITAL_FLAG: N_("Line {line}: “{text}”. Write `true` or `false`, in small letters."),
    Problem.NESTED_TOO_DEEPLY: N_("The file has too many brackets inside each other. Remove some."),
    Problem.UNKNOWN_KEY: N_("There is no key “{key}” here. Did you mean {keys}?"),
    Problem.MISSING_KEY: N_("The key **{key}** is missing. Add it."),
    Problem.NOT_A_SECTION: N_("This takes keys of its own. Write them under a heading, or between curly brackets."),
    Problem.NOT_A_LIST: N_("This takes a list. Put it between square brackets, or double those of its heading."),
    Problem.NOT_TEXT: N_("This takes a text of {low} to {high} characters, in quotes."),
    Problem.NOT_PLAIN: N_(
        "This is shown in Discord's menus, so it can hold no link and none of {marks}, nor start with -, + or #. "
        "Reword it."
    ),
    Problem.NOT_A_NUMBER: N_("This takes a whole number from {low} to {high}, without quotes."),
    Problem.NOT_A_FLAG: N_("This takes `true` or `false`, without quotes."),
    Problem.NOT_ONE_OF: N_("This takes {choices}."),
    Problem.WRONG_COUNT: N_("This takes from {low} to {high} entries, and has {count}."),
    Problem.BAD_COMMAND: N_("A command is 2 to 20 small letters from a to z, without a slash, such as `dread`."),
    Problem.BAD_KEY: N_(
        "A key is up to 20 small letters, digits and single underscores, starts with a letter, and does not start "
        "like a die (`d6`, `t6`, `w6`, `df`). Rename it."
    ),
    Problem.BAD_EXAMPLE: N_("An example's name is up to 45 letters, digits and spaces. Rename it."),
    Problem.KEY_TAKEN: N_("The key “{key}” already has a meaning, in this file or to the bot. Rename it."),
    Problem.NAME_TAKEN: N_("Two of these are called “{name}”. Rename one."),
    Problem.NOT_DEFINED: _not_defined,
    Problem.NOT_LISTED: N_("This uses the parameter “{key}”. Add that to its list `parameters`."),
    Problem.NEEDS_ONE_OF: N_("This takes exactly one of the keys {keys}."),
    Problem.NEEDS_KEY: N_("**{key}** works only together with {other}. Add that, or remove it."),
    Problem.NO_DICE_HERE: N_(
        "This is read, not rolled, so it takes no dice. Roll them in a check, a table or a change."
    ),
    Problem.NEEDS_ONE_TERM: N_("A roll has exactly one dice term, such as `2d6 + grit`."),
    Problem.DICE_TOO_BIG: N_(
        "A dice term is written with plain numbers, and has at most {dice} dice and {totals} different totals. Use "
        "smaller dice, or `best_of` for a pool whose size varies."
    ),
    Problem.BAD_AMOUNT: N_(
        "“{text}” is not an amount. Give a number, or dice with at most {totals} totals, such as `1d6`."
    ),
    Problem.BAD_PAIR: N_(
        "“{text}” is not a pair such as `1/1d6`. The amount for a pass can have {first} different totals, and that "
        "for a failure {totals}."
    ),
    Problem.BAD_DURATION: N_(
        "This takes `instant`, `scene`, `rest`, or an amount and a unit, such as `1d10 minutes`. Dice in it cannot be "
        "divided."
    ),
    Problem.ROWS_OUT_OF_ORDER: N_("Give every row an `up_to` that is higher than the one before, or give none any."),
    Problem.ROWS_MISS_ROLL: N_("The roll has {totals} results, and the table {rows} rows. Give each row an `up_to`."),
    Problem.NO_CALLABLE_CHECK: N_(
        "Every check is a follow-up, so none can be called for. Remove `follow_up` from one."
    ),
    Problem.CYCLE: N_("These lead to each other in a circle, and might never end: {circle}. Remove one of the steps."),
    Problem.TOO_MANY_FOLLOW_UPS: N_("This can lead to over {limit} further checks. Remove some `check` effects."),
    Problem.TOO_COSTLY: N_(
        "Working this out exactly could take {times} times the limit. Use fewer or smaller dice in what follows from "
        "it, or move some into a follow-up check."
    ),
    Problem.TOO_BIG_TO_REGISTER: N_(
        "The file's command is too big for Discord: it has {size} characters of {limit}, and each subcommand can have "
        "{options} options. Shorten the `help` texts, or remove stats, tracks, parameters or choices."
    ),
    Problem.TOO_BIG_TO_SHARE: N_(
        "Another campaign on this server has the command “{command}”, and the two files are too different to share "
        "it. Change `command` in the file."
    ),
    Problem.COMMAND_TAKEN: N_("The bot already has a command “{command}”. Change `command` in the file."),
    Problem.TOO_MANY_COMMANDS: N_(
        "A server can have {limit} commands from files. Delete a campaign, or use the `command` of another one."
    ),
    Problem.IMPOSSIBLE_TOTAL: N_(
        "Those dice give from {low} to {high}, so {total} is not possible. Nothing was rolled."
    ),
    Problem.NEEDS_OPTION: N_("{check} needs the option **{option}**."),
    Problem.UNUSED_OPTION: N_("{check} has no use for the option **{option}**. Leave it out."),
    Problem.OUT_OF_RANGE: N_("{name} goes from {low} to {high} for this character."),
    Problem.NOTHING_TO_CHOOSE: N_("That choice is no longer open. /sheet shows how things stand."),
}
