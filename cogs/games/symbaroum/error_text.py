"""The sentence for each of Symbaroum's refusals."""

from cogs.core.ui.i18n import N_
from cogs.core.ui.refusals import ErrorTexts
from rules.games.symbaroum.errors import SymbaroumProblem

ERRORS: ErrorTexts = {
    SymbaroumProblem.PAST_MAXIMUM: N_("That makes {total} Despair, and the Maximum is {maximum}."),
    SymbaroumProblem.REACTION_IS_OVER: N_("The Reaction of their last Trauma is over, so no other can take its place."),
    SymbaroumProblem.CONDITION_IS_OVER: N_(
        "The Condition of their last Trauma is over, so no other can take its place."
    ),
    SymbaroumProblem.NOTHING_CHOSEN: N_("Choose a `reaction`, a `condition` or both."),
    SymbaroumProblem.NO_AURA: N_("There is no aura in this scene. Start one with /dismay apply."),
    SymbaroumProblem.WHICH_AURA: N_("There are several auras here, so name the `creature`. /dismay list shows them."),
    SymbaroumProblem.NOTHING_HIDDEN: N_("No creature's name is hidden from the players."),
    SymbaroumProblem.NO_DESPAIR: N_("There is no temporary Despair to heal. For permanent Despair, set `permanent`."),
    SymbaroumProblem.NO_PERMANENT_DESPAIR: N_("There is no permanent Despair to heal."),
    SymbaroumProblem.LEVEL_OR_DEGREE: N_(
        "A threat has either a `level`, for an aura of Dismay, or a `degree`, for one Despair test. Give one of them."
    ),
    SymbaroumProblem.AURA_WITH_MODIFIER: N_("A `modifier` goes with a `degree`. An aura's `level` sets its penalty."),
    SymbaroumProblem.FORECAST_TOO_MANY: N_(
        "A forecast covers {limit} characters at most, as a scene does, and you named {count}. Name fewer in `who`."
    ),
    SymbaroumProblem.FORECAST_TOO_MUCH_OWED: N_(
        "{name} owes {count} tests, and a forecast follows {limit} at most. Have some rolled, or use /call excuse."
    ),
    SymbaroumProblem.FORECAST_ALL_LOST: N_(
        "Everyone you named is already lost. Name someone in play, or leave out `who`."
    ),
    SymbaroumProblem.NOT_AN_ACTOR: N_(
        "That file has no `system.attributes.{attribute}`. "
        "In Foundry, right-click a Symbaroum actor and choose Export Data."
    ),
    SymbaroumProblem.ATTRIBUTE_EMPTY: N_(
        "The actor's `{attribute}` is empty. Fill it in on the sheet in Foundry, and export the actor again."
    ),
    SymbaroumProblem.ATTRIBUTE_NOT_A_NUMBER: N_("The actor's `{attribute}` must be a whole number, not “{value}”."),
    SymbaroumProblem.BONUS_NOT_A_NUMBER: N_(
        "The `{attribute}` bonus of the item “{item}” must be a whole number, not “{value}”."
    ),
    SymbaroumProblem.ATTRIBUTE_OUT_OF_RANGE: N_(
        "With its items' bonuses, the actor's `{attribute}` is {value}. It must be from {low} to {high}."
    ),
}
