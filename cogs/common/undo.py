"""/undo: taking back an action, a whole call, one roll, or an earlier undo."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from cogs.common.calls.correction import find_call, find_entry
from cogs.core.delivery.undo_notice import action_behind
from cogs.core.request import autocomplete
from cogs.core.request.context import ActionContext, CampaignContext, Context
from cogs.core.request.decorators import Cog, command
from cogs.core.request.menus import MenuEntry, Place
from cogs.core.request.options import option
from cogs.core.ui.event_text import lines_by_character
from cogs.core.ui.i18n import N_, _, and_list, translate
from cogs.core.ui.markdown import plain_text
from rules.actions import corrections
from rules.actions.corrections import NO_ROLL
from rules.actions.undo import rehearsal, undo
from rules.model.call_history import CallHistory, only_settles
from rules.model.campaign import Character
from rules.model.events import (
    CallCorrected,
    ChannelChanged,
    CheckRequested,
    CheckRolled,
    DeadlineChanged,
    GmChanged,
    OwnerChanged,
    Renamed,
)
from rules.model.journal import Entry, Fact, Viewer
from rules.refusal import Refusal

SUGGESTIONS = 25
_ONE_ROLL = re.compile(r"\s*#?\s*[0-9]+\s*:\s*(.+)")

_Target = tuple[Entry, Character | None]
"""An entry, or one character's roll in it."""


async def recent_entries(ctx: Context, typed: str) -> list[autocomplete.Suggestion]:
    campaign_ctx = await ctx.campaign(gm=True)
    entries = await ctx.store.journal.undoable(campaign_ctx.campaign, 2 * SUGGESTIONS if typed else SUGGESTIONS)
    targets = {label: target for entry in entries for label, target in _suggestions(campaign_ctx, entry)}
    offered: list[autocomplete.Suggestion] = []
    histories: dict[int, CallHistory] = {}
    for suggestion in autocomplete.matching(targets, typed):
        if len(offered) < SUGGESTIONS and await _would_work(campaign_ctx, *targets[suggestion], histories):
            offered.append(suggestion)
    return offered


class Undo(Cog):
    @command(
        "GM: undo the latest action in this channel, with all its consequences.",
        gm=True,
        menus=[MenuEntry(Place.SESSION, "Undo an earlier roll or action", "entry", required="entry")],
    )
    async def undo(
        self,
        action: ActionContext,
        entry: str | None = option(
            "Pick an earlier call, one roll, or an undo to reverse. Leave empty for the latest action.",
            label=N_("What to undo"),
            autocomplete=recent_entries,
        ),
    ) -> None:
        target = await _find(action, entry)
        if chosen := _ONE_ROLL.fullmatch(entry or ""):
            await _take_back_roll(action, target, action.character(chosen[1]))
            return
        undo(action.tx, target, await action.ctx.store.journal.undone_with(action.campaign, target))
        undone = await action_behind(action.ctx.store.journal, action.campaign, target)
        seen = Viewer(action.ctx.channel).sees(action.campaign, undone)
        action.publish.private, action.publish.hide_command = not seen, len(seen) < len(undone.facts)


async def _find(action: ActionContext, typed: str | None) -> Entry:
    if typed is None:
        latest = await action.ctx.store.journal.latest_undoable(action.campaign, action.ctx.channel)
        if latest is None:
            raise Refusal("There is nothing to undo in this channel. /log shows what was done elsewhere.")
        if not action.ctx.origin:  # a screen's button has said what it takes back
            await _confirm_passing_over(action, latest)
        typed = str(latest.number)
    return await find_entry(action, typed)


async def _take_back_roll(action: ActionContext, entry: Entry, character: Character) -> None:
    """Take back one character's roll, out of an entry that holds more."""
    call = _call_rolled_on(entry, character)
    corrections.take_back_roll(action.tx, await find_call(action, str(call)), character)
    action.publish.hide_command = character.unseen or action.tx.channel != action.ctx.channel


def _call_rolled_on(entry: Entry, character: Character) -> int:
    for fact in _rolls(entry):
        if fact.call and fact.character == character.id:
            return fact.call
    raise Refusal(NO_ROLL, name=character.name, entry=entry.number)


