"""The card that says what an undo took back."""

from collections.abc import Iterable

from msgspec.structs import replace

from cogs.core.ui.card import Card, Panel
from cogs.core.ui.event_text import log_lines
from cogs.core.ui.i18n import _, translate
from cogs.core.ui.layout import INDENT, truncate_lines
from cogs.core.ui.markdown import bold
from cogs.core.ui.party_card import status_text
from cogs.core.ui.renderer import Renderer
from data.records.journal import Journal
from rules import limits
from rules.model.campaign import PARTY, Campaign, Character, Scene
from rules.model.events import Undone
from rules.model.journal import Entry, Fact, Viewer
from rules.model.ruleset import RuleContext

QUOTE_SIZE = 1200


async def action_behind(journal: Journal, campaign: Campaign, target: Entry) -> Entry:
    """Return an undo's target or, if that is itself an undo, the action that it took back."""
    action = await journal.entry(campaign, target.undoes) if target.undoes else None
    return action or target


async def undo_notice(
    journal: Journal, campaign: Campaign, renderer: Renderer, undo: Entry, viewer: Viewer
) -> Card | None:
    """Draw an undo: what it took back or restored, and the state in which that left each character."""
    target = await journal.with_snapshots(campaign, undo.undoes or 0)
    if target is None:  # the campaign has just been deleted
        return None
    action = await action_behind(journal, campaign, target)
    name = translate(action.action).removeprefix("/")
    if action.number == target.number:
        title = _("Undid #{number}, {action}", number=action.number, action=name)
    else:
        title = _(
            "Reversed undo #{undo}. Restored #{number}, {action}",
            undo=target.number,
            number=action.number,
            action=name,
        )
    seen = viewer.sees(campaign, action)
    quote = "\n".join(log_lines(campaign, renderer, replace(action, undone=False), seen, viewer)).splitlines()
    quote = [line.removeprefix("> ") for line in quote]  # Discord has no quotes within quotes
    lines = [f"> {line}" for line in truncate_lines(quote, QUOTE_SIZE, _("/log has them all."))]
    if any(isinstance(fact.event, Undone) and fact.event.rolls for fact in undo.facts):
        lines.append(_("That includes every roll on its card."))
    restored = [snapshot.before for snapshot in target.snapshots]
    about, context = _listed(action.facts) & {fact.character for fact in seen}, RuleContext(campaign.settings, ())
    states: list[str] = []
    for character in (entity for entity in restored if isinstance(entity, Character) and entity.id in about):
        known = character if viewer.gm else character.for_players(campaign.hidden_names)
        reopened = {owed.call for owed in known.owed} & {fact.call for fact in seen if fact.character == known.id}
        status = [_("**Has to roll again** on #{call}", call=call) for call in sorted(reopened)]
        status += status_text(viewer.view_of(campaign), renderer, known, context).splitlines()
        states += [bold(campaign.name_of(character.id)), *(INDENT + line for line in status)]
    if states:
        lines += ["", _("**Right after this undo**"), *truncate_lines(states, QUOTE_SIZE)]
    groups = {entity.id for entity in restored if isinstance(entity, Scene) and entity.id != PARTY}
    own = await journal.with_snapshots(campaign, undo.number) if groups else None
    if own and groups - {snapshot.before.id for snapshot in own.snapshots if isinstance(snapshot.before, Scene)}:
        lines += ["", _("This split a group off again. /party rejoin brings it back.")]
    return Card([Panel(lines, title, footer=f"#{undo.number}")])


def _listed(facts: Iterable[Fact]) -> set[int]:
    """Return the characters whose state an undo of these facts may list: nobody, if they are more than a scene."""
    about = {fact.character for fact in facts if fact.character}
    return about if len(about) <= limits.CHARACTERS_IN_A_SCENE else set()
