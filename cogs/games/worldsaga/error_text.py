"""The sentence for each of World Saga's refusals."""

from cogs.core.ui.i18n import N_, _
from cogs.core.ui.refusals import ErrorTexts
from cogs.games.worldsaga.terms import trauma_name
from rules.games.worldsaga.errors import WorldSagaProblem as Problem

ERRORS: ErrorTexts = {
    Problem.NOT_ENOUGH_COURAGE: N_(
        "That takes {cost} Courage, and they have {left}. /worldsaga recover brings Courage back."
    ),
    Problem.OVER_MAXIMUM_COURAGE: N_("Their maximum Courage is {maximum}. The `courage` option raises it."),
    Problem.NO_SUCH_TRAUMA: lambda trauma: _(
        "They do not have {trauma}. /sheet lists their Traumas.", trauma=trauma_name(trauma)
    ),
    Problem.TOO_MANY_TRAUMAS: N_("A fourth Trauma ends a character. Set `lost` for that, or remove a Trauma first."),
    Problem.TRAUMA_NOT_ACTIVE: lambda trauma: _(
        "{trauma} is not an active Trauma of theirs. /sheet lists their Traumas.", trauma=trauma_name(trauma)
    ),
    Problem.TRAUMA_CHANGED_SINCE: lambda trauma: _(
        "Their Traumas have been treated or edited since {trauma} struck. /worldsaga edit adds and removes any.",
        trauma=trauma_name(trauma),
    ),
    Problem.BAD_DAMAGE: N_("That damage cannot be rolled. {cause}"),
    Problem.DAMAGE_WITH_BANES: N_(
        "A threat either deals `damage`, or calls a Resolve test with `banes` and `boons`. Give one or the other."
    ),
    Problem.NOBODY_CAN_ACT: N_("Nobody called can act: each is Losing Control or Unconscious. /party show says which."),
    Problem.LOSING_CONTROL: N_(
        "{name} is Losing Control, and takes no actions until Calm Ally, a critical success or the scene's end."
    ),
    Problem.UNCONSCIOUS: N_("{name} is Unconscious, and takes no actions until the scene ends."),
    Problem.UNCONTROLLED: N_("{name} is Uncontrolled, so the GM rolls for them until the scene ends."),
    Problem.CONFRONT_FEAR_FIRST: N_(
        "{name} must Confront Fear first. Press **Roll** on its card, or use /worldsaga check."
    ),
    Problem.NO_TEST_TO_CHANGE: N_(
        "There is no test for you to change. A Valiant Action must follow its roll, before anything else happens to "
        "the character. /worldsaga spend pays for any other use of Courage."
    ),
    Problem.CARD_OUTDATED: N_("That card is outdated: {name} has rolled again since."),
    Problem.ALREADY_PASSED: N_("That test has passed, and a lowered die gives no more than a plain success."),
    Problem.ALREADY_CRITICAL: N_("That test was a critical success, which no reroll can better."),
    Problem.CANNOT_LOWER_20: N_("A 20 cannot be lowered. A reroll costs {cost} Courage."),
    Problem.NO_DIE_TO_LOWER: N_("That result came from the book, with no die to lower. A reroll costs {cost} Courage."),
    Problem.COSTS_MORE: N_("That takes {cost} Courage, not {most}. Leave `courage` out to spend what it takes."),
    Problem.RECOVERY_NOT_YOURS: N_(
        "{name} is not yours, and nobody can Assess Conviction for another. Try Share Spirit."
    ),
    Problem.NO_ABLE_ALLY: N_(
        "That takes a character of yours who is in control and in the same scene as {name}. A GM can give it too."
    ),
    Problem.CANNOT_CALM_SELF: N_(
        "{name} cannot calm themselves. An ally presses this after passing Inspire, "
        "or you can record their help with /worldsaga recover."
    ),
    Problem.COURAGE_FULL: N_("{name} has full Courage already."),
    Problem.NO_FEAR: N_("{name} has no Fear to remove."),
    Problem.NOT_LOSING_CONTROL: N_("{name} is not Losing Control, and needs no calming."),
    Problem.BEYOND_CALM: N_("{name} is past the reach of Calm Ally, and comes back when the scene ends."),
    Problem.NOT_IN_CONTROL: N_("{name} is not in control, and cannot recover until calmed or until the scene ends."),
}
