"""Refusals about campaigns, characters, scenes and undo."""

from cogs.core.ui.i18n import N_, _
from cogs.core.ui.refusals import ErrorTexts
from rules.model.errors import CampaignProblem, CharacterProblem, CorrectionProblem, SceneProblem, UndoProblem


def _changed_since(entry: int, name: str, later: int) -> str:
    if name:
        return _(
            "#{entry} cannot be taken back yet: {name} changed again in #{later}. Undo that one first, or use the "
            "game's `edit`.",
            entry=entry,
            name=name,
            later=later,
        )
    return _(
        "#{entry} cannot be taken back yet: the scene or the settings changed again in #{later}. Undo that one first.",
        entry=entry,
        later=later,
    )


TEXTS: ErrorTexts = {
    CampaignProblem.TOO_MANY: N_("A server holds {limit} campaigns at most. /campaign delete makes room."),
    CampaignProblem.TOO_MANY_BY_ONE_PERSON: N_(
        "One person can make {limit} campaigns at most on a server. /campaign delete makes room."
    ),
    CampaignProblem.NAME_TAKEN: N_("This server already has a campaign called {name}. Choose another name."),
    CampaignProblem.ALREADY_GM: N_("They are already a GM of {campaign}."),
    CampaignProblem.NOT_A_GM: N_("They are not a GM of {campaign}."),
    CampaignProblem.TOO_MANY_GMS: N_("A campaign has {limit} GMs at most. Name a role to have more."),
    CampaignProblem.LAST_GM: N_("A campaign needs a GM. Add another with /campaign gm first."),
    CampaignProblem.SETTING_UNCHANGED: N_("{setting} is already set to that."),
    CampaignProblem.TOO_MANY_THREATS: N_("The bestiary holds {limit} threats at most. Remove one in /bestiary."),
    CampaignProblem.OUT_OF_BOUNDS: N_("That would take a value past its limit, so nothing was saved ({detail})."),
    CampaignProblem.BONUS_TOO_LARGE: N_("In this campaign a player can add {most} at most. A GM can add more."),
    CampaignProblem.ROW_NAME_TAKEN: N_("{name} is the name of another row. Choose another name."),
    CharacterProblem.TOO_MANY: N_("A campaign holds {limit} characters at most. /character delete makes room."),
    CharacterProblem.TOO_MANY_FOR_ONE_PLAYER: N_(
        "A player has {limit} characters at most in a campaign. /character delete makes room."
    ),
    CharacterProblem.NAME_TAKEN: N_("This campaign already has a character called {name}. Choose another name."),
    CharacterProblem.ALREADY_THEIRS: N_("{name} already belongs to them."),
    CharacterProblem.NOT_YOURS: N_("{name} is not yours. /character list shows whose each character is."),
    CharacterProblem.LOST: N_(
        "{name} is lost. A GM can bring them back with /undo or /{game} edit, or you can make someone new with /{game} "
        "create."
    ),
    CharacterProblem.OWES_TOO_MANY: N_("{name} already owes {limit} rolls, which is the limit."),
    CharacterProblem.TOO_MANY_NOTES: N_(
        "{name} already has {limit} notes, which is the limit. /character remove-note makes room."
    ),
    CharacterProblem.NO_ROW_TO_CHOOSE: N_(
        "{name} has no recent result from that table. Choose once it has been rolled, and its card is rewritten."
    ),
    CharacterProblem.SAME_ROW: N_("That is the result that {name} has already, so nothing was changed."),
    SceneProblem.FULL: N_("A scene holds {limit} characters at most. Make room with /party bench."),
    SceneProblem.PAUSED: N_("The scene is paused. A GM can press **Resume** on its card, or use /scene resume."),
    SceneProblem.ALREADY_PAUSED: N_("The scene is already paused. Nobody is told that you asked."),
    SceneProblem.NOT_PAUSED: N_("This scene is not paused."),
    SceneProblem.PARTY_IS_HERE: N_(
        "The party's scene is in this channel. Open a thread for the group, and use /party split there."
    ),
    SceneProblem.ALREADY_BENCHED: N_("Already on the bench: {names}."),
    SceneProblem.ALREADY_HERE: N_("Already in this scene: {names}."),
    SceneProblem.NOT_HERE: N_("{name} is not in this scene. /party show says where everyone is."),
    SceneProblem.TOO_MANY_SOURCES: N_("A scene holds {limit} auras or sources at most. End one first."),
    CorrectionProblem.NOT_A_CALL: N_("#{call} is not a call that stands. A call's number is at the foot of its card."),
    CorrectionProblem.NO_DIFFICULTY: N_("#{call} has no difficulty to correct. /undo takes it back."),
    CorrectionProblem.UNCHANGED: N_("That is already the difficulty of #{call}, so nothing was done."),
    CorrectionProblem.CHANGED_SINCE: N_(
        "The roll of {name} on #{call} cannot be changed yet: more has happened to them, in #{later}. "
        "Undo that one first, or use the game's `edit`."
    ),
    CorrectionProblem.RULES_CHANGED: N_(
        "The roll of {name} on #{call} cannot be changed: its result, the scene or the settings have changed since. "
        "Undo that change first, or use the game's `edit`."
    ),
    CorrectionProblem.DICE_NOT_KEPT: N_(
        "The dice of {name} on #{call} were not kept, so they cannot be judged again. /undo takes it all back."
    ),
    CorrectionProblem.NO_ROLL: N_("{name} has no roll in #{entry} to take back."),
    UndoProblem.ALREADY_UNDONE: N_("#{entry} has already been taken back. /log shows by which undo."),
    UndoProblem.IS_A_REDO: N_("#{entry} took back an undo. Undo the entry that it restored instead."),
    UndoProblem.NOT_UNDOABLE: N_(
        "#{entry} stands: undo does not reach rights, channels, pauses, deadlines, or a campaign's start or name."
    ),
    UndoProblem.CHANGED_SINCE: _changed_since,
    UndoProblem.CHANGED_BY_UNDO: N_("#{entry} cannot be taken back: a later undo changed the same things."),
    UndoProblem.CHANNEL_TAKEN: N_(
        "#{entry} cannot be taken back: another scene is now in its channel. Close that with /party rejoin."
    ),
    UndoProblem.SCENE_JOINED: N_(
        "#{entry} cannot be taken back: {name} has joined its scene since. Use /party rejoin."
    ),
    UndoProblem.CAMPAIGN_FULL: N_("#{entry} cannot be taken back: the campaign would pass its {limit} characters."),
    UndoProblem.NAME_TAKEN: N_(
        "#{entry} cannot be taken back: another character is now called {name}. Use /character rename."
    ),
    UndoProblem.SCENE_FULL: N_(
        "#{entry} cannot be taken back: the scene of {name} is now full. Make room with /party bench."
    ),
    UndoProblem.TIME_MOVED: N_(
        "#{entry} cannot be taken back: time has moved on for {name} since, in #{later}. Undo that one first."
    ),
}
