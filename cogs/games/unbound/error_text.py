"""The sentence for each of Unbound's refusals."""

from collections.abc import Callable

from cogs.core.ui.i18n import N_, _
from cogs.core.ui.refusals import ErrorTexts
from cogs.games.unbound.terms import name_of
from rules.games.unbound.errors import UnboundProblem


def _naming(message: str) -> Callable[..., str]:
    """Fill a message whose values are keys of the game's terms, such as an emotion."""
    return lambda **keys: _(message, **{placeholder: name_of(key) for placeholder, key in keys.items()})


ERRORS: ErrorTexts = {
    UnboundProblem.NEEDS_DC: N_(
        "A new check needs a `dc`. To roll one that is owed, give only `modifier` or `against`."
    ),
    UnboundProblem.STEPS_NEED_EMOTION: N_("`steps` needs an `emotion` to move towards."),
    UnboundProblem.EMOTION_NOT_FELT: _naming(
        N_("They feel no {emotion}, so it has no urge to resist. /sheet shows what they feel.")
    ),
    UnboundProblem.NOT_ENOUGH_COURAGE: N_(
        "Suppressing a Fear source takes Courage {needed}, and they have {courage}. Face it with /unbound check."
    ),
    UnboundProblem.ALREADY_SUPPRESSING: N_(
        "They already suppress {source}. It is one source a scene, until /scene end."
    ),
    UnboundProblem.CANNOT_FAIL: N_(
        "That check cannot fail, and in this campaign only a GM decides a result. Ask a GM to roll it."
    ),
    UnboundProblem.HEALTH_IS_OFF: N_(
        "This campaign keeps no Emotional Health. The setting `emotional-health` turns it on."
    ),
    UnboundProblem.FIELD_IS_FOR_GMS: N_("Players can edit their scores and bonuses. `field` and `value` are for a GM."),
    UnboundProblem.FIELD_NEEDS_VALUE: N_("`field` and `value` go together, such as `health` and `7`."),
    UnboundProblem.HEALTH_TOO_HIGH: N_("Their Emotional Health is {full} at most. `health-bonus` raises that."),
    UnboundProblem.COMPOSURE_LOCKED: N_(
        "Composure decides the secret checks of Psychosis, so only a GM changes it, with /unbound edit."
    ),
    UnboundProblem.TRIGGER_NEEDS_EMOTION: N_("A Trigger needs an emotion."),
    UnboundProblem.QUIRK_HAS_NO_EMOTION: N_("A Quirk has no emotion."),
    UnboundProblem.ONLY_TRIGGERS_RESIST: N_("Only a Trigger is resistible or extreme."),
    UnboundProblem.ONLY_CHRONIC_WORSENS: N_("Only a Chronic Trauma worsens with time."),
    UnboundProblem.WRONG_PARTS: N_("Only a Complex Trauma has parts, and they must be older Traumas."),
    UnboundProblem.TRAUMA_NEEDS_NAME: N_("A Trauma needs a name."),
    UnboundProblem.TRAUMA_EXISTS: N_("They already have a Trauma called {name}. Choose another name."),
    UnboundProblem.COMMA_IN_NAME: N_(
        "A Trauma's name cannot hold a comma, because commas separate the parts of a Complex one."
    ),
    UnboundProblem.TOO_MANY_TRAUMAS: N_(
        "A character's Traumas are limited to {limit}. /unbound trauma remove makes room."
    ),
    UnboundProblem.TOO_MANY_PROPOSALS: N_(
        "Unanswered proposals are limited to {limit}. Withdraw one with /unbound trauma remove."
    ),
    UnboundProblem.PROPOSAL_ANSWERED: N_("That card is outdated: its proposal has been answered or withdrawn."),
    UnboundProblem.OFFER_CLOSED: N_("That choice has already been made."),
    UnboundProblem.ONLY_PLAYER_ACCEPTS: N_("Only the player of {name} can accept a Trauma. Decline withdraws it."),
    UnboundProblem.NOT_A_TRIGGER: N_(
        "{name} is not a Trigger. For a check related to it, use /unbound check with `trauma`."
    ),
    UnboundProblem.TRIGGER_SUPPRESSED: N_("A remedy suppresses {name}, so it does not fire. /sheet says for how long."),
    UnboundProblem.NOT_ACUTE: N_("Only an Acute Trauma turns Chronic. Leave out `chronic` to raise the DC of {name}."),
    UnboundProblem.TIME_IS_FOR_GMS: N_("Only a GM says how long time takes to heal. Choose another `way`."),
    UnboundProblem.TIME_NEEDS_DAYS: N_(
        "Say with `days` how many quiet days remove it, or 0 for never. /time and /rest count them."
    ),
    UnboundProblem.DAYS_NOT_WANTED: N_(
        "`days` goes with time or a remedy. Leave it out, and let the GM move /time for the days spent."
    ),
    UnboundProblem.ALREADY_ADDRESSED: N_(
        "Addressing is one check for each stretch of time, and no day has passed since the last. "
        "Wait for /rest or /time, or ask a GM to roll it."
    ),
    UnboundProblem.PARTS_REMAIN: N_("{name} cannot be treated until its parts are gone. Treat {parts} first."),
    UnboundProblem.RESULT_IS_FOR_GMS: N_(
        "In this campaign only a GM gives a roll a bonus or a result. Leave it out, or ask a GM to roll."
    ),
    UnboundProblem.NO_POINTS: _naming(
        N_("They have no points in {track}. A GM gives `points` with /unbound insanity set.")
    ),
    UnboundProblem.TOO_MANY_POINTS: N_("An Insanity cannot pass {limit}."),
    UnboundProblem.POINTS_CHANGED: N_("That card is outdated: the track has changed since. Use /unbound insanity set."),
    UnboundProblem.OPTION_NOT_FOR_TRACK: N_(
        "Two emotions go with Emotional Insanity, and another self with Personality. Leave them out."
    ),
    UnboundProblem.NEEDS_TWO_EMOTIONS: N_(
        "Emotional Insanity swings between two different emotions. "
        "Name them as `first` and `second` in /unbound insanity set."
    ),
    UnboundProblem.WRONG_MANIA: N_("A mania must be one of the two emotions of Emotional Insanity."),
    UnboundProblem.INSANITY_SUPPRESSED: _naming(
        N_("A remedy suppresses their {track}, so there is no check. /sheet says for how long.")
    ),
    UnboundProblem.NO_EPISODE: _naming(
        N_("They are in no episode of {track}. /unbound insanity set changes the track.")
    ),
    UnboundProblem.ONE_RETURN_A_DAY: N_(
        "Taking control back is one check a day, owed after /rest. A GM can allow another."
    ),
    UnboundProblem.SUPERNATURAL: _naming(
        N_("Their {track} is supernatural, so only a GM removes it, with /unbound insanity set.")
    ),
    UnboundProblem.PSYCHOSIS_IS_SECRET: N_(
        "Only a GM knows how Psychosis responds, so only a GM gives `bonus`, `rolled` or `result` for it."
    ),
}
