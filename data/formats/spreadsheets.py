"""Reading characters and threats from an uploaded file, and a character's values by column."""

import msgspec
from msgspec.structs import asdict

from data.formats.cells import is_workbook
from data.formats.export import FORMAT, Preamble
from data.formats.table import Spreadsheet, TableRow, read_table
from data.formats.uploads import decode_text, is_json, reading_json
from rules import limits
from rules.actions.bestiary import CommonOptions
from rules.model.campaign import Campaign, Character
from rules.model.ruleset import Ruleset
from rules.parsing.fields import fields_of
from rules.refusal import Refusal, Term


def read_characters(ruleset: Ruleset, body: bytes) -> Spreadsheet:
    """Read a table of stats, or the game's own JSON file of one character, whose row has the number 0."""
    file = body if is_workbook(body) else decode_text(body)
    if isinstance(file, bytes) or not is_json(file.content):
        return read_table(
            file,
            (*fields_of(ruleset.stats), *ruleset.current_fields),
            limit=limits.CHARACTERS,
            name_titles=("character", "character name"),
        )
    with reading_json(file.content):
        if msgspec.json.decode(file.content, type=Preamble).format == FORMAT:
            raise Refusal("That file is a whole campaign. Use /campaign import, in a channel that has no campaign.")
        character = ruleset.read_character(file.content)
    if character is None:
        raise Refusal(
            "{game} characters come from a spreadsheet, with columns named like the options of /{key} create.",
            game=Term(ruleset.title),
            key=ruleset.key,
        )
    name, stats = character
    return Spreadsheet([TableRow(0, name, asdict(stats))], encoding_guessed=file.guessed)


def character_values(campaign: Campaign, character: Character) -> dict[str, object]:
    """Return a character's stats and then their values in play, by column title."""
    ruleset, sheet = campaign.ruleset, character.sheet
    stats = {field.name: getattr(ruleset.stats_of(sheet), field.attribute) for field in fields_of(ruleset.stats)}
    current = ruleset.current_values(sheet, campaign.rule_context(character))
    return stats | {key.replace("_", "-"): value for key, value in current.items()}


def read_threats(ruleset: Ruleset, body: bytes) -> Spreadsheet:
    """Read a spreadsheet. Each row's values are what `bestiary.prepare` is given."""
    fields = (*fields_of(ruleset.threat_fields), *fields_of(CommonOptions))
    return read_table(body, fields, limit=limits.THREATS, name_titles=("threat", "creature", "monster", "source"))
