"""Refusals about dice."""

from cogs.core.ui.i18n import N_, _, format_number
from cogs.core.ui.refusals import ErrorTexts
from rules.dice.errors import DiceProblem

TEXTS: ErrorTexts = {
    DiceProblem.UNREADABLE: N_(
        "“{text}” cannot be read from character {position}, at “{rest}”. Try something like {example}."
    ),
    DiceProblem.UNFINISHED: N_("“{text}” ends before the roll is complete. Try something like {example}."),
    DiceProblem.UNKNOWN_NAME: N_("“{name}”, at character {position}, means nothing here. You can use {names}."),
    DiceProblem.TOO_LONG: N_("A roll can have {limit} characters at most."),
    DiceProblem.ARITHMETIC_IN_LABEL: N_(
        "“{label}” is a label, so the sum from character {position} on would not be counted. "
        "Put the words last, or in square brackets: `1d8 [fire] + 2`. If it is all a label, start it with #."
    ),
    DiceProblem.REPEATS_OUT_OF_RANGE: N_("A roll can be repeated 1 to {limit} times, as in `3#1d20+2`."),
    DiceProblem.REPEATS_NOT_ALLOWED: N_("This takes one roll, such as `2d6+1`. Only /roll can repeat one."),
    DiceProblem.ADVANTAGE_WITHOUT_D20: N_(
        "Advantage and disadvantage need a roll that starts with one d20, such as `1d20+3 adv`. "
        "For other dice, keep the highest or the lowest: `2d6kh1`, `2d6kl1`."
    ),
    DiceProblem.NO_DICE: N_("Roll a whole number of dice, and one at least."),
    DiceProblem.TOO_MANY_DICE: N_("One roll takes {limit} dice at most."),
    DiceProblem.SIDES_OUT_OF_RANGE: lambda limit: _("A die has 1 to {limit} sides.", limit=format_number(limit)),
    DiceProblem.DICE_IN_POOL_SIZE: N_("The number of dice or of sides cannot itself be rolled. Roll that first."),
    DiceProblem.MODIFIER_NEEDS_DICE: N_(
        "“{modifier}” must come straight after dice, as in `2d6ro1+3`. "
        "Brackets can only keep or drop their highest or lowest: `(1d6, 1d8)kh1`."
    ),
    DiceProblem.ALL_DROPPED: N_("That drops every die. To drop the lowest, type `4d6dl1`. To add dice, `1d6+1d8`."),
    DiceProblem.ENDLESS: N_("That roll would never end. Leave a face that stops it, as in `1d6r1` or `1d6!`."),
    DiceProblem.TOO_MANY_REROLLS: N_("That roll did not end within {limit} dice. Reroll or explode on fewer faces."),
    DiceProblem.DIVISION_BY_ZERO: N_("That roll could divide by zero."),
    DiceProblem.TOO_LARGE: lambda limit: _("A roll's numbers must stay within ±{limit}.", limit=format_number(limit)),
    DiceProblem.AMOUNT_BELOW_ONE: N_(
        "The amount must be able to reach 1. Give a number such as `3`, or dice such as `2d6+1`."
    ),
    DiceProblem.AMOUNT_TOO_LARGE: N_("That amount is too large. Give a number up to {limit}, or dice such as `2d6+1`."),
    DiceProblem.ODDS_TOO_COSTLY: N_(
        "The exact odds of that roll take too much work. Use fewer or smaller dice, or fewer modifiers."
    ),
    DiceProblem.NOT_FACES: N_("“{text}” is not a list of faces. Type them in order, such as `14 3`."),
    DiceProblem.NO_SUCH_FACE: N_("Your die number {position} is a d{sides}, which has no {face}. Nothing was rolled."),
}
