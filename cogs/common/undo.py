"""/undo."""

from msgspec.structs import replace

from cogs.kit import completion
from cogs.kit.act import Act
from cogs.kit.caller import Caller
from cogs.kit.card import Card, note
from cogs.kit.commands import Cog, command
from cogs.kit.entry_card import CROWDED, within
from cogs.kit.party_card import status_line
from cogs.kit.telling import logged
from cogs.kit.visit import Visit
from rules.campaign import Campaign
from rules.events import ChannelChanged, Given, GmChanged, Renamed
from rules.journal import Entry, Viewer
from rules.names import listed
from rules.refusal import Refusal
from rules.undo import undo


async def recent_entries(caller: Caller, typed: str) -> list[completion.Suggestion]:
    look = await completion.look_of(caller)
    look.require_gm()
    entries = await caller.store.journal.undoable(look.campaign, 50 if typed else 25)
    return completion.matching([(_label(look.campaign, entry), str(entry.number)) for entry in entries], typed)


class Undo(Cog):
    @command(
        "GM: take back this channel's latest action, with all that followed from it.",
        suggest={"entry": recent_entries},
        options={"entry": "An earlier entry instead, by its number. Pick an undo to take the undo back."},
    )
    async def undo(self, visit: Visit, entry: str | None = None) -> None:
        async with visit.act(gm=True) as act:
            target = await _find(act, entry)
            undo(act.table, target)
            subject = (target.undoes and await visit.store.journal.entry(act.campaign, target.undoes)) or target
            act.outdates = subject.earlier_calls | target.earlier_calls | {subject.number}
            seen = Viewer(visit.channel).sees(act.campaign, subject)
            act.private, act.discreet = not seen, len(seen) < len(subject.facts)
            act.draw = lambda viewer: _notice(act, target, subject, viewer)


async def _find(act: Act, typed: str | None) -> Entry:
    journal = act.caller.store.journal
    if typed is None:
        if latest := await journal.latest_undoable(act.campaign, act.caller.channel):
            await _confirm_passing_over(act, latest)
            return latest
        raise Refusal("There is nothing to undo in this channel. /log shows what was done elsewhere.")
    number = typed.strip().removeprefix("#").strip().partition(" ")[0]
    entry = await journal.entry(act.campaign, int(number)) if number.isdecimal() and len(number) < 12 else None
    if entry is None:
        raise Refusal("This campaign has no such entry. /log shows each entry's number.")
    return entry


async def _confirm_passing_over(act: Act, target: Entry) -> None:
    """A GM who has just given a character to the wrong person means that, not whatever came before."""
    caller = act.caller
    for entry in await caller.store.journal.passed_over(act.campaign, caller.channel, caller.person, target.number):
        if any(isinstance(fact.event, Given | GmChanged | ChannelChanged | Renamed) for fact in entry.facts):
            caller.confirm(
                f"Your #{entry.number}, {entry.action}, cannot be undone: use a command to change it back. "
                f"Take back the earlier #{target.number}, {target.action}, instead?",
                "Take it back",
            )
            return


def _notice(act: Act, target: Entry, subject: Entry, viewer: Viewer) -> Card:
    """`subject` is the action that was taken back or, if the target was an undo, the one that stands again."""
    campaign, seen = act.campaign, viewer.sees(act.campaign, subject)
    what = f"#{subject.number}, {subject.action.removeprefix('/')}"
    title = f"Took back {what}" if subject is target else f"Took back undo #{target.number}. Restored {what}"
    told = logged(campaign, act.voice, replace(subject, undone=False), seen, viewer)
    lines = [f"> {line}" for line in within("\n".join(told).splitlines(), CROWDED // 2, "lines in /log")]
    about = dict.fromkeys(fact.character for fact in seen if fact.character)
    now = [
        status_line(campaign, act.voice, campaign.characters[character], act.open_to_table)
        for character in about
        if character in campaign.characters
    ]
    lines += ["", "**As things now stand**", *within(now, CROWDED, "in /party show")] if now else []
    if campaign.scenes.keys() - act.table.before.scenes.keys():
        lines += ["", "A group is split off again. /party rejoin brings it back."]
    card = note(*lines, title=title)
    card.panels[0].footer = f"#{act.table.number}"
    return card


def _label(campaign: Campaign, entry: Entry) -> str:
    names = list(dict.fromkeys(campaign.name_of(fact.character) for fact in entry.facts if fact.character))
    about = f"of #{entry.undoes}" if entry.undoes else listed(names[:6])
    return f"#{entry.number} {entry.action} {about}"
