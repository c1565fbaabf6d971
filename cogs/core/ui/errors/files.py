"""Refusals about imports and exports."""

from cogs.core.ui.i18n import N_, _, translate
from cogs.core.ui.refusals import ErrorTexts
from data.formats.errors import CharacterFileProblem, ExportProblem, FileProblem, TableProblem, WorkbookProblem

TEXTS: ErrorTexts = {
    FileProblem.EMPTY: N_("That file is empty. Save or export it again."),
    FileProblem.NOT_TEXT: N_(
        "That is not a kind of file that this command reads. Check that you attached the right one."
    ),
    FileProblem.UNREADABLE_TEXT: N_("Some of that file's letters cannot be read. Save it again as UTF-8."),
    FileProblem.TOO_MANY_VALUES: N_("That file has more than {limit} values or is nested too deeply."),
    FileProblem.NESTED_TOO_DEEPLY: N_("That file is nested too deeply to be an export."),
    FileProblem.NOT_JSON: N_(
        "That file's JSON is damaged or cut short in line {line}. Correct it, or export it again."
    ),
    FileProblem.WRONG_AT: N_("That file is wrong at {place}. {cause} Correct the file, or export it again."),
    FileProblem.WRONG: N_("That file is wrong. {cause} Correct the file, or export it again."),
    FileProblem.INVALID: N_("The JSON reader says: “{detail}”."),
    WorkbookProblem.UNREADABLE: N_(
        "That file is damaged, or is not a workbook. Save it again as .xlsx, .ods or CSV UTF-8."
    ),
    WorkbookProblem.HAS_PASSWORD: N_("That workbook has a password. Save a copy without one."),
    WorkbookProblem.TOO_LARGE: N_(
        "That workbook is too large to read, or has cells very far apart. Copy the table into a new workbook."
    ),
    TableProblem.TOO_MANY_LINES: N_("That file has over {limit} lines. Save the table on a sheet of its own."),
    TableProblem.LINE_TOO_LONG: N_("That file has a line of over {limit} letters, which is too long for a table."),
    TableProblem.TOO_MANY_CELLS: N_("That file has over {limit} filled cells. Save the table on a sheet of its own."),
    TableProblem.STRAY_QUOTE: N_("Row {row} has a quotation mark out of place, or one that never closes."),
    TableProblem.NO_HEADER: N_(
        "That file has no header. It needs a row of column titles, with at least {required}, above the other rows."
    ),
    TableProblem.MISSING_COLUMNS: N_("The header in row {row} lacks {missing}. It needs at least {required}."),
    TableProblem.COLUMN_TWICE: N_(
        "Row {row} has more than one column for {field}: “{first}” and “{second}”. Remove or rename all but one."
    ),
    TableProblem.NO_ROWS: N_("There is nothing to import below the header in row {row}."),
    TableProblem.TOO_MANY_ROWS: N_("At most {limit} rows can be imported, and that file has more."),
    TableProblem.EMPTY_CELL: N_("The cell for {field} is empty. Fill it in, or remove the row."),
    TableProblem.ERROR_CELL: N_("The cell for {field} shows the error {text}. Mend its formula, or type a value."),
    TableProblem.NAME_TWICE: N_("{name} is in the file twice, in rows {first} and {second}. Remove or rename one."),
    TableProblem.IN_ROW: N_("Row {row}: {cause}"),
    TableProblem.IN_SHEET: N_("In the sheet “{sheet}”: {cause}"),
    CharacterFileProblem.WHOLE_CAMPAIGN: N_(
        "That file is a whole campaign. /campaign import takes it, in a channel that has none."
    ),
    CharacterFileProblem.NO_JSON_FORMAT: lambda game, key: _(
        "{game} characters come from a spreadsheet, with columns named like the options of /{key} create.",
        game=translate(game),
        key=key,
    ),
    ExportProblem.TOO_LARGE: N_(
        "This campaign comes to over {megabytes} MB, which is the limit for a file. "
        "Delete some characters with /character delete, export, and bring them back with /undo."
    ),
    ExportProblem.NOT_UTF8: N_("That file is not in UTF-8, as an export is. If you edited it, save it again as UTF-8."),
    ExportProblem.NOT_AN_EXPORT: N_(
        "That is not a campaign's JSON file from /campaign export. For characters alone, use /character import."
    ),
    ExportProblem.NEWER_VERSION: N_(
        "That file is from a newer version of Dismay. Ask whoever hosts this bot to upgrade it."
    ),
    ExportProblem.UNKNOWN_RULESET: N_("That file's ruleset is “{key}”, and this bot plays {known}."),
    ExportProblem.BAD_VERSION: N_("It must be a whole number from 1."),
    ExportProblem.UNKNOWN_KEY: N_("There is no such key."),
    ExportProblem.MISSPELT_KEY: N_("There is no such key, though there is {key}."),
    ExportProblem.BAD_NAME: N_("A character's name has from 1 to {limit} letters, and no comma."),
    ExportProblem.USED_TWICE: N_("It is used twice."),
    ExportProblem.NO_PARTY_SCENE: N_("The party's scene, with the id {id}, is missing."),
    ExportProblem.UNKNOWN_SCENE: N_("There is no such scene."),
    ExportProblem.SCENE_TOO_FULL: N_("A scene holds {limit} characters at most."),
    ExportProblem.UNSEEN_IN_SCENE: N_("Only a character on the bench can be unseen."),
    ExportProblem.ID_PAST_ENTRIES: N_("It is higher than `entries`."),
    ExportProblem.UNKNOWN_CHARACTER: N_("Its reach names an unknown character."),
}
