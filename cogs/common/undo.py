"""/undo."""

from msgspec.structs import replace

from cogs.core.request import autocomplete
from cogs.core.request.action_context import ActionContext
from cogs.core.request.context import Context
from cogs.core.request.decorators import Cog, command
from cogs.core.ui.card import Card, text_card
from cogs.core.ui.entry_card import CROWDED
from cogs.core.ui.event_text import log_lines
from cogs.core.ui.layout import truncate_lines
from cogs.core.ui.party_card import status_line
from rules.actions.undo import undo
from rules.model.campaign import Campaign
from rules.model.events import ChannelChanged, GmChanged, OwnerChanged, Renamed
from rules.model.journal import Entry, Viewer
from rules.parsing.names import listed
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
            subject = (target.undoes and await ctx.store.journal.entry(action.campaign, target.undoes)) or target
            action.publish.stale_cards = subject.earlier_calls | target.earlier_calls | {subject.number}
            seen = Viewer(ctx.channel).sees(action.campaign, subject)
            action.publish.private, action.publish.hide_command = not seen, len(seen) < len(subject.facts)
            action.publish.draw = lambda viewer: _notice(action, target, subject, viewer)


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
    """A GM who has just given a character to the wrong person means that, not whatever came before."""
    ctx = action.ctx
    for entry in await ctx.store.journal.passed_over(action.campaign, ctx.channel, ctx.person, target.number):
        if any(isinstance(fact.event, OwnerChanged | GmChanged | ChannelChanged | Renamed) for fact in entry.facts):
            ctx.confirm(
                f"Your #{entry.number}, {entry.action}, cannot be undone: use a command to change it back. "
                f"Take back the earlier #{target.number}, {target.action}, instead?",
                "Take it back",
            )
            return


def _notice(action: ActionContext, target: Entry, subject: Entry, viewer: Viewer) -> Card:
    """`subject` is the action that was taken back or, if the target was an undo, the one that stands again."""
    campaign, seen = action.campaign, viewer.sees(action.campaign, subject)
    what = f"#{subject.number}, {subject.action.removeprefix('/')}"
    title = f"Took back {what}" if subject is target else f"Took back undo #{target.number}. Restored {what}"
    told = log_lines(campaign, action.renderer, replace(subject, undone=False), seen, viewer)
    lines = [f"> {line}" for line in truncate_lines("\n".join(told).splitlines(), CROWDED // 2, "lines in /log")]
    about = dict.fromkeys(fact.character for fact in seen if fact.character)
    now = [
        status_line(campaign, action.renderer, campaign.characters[character], action.is_visible_here)
        for character in about
        if character in campaign.characters
    ]
    lines += ["", "**As things now stand**", *truncate_lines(now, CROWDED, "in /party show")] if now else []
    if campaign.scenes.keys() - action.tx.before.scenes.keys():
        lines += ["", "A group is split off again. /party rejoin brings it back."]
    card = text_card(*lines, title=title)
    card.panels[0].footer = f"#{action.tx.number}"
    return card


def _label(campaign: Campaign, entry: Entry) -> str:
    names = list(dict.fromkeys(campaign.name_of(fact.character) for fact in entry.facts if fact.character))
    about = f"of #{entry.undoes}" if entry.undoes else listed(names[:6])
    return f"#{entry.number} {entry.action} {about}"