async def _would_work(
    campaign_ctx: CampaignContext, entry: Entry, character: Character | None, histories: dict[int, CallHistory]
) -> bool:
    """Try to undo a marked entry, or one character's roll in it, unsaved. `histories` keeps the calls read so far."""
    campaign, journal = campaign_ctx.campaign, campaign_ctx.ctx.store.journal
    try:
        if character is None:
            entry = replace(await journal.with_snapshots(campaign, entry.number) or entry, facts=entry.facts)
            undo(rehearsal(campaign), entry, await journal.undone_with(campaign, entry))
        else:
            call = _call_rolled_on(entry, character)
            if call not in histories:
                histories[call] = await find_call(campaign_ctx, str(call))
            corrections.take_back_roll(rehearsal(campaign), histories[call], character)
    except Refusal:
        return False
    return True


async def _confirm_passing_over(action: ActionContext, target: Entry) -> None:
    """Ask first if the GM's own latest action cannot be undone, as that is probably the one they mean."""
    ctx = action.ctx
    for entry in await ctx.store.journal.passed_over(action.campaign, ctx.channel, ctx.person, target.number):
        if any(
            isinstance(fact.event, OwnerChanged | GmChanged | ChannelChanged | Renamed | DeadlineChanged)
            for fact in entry.facts
        ):
            ctx.confirm(
                _(
                    "Your last action (#{number}, {action}) cannot be undone, but you can change it back with a "
                    "command. Undo #{earlier}, {earlier_action}, instead?",
                    number=entry.number,
                    action=translate(entry.action),
                    earlier=target.number,
                    earlier_action=translate(target.action),
                ),
                _("Undo it"),
            )
            return
    if ctx.answered:
        question = _(
            "More has happened since I asked. Undo #{number}, {action}, instead?",
            number=target.number,
            action=translate(target.action),
        )
        ctx.confirm(question, _("Undo it"))


def _suggestions(campaign_ctx: CampaignContext, entry: Entry) -> Iterator[tuple[autocomplete.Suggestion, _Target]]:
    """Offer an entry and, unless it is just one character's roll, each roll in it."""
    campaign, renderer, number = campaign_ctx.campaign, campaign_ctx.renderer, entry.number
    rolled = {fact.character: _result(campaign_ctx, entry, fact) for fact in _rolls(entry) if fact.character}
    checks = [f.event.check for f in entry.facts if isinstance(f.event, CheckRequested) and f.call == number]
    corrects = next((fact.event.call for fact in entry.facts if isinstance(fact.event, CallCorrected)), None)
    settles = only_settles(entry, entry.earlier_calls)
    if entry.undoes:
        label = _("#{number} undo of #{undone}", number=number, undone=entry.undoes)
    elif corrects:
        label = _("#{number} correction of #{call}", number=number, call=corrects)
    elif settles and len(rolled) == 1:
        label = f"#{number} {rolled.popitem()[1]}"
    elif checks and not settles:
        label = _("#{number} the whole call: {call}", number=number, call=plain_text(renderer.heading(checks).title))
    else:
        names = list(dict.fromkeys(campaign.name_of(fact.character) for fact in entry.facts if fact.character))
        label = f"#{number} {translate(entry.action)} {and_list(names[:6])}"
    yield (label, str(number)), (entry, None)
    for character in filter(None, map(campaign.characters.get, rolled)):
        hint = rolled[character.id].removeprefix(character.name).strip()
        yield autocomplete.with_hint(f"#{number}: {character.name}", hint), (entry, character)


def _rolls(entry: Entry) -> list[Fact]:
    return [fact for fact in entry.standing if isinstance(fact.event, CheckRolled) and fact.call]


def _result(campaign_ctx: CampaignContext, entry: Entry, roll: Fact) -> str:
    """Return the sentence that tells how a character's first roll in an entry came out."""
    own = ((entry, fact) for fact in entry.standing if fact.character == roll.character)
    lines = lines_by_character(campaign_ctx.campaign, campaign_ctx.renderer, own)[roll.character]
    name = campaign_ctx.campaign.name_of(roll.character or 0)
    return next((plain_text(line.text) for line in lines if line.mark), name)
