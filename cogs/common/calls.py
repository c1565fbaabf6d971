"""The buttons on a call's card, and /call for when the card is out of reach."""

from collections.abc import Iterable

from discord import app_commands

from cogs.core.request.action_context import ActionContext
from cogs.core.request.campaign_context import CampaignContext
from cogs.core.request.context import Context
from cogs.core.request.decorators import Cog, command, control
from cogs.core.ui.card import Button, Control, Menu, Option, control_id, text_card
from cogs.core.ui.entry_card import why_card
from cogs.core.ui.modal import Form, TextField
from rules.actions import calls
from rules.model.campaign import Character
from rules.refusal import Refusal

BLANKS = 5
OPTIONS = 25


class Calls(Cog):
    call = app_commands.Group(name="call", description="GM: repost or cancel open calls, or excuse someone from them.")

    @control("roll", "Roll")
    async def roll(self, ctx: Context, call: int) -> None:
        async with ctx.transaction(card=call) as action:
            for character in _own(action, call):
                calls.roll_call(action.tx, character, call)

    @control("rest", "Roll for the rest")
    async def roll_for_the_rest(self, ctx: Context, call: int) -> None:
        async with ctx.transaction(gm=True, card=call) as action:
            for character in _waiting(action, call):
                calls.roll_call(action.tx, character, call)

    @control("dice", "Enter my dice")
    async def ask_for_dice(self, ctx: Context, call: int) -> None:
        campaign_ctx = await ctx.campaign()
        campaign_ctx.require_manual_dice()
        waiting = _waiting(campaign_ctx, call) if campaign_ctx.gm else _own(campaign_ctx, call)
        waiting.sort(key=lambda character: campaign_ctx.campaign.owner_of(character.id) != ctx.person)
        hint = "Faces in order, such as 14 3"
        fields = [TextField(str(c.id), c.name, hint, required=len(waiting) == 1) for c in waiting[:BLANKS]]
        title = "Enter my dice" if len(waiting) <= BLANKS else f"Enter my dice ({BLANKS} of {len(waiting)})"
        await ctx.responder.ask(Form(title, control_id("faces", campaign_ctx.campaign.id, call), fields))

    @control("faces", "Enter my dice")
    async def enter_dice(self, ctx: Context, call: int) -> None:
        async with ctx.transaction(card=call) as action:
            waiting = _waiting(action, call)
            for key, faces in ctx.form.items():
                if faces.strip():
                    character = action.clicked(int(key))
                    if character not in waiting:
                        raise Refusal("{} has already rolled, so none of your dice were used.", character.name)
                    with action.manual_dice(faces, character):
                        calls.roll_call(action.tx, character, call)

    @control("details", "Details")
    async def details(self, ctx: Context, call: int) -> None:
        await _show_in_full(ctx, await ctx.campaign(), call)

    @control("gm", "For the GM")
    async def for_the_gm(self, ctx: Context, call: int) -> None:
        await _show_in_full(ctx, await ctx.campaign(gm=True), call)

    @control("manage", "Excuse or cancel")
    async def manage(self, ctx: Context, call: int) -> None:
        campaign_ctx = await ctx.campaign(gm=True)
        waiting, campaign = _waiting(campaign_ctx, call), campaign_ctx.campaign.id
        options = [Option(character.name, character.id) for character in waiting[:OPTIONS]]
        controls: list[Control] = [
            Menu("Excuse whom?", control_id("excuse", campaign, call), options, many=True),
            Button("Repost", control_id("repost", campaign, call)),
            Button("Cancel the call", control_id("cancel", campaign, call), danger=True),
        ]
        text = "Whoever is excused does not roll. Cancelling excuses all who are left, and what was rolled stands."
        await ctx.send_private(
            text_card(text, "/call excuse takes anyone by name.", title=f"Call #{call}", controls=controls)
        )

    @control("excuse", "Excuse")
    async def excuse_chosen(self, ctx: Context, call: int) -> None:
        async with ctx.transaction(gm=True) as action:
            _excuse(action, [c for c in _waiting(action, call) if c.id in ctx.chosen], {call})

    @control("cancel", "Cancel the call")
    async def cancel_clicked(self, ctx: Context, call: int) -> None:
        async with ctx.transaction(gm=True) as action:
            _excuse(action, _waiting(action, call), {call})

    @control("repost", "Repost")
    async def repost_clicked(self, ctx: Context, call: int) -> None:
        campaign_ctx = await ctx.campaign(gm=True)
        _waiting(campaign_ctx, call)
        await self._repost(ctx, campaign_ctx, [call])

    @command("GM: post this channel's open call again at the bottom, and remind those who owe.", group=call)
    async def repost(self, ctx: Context) -> None:
        campaign_ctx = await ctx.campaign(gm=True)
        calls_open = _open_here(campaign_ctx)
        if not all(map(campaign_ctx.is_visible_here, calls_open.values())):
            ctx.confirm("That call was made where not everyone here can see. Show its card here?", "Repost here")
        await self._repost(ctx, campaign_ctx, sorted(calls_open))

    @command(
        "GM: let characters off the tests that they owe.",
        group=call,
        describe={"who": "Names, with commas between."},
    )
    async def excuse(self, ctx: Context, who: str) -> None:
        async with ctx.transaction(gm=True) as action:
            excused = action.who(who)
            _excuse(action, excused, {owed.call for character in excused for owed in character.owed})

    @command("GM: cancel this channel's open calls. What was rolled stands.", group=call)
    async def cancel(self, ctx: Context) -> None:
        async with ctx.transaction(gm=True) as action:
            _excuse(action, list(action.campaign.characters.values()), set(_open_here(action)))

    async def _repost(self, ctx: Context, campaign_ctx: CampaignContext, numbers: Iterable[int]) -> None:
        if campaign_ctx.nearest_scene.id in campaign_ctx.campaign.pauses:
            raise Refusal("The scene is paused, so calls wait. Use /scene resume first.")
        for number in numbers:
            await self.services.cards.repost(campaign_ctx.campaign.info, number, ctx.responder, ctx.channel)


