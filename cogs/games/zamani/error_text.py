"""The sentence for each of Zamani's refusals."""

from cogs.core.ui.i18n import N_, _
from cogs.core.ui.refusals import ErrorTexts
from rules.games.zamani.errors import ZamaniProblem


def _trait_held(like: str) -> str:
    if like:
        return _("They already have that trait for “{like}”. A GM can `remove` it with /zamani trait.", like=like)
    return _("They already have a special trait against every fear. A GM can `remove` it with /zamani trait.")


ERRORS: ErrorTexts = {
    ZamaniProblem.SOURCE_NOT_NAMED: N_(
        "Name the `source` that those options describe, or leave them out to roll what is owed."
    ),
    ZamaniProblem.SOURCE_CHANGED_BY_PLAYER: N_(
        "That source is already in the scene, and only a GM can change it. Give just its name."
    ),
    ZamaniProblem.SOURCE_REACHES_NOBODY: N_("Everyone has got away from {source}. Say `who` meets it again."),
    ZamaniProblem.NO_SOURCE_HERE: N_("There is no source of fear in this scene. /zamani call brings one in."),
    ZamaniProblem.TOO_MANY_ENCOUNTERS: N_(
        "A character can meet {limit} sources in one hour at most. "
        "A GM can let the hour pass with /time, after /call cancel if a roll is owed."
    ),
    ZamaniProblem.NOT_A_FEAR_RESULT: N_("This is a fear roll, so its `result` is resisted, L, M, H, X, C or C!."),
    ZamaniProblem.NOT_A_RECOVERY_RESULT: N_("A recovery check is owed, so its `result` is recovered or not recovered."),
    ZamaniProblem.NOT_PANICKING: N_("They are not panicking, so being cornered does nothing. See /sheet."),
    ZamaniProblem.ALREADY_CORNERED: N_("They are already cornered."),
    ZamaniProblem.NOT_CORNERED: N_("They already have a way out."),
    ZamaniProblem.TRAIT_MODIFIER: N_("A special trait needs a `modifier`, and no other trait takes one."),
    ZamaniProblem.TRAIT_NEEDS_LIKENESS: N_("Say what the trait is about with `like`, such as `spiders`."),
    ZamaniProblem.TRAIT_HELD: _trait_held,
    ZamaniProblem.OPPOSITE_TRAIT_HELD: N_(
        "Nobody is both Hardened to “{like}” and phobic of it. A GM can `remove` the old trait with /zamani trait."
    ),
    ZamaniProblem.NOTHING_HIDDEN: N_("No source is hidden from the players."),
    ZamaniProblem.DUPLICATE_ENCOUNTER: N_("A sheet lists one source twice."),
    ZamaniProblem.DUPLICATE_TRAIT: N_("A sheet has two traits for one likeness, which exclude each other."),
    ZamaniProblem.BAD_MARGINS: N_(
        "`margins` takes six rising numbers, for L, M, H, X, C and C!, such as `0 20 35 50 60 70`."
    ),
    ZamaniProblem.NO_SUCH_TRAIT: N_("They have no such trait. /sheet lists theirs."),
    ZamaniProblem.TOO_MANY_TRAITS: N_(
        "A character has {limit} traits at most. A GM can `remove` one with /zamani trait."
    ),
}
