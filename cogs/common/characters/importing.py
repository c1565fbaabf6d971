"""/character import: making characters from an uploaded file, and updating the stats of those who exist."""

from collections.abc import Iterator
from functools import partial

import discord
from msgspec.structs import replace

from cogs.core.game_cog import confirm_high_stats
from cogs.core.request.attachments import read_upload
from cogs.core.request.context import ActionContext, Context
from cogs.core.request.options import Name, User
from cogs.core.ui.card import Card, text_card
from cogs.core.ui.i18n import _, and_list, ngettext
from cogs.core.ui.markdown import bold, escape
from data.formats.spreadsheets import character_values, read_characters
from data.formats.table import Spreadsheet, TableRow, in_row
from rules import limits
from rules.actions import roster
from rules.model.campaign import Campaign, Character
from rules.parsing.fields import fields_of
from rules.parsing.names import normalize, parse_name
from rules.refusal import N_, Refusal

MAX_LISTED = limits.CHARACTERS_IN_A_SCENE
_ONLY_FOR_NEW = N_(
    "Values that change in play are only imported for new characters. A GM can change them with /{game} edit."
)


async def import_characters(ctx: Context, file: discord.Attachment, name: Name | None, player: User | None) -> None:
    campaign = (await ctx.campaign()).campaign
    table = await read_upload(ctx.services.worker, file, partial(read_characters, campaign.ruleset))
    if name:
        table = _rename(table, name)
    elif not table.rows[0].number:
        _require_usable_name(table.rows[0].name)
    async with ctx.transaction(info=campaign.info) as action:
        before = action.campaign
        _import_rows(action, table, action.owner(player))
        after = action.campaign
        created = [c for c in after.characters.values() if c.id not in before.characters]
        updated = [c for c in before.characters.values() if after.characters[c.id].sheet != c.sheet]
        if not created and not updated:
            raise _nothing_new(before, table)
        changed = {normalize(character.name) for character in created + updated}
        confirm_high_stats(action, {row.name: row.values for row in table.rows if normalize(row.name) in changed})
        if table.encoding_guessed:
            confirm_names(ctx, [character.name for character in created])
        if updated:
            ctx.confirm(_update_question(action, updated, len(created), table), _("Update"))
        action.publish.hide_command = True
    await ctx.send_private(_report(action, table, created, len(updated)))


def unread_notes(table: Spreadsheet) -> Iterator[str]:
    """Yield a line for each kind of thing in a file that was not read."""
    if table.unread_columns:
        yield _("Columns I skipped: {titles}.", titles=and_list(map(escape, table.unread_columns)))
    if table.unread_rows:
        rows = and_list(f"{number} ({escape(name)})" for number, name in table.unread_rows)
        yield _("Rows I skipped, because they look like totals or titles: {rows}.", rows=rows)
    if table.unread_sheets:
        sheets = and_list(map(escape, table.unread_sheets))
        yield _("I only read the first sheet that has the right columns, and skipped {sheets}.", sheets=sheets)


def confirm_names(ctx: Context, names: list[str]) -> None:
    """Ask whether names were read rightly from a file whose encoding was guessed."""
    if doubtful := [bold(name) for name in names if not name.isascii()]:
        question = _(
            "I had to guess how that file's letters are encoded. I read these names: {names}.\n"
            "If that is wrong, cancel, and send the workbook itself or save it as CSV UTF-8.",
            names=and_list(doubtful[:MAX_LISTED]),
        )
        ctx.confirm(question, _("The names are right"))


def _rename(table: Spreadsheet, name: str) -> Spreadsheet:
    if len(table.rows) > 1:
        raise Refusal(
            "The `name` option is for a file of one character, and that one has {count}.", count=len(table.rows)
        )
    return replace(table, rows=[replace(table.rows[0], name=name)])


def _require_usable_name(name: str) -> None:
    """Point to the `name` option, because another program's file is not as easily edited as a table."""
    try:
        parse_name(name, listable=True)
    except Refusal as refusal:
        raise Refusal("{cause} With the `name` option you can import them under another name.", cause=refusal) from None


