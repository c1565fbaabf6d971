"""/undo: taking back an action, or an earlier undo."""

from cogs.core.delivery.undo_notice import undo_chain
from cogs.core.request import autocomplete
from cogs.core.request.action_context import ActionContext
from cogs.core.request.context import Context
from cogs.core.request.decorators import Cog, command
from cogs.core.ui.i18n import _, and_list
from rules.actions.undo import undo
from rules.model.campaign import Campaign
from rules.model.events import ChannelChanged, GmChanged, OwnerChanged, Renamed
from rules.model.journal import Entry, Viewer
from rules.refusal import Refusal


async def recent_entries(ctx: Context, typed: str) -> list[autocomplete.Suggestion]:
    campaign_ctx = await ctx.campaign()
    campaign_ctx.require_gm()
    entries = await ctx.store.journal.undoable(campaign_ctx.campaign, 50 if typed else 25)
    return autocomplete.matching(
        [(_label(campaign_ctx.campaign, entry), str(entry.number)) for entry in entries], typed
    )


class Undo(Cog):
    @command(
        "GM: take back this channel's latest action, with all that followed from it.",
        autocomplete={"entry": recent_entries},
        describe={"entry": "An earlier entry instead, by its number. Pick an undo to take the undo back."},
    )
    async def undo(self, ctx: Context, entry: str | None = None) -> None:
        async with ctx.transaction(gm=True) as action:
            target = await _find(action, entry)
            undo(action.tx, target)
            _target, undone = await undo_chain(ctx.store.journal, action.campaign, target)
            seen = Viewer(ctx.channel).sees(action.campaign, undone)
            action.publish.private, action.publish.hide_command = not seen, len(seen) < len(undone.facts)


async def _find(action: ActionContext, typed: str | None) -> Entry:
    journal = action.ctx.store.journal
    if typed is None:
        if latest := await journal.latest_undoable(action.campaign, action.ctx.channel):
            await _confirm_passing_over(action, latest)
            return latest
        raise Refusal("There is nothing to undo in this channel. /log shows what was done elsewhere.")
    number = typed.strip().removeprefix("#").strip().partition(" ")[0]
    entry = await journal.entry(action.campaign, int(number)) if number.isdecimal() and len(number) < 12 else None
    if entry is None:
        raise Refusal("This campaign has no such entry. /log shows each entry's number.")
    return entry


async def _confirm_passing_over(action: ActionContext, target: Entry) -> None:
    """Ask first if the GM's own latest action cannot be undone, as that is probably the one they mean."""
    ctx = action.ctx
    for entry in await ctx.store.journal.passed_over(action.campaign, ctx.channel, ctx.person, target.number):
        if any(isinstance(fact.event, OwnerChanged | GmChanged | ChannelChanged | Renamed) for fact in entry.facts):
            ctx.confirm(
                _(
                    "Your #{number}, {action}, cannot be undone: use a command to change it back. "
                    "Take back #{earlier}, {earlier_action}, instead?",
                    number=entry.number,
                    action=entry.action,
                    earlier=target.number,
                    earlier_action=target.action,
                ),
                _("Take it back"),
            )
            return


def _label(campaign: Campaign, entry: Entry) -> str:
    if entry.undoes:
        return _("#{number} undo of #{undone}", number=entry.number, undone=entry.undoes)
    names = list(dict.fromkeys(campaign.name_of(fact.character) for fact in entry.facts if fact.character))
    return f"#{entry.number} {entry.action} {and_list(names[:6])}"