def _waiting(campaign_ctx: CampaignContext, call: int) -> list[Character]:
    if waiting := campaign_ctx.campaign.owing(call):
        return waiting
    raise Refusal("That card is outdated: nobody owes a roll on it any more.")


def _own(campaign_ctx: CampaignContext, call: int) -> list[Character]:
    if own := [
        c for c in _waiting(campaign_ctx, call) if campaign_ctx.campaign.owner_of(c.id) == campaign_ctx.ctx.person
    ]:
        return own
    if campaign_ctx.gm:
        raise Refusal("None of your own characters has to roll here. For the players, press **Roll for the rest**.")
    raise Refusal("You have nothing to roll on this card.")


def _open_here(campaign_ctx: CampaignContext) -> dict[int, int | None]:
    """This channel's open calls, each with its channel. If it has none, those that its scene owes elsewhere."""
    campaign = campaign_ctx.campaign
    here = [
        o for character in campaign.characters.values() for o in character.owed if o.channel == campaign_ctx.ctx.channel
    ]
    if owed := here or [o for character in campaign.members(campaign_ctx.nearest_scene.id) for o in character.owed]:
        return {check.call: check.channel for check in owed}
    raise Refusal("No call is open in this channel. /party show says who owes a roll.")


def _excuse(action: ActionContext, characters: Iterable[Character], numbers: set[int]) -> None:
    for character in characters:
        calls.drop(action.tx, character, lambda owed: owed.call in numbers, excused=True)


async def _show_in_full(ctx: Context, campaign_ctx: CampaignContext, call: int) -> None:
    entries = await ctx.store.journal.call(campaign_ctx.campaign, call)
    card = why_card(campaign_ctx.campaign, campaign_ctx.renderer, entries, campaign_ctx.viewer) if entries else None
    await ctx.send_private(card or text_card("There is nothing more to show."))