def _import_rows(action: ActionContext, table: Spreadsheet, owner: roster.Owner) -> None:
    existing = {normalize(character.name): character for character in action.visible_characters}
    for row in table.rows:
        with in_row(row.number):
            if character := existing.get(normalize(row.name)):
                _update(action, character, row)
            else:
                roster.create(action.tx, row.name, roster.first_sheet(action.campaign, row.values), owner)


def _update(action: ActionContext, character: Character, row: TableRow) -> None:
    """Set the stats that the row fills in, by the game's own edit rule."""
    if character not in action.playable_characters:
        raise Refusal(
            "{name} is someone else's character, so only they or a GM can update them. Use another name.",
            name=character.name,
        )
    ruleset = action.tx.ruleset
    old = ruleset.stats_of(character.sheet)
    given = {name: row.values[name] for name in old.__struct_fields__ if name in row.values}
    if stats := {name: new for name, new in given.items() if new != getattr(old, name)}:
        action.tx.force_rule(character, ruleset.edit, stats)


def _nothing_new(campaign: Campaign, table: Spreadsheet) -> Refusal:
    sentences = [N_("Everyone in that file is already here with the same stats, so nothing was changed.")]
    if _has_current_values(campaign, table):
        sentences.append(_ONLY_FOR_NEW)
    if table.unread_columns:
        sentences.append(N_("Columns I skipped: {titles}."))
    return Refusal(*sentences, titles=table.unread_columns, game=campaign.ruleset.key)


def _has_current_values(campaign: Campaign, table: Spreadsheet) -> bool:
    return any(field.attribute in row.values for field in campaign.ruleset.current_fields for row in table.rows)


def _update_question(action: ActionContext, updated: list[Character], new: int, table: Spreadsheet) -> str:
    """Only a GM is shown what the new stats do to the values in play, which may be kept from the players."""
    before, after = action.tx.before, action.campaign
    stats = {field.name for field in fields_of(after.ruleset.stats)}
    lines = [
        ngettext(
            "Update {count} character who is already here?",
            "Update {count} characters who are already here?",
            len(updated),
        )
    ]
    for character in updated[:MAX_LISTED]:
        old, now = character_values(before, character), character_values(after, after.characters[character.id])
        knows_old = action.gm or after.player_knows_numbers(action.ctx.person, character.id)
        changes = (
            f"{title} {_format(old[title]) if knows_old else '?'} → {_format(now[title])}"
            for title in old
            if old[title] != now[title] and (action.gm or title in stats)
        )
        lines.append(f"{bold(character.name)}: {' · '.join(changes)}")
    if more := len(updated[MAX_LISTED:]):
        lines.append(ngettext("… and {count} more.", "… and {count} more.", more))
    lines.append(_("They keep their player, and everything that has happened to them in play."))
    if _has_current_values(before, table):
        lines.append(_(_ONLY_FOR_NEW, game=before.ruleset.key))
    if new:
        lines.append(ngettext("{count} new character is added too.", "{count} new characters are added too.", new))
    return "\n".join([*lines, *unread_notes(table)])


def _format(value: object) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if value is None:
        return "–"
    return str(value) if isinstance(value, int) else escape(value)


def _report(action: ActionContext, table: Spreadsheet, created: list[Character], updated: int) -> Card:
    lines = [_("{name} joins the party.", name=bold(character.name)) for character in created if character.scene]
    if benched := [character for character in created if not character.scene]:
        names = " · ".join(bold(character.name) for character in benched[:MAX_LISTED])
        if len(benched) > MAX_LISTED:
            names += " · …"
        lines.append(
            ngettext(
                "{count} character is on the bench: {names}",
                "{count} characters are on the bench: {names}",
                len(benched),
                names=names,
            )
        )
        lines.append(_("/character give hands one to a player, and a GM brings them in with /party unbench."))
    if any(character.unseen for character in benched):
        lines.append(_("Until then, the players cannot see them."))
    if updated:
        lines.append(ngettext("{count} character was updated.", "{count} characters were updated.", updated))
    if same := len(table.rows) - len(created) - updated:
        lines.append(
            ngettext("{count} character already had those stats.", "{count} characters already had those stats.", same)
        )
    title = ngettext("Imported {count} character", "Imported {count} characters", len(created) + updated)
    return text_card(*lines, *unread_notes(table), title=title, colour=action.renderer.colour)
