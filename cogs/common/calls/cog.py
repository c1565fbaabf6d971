"""The buttons on a call's card, and /call for when the card is out of reach."""

from discord import app_commands

from cogs.common.calls.correction import call_title, difficulty_form, find_call, read_difficulty, recent_calls
from cogs.core.request import autocomplete
from cogs.core.request.autocomplete import name_lists
from cogs.core.request.context import ActionContext, CampaignContext, Context
from cogs.core.request.decorators import Cog, command, control
from cogs.core.request.menus import MenuEntry, Place, owes
from cogs.core.request.options import option
from cogs.core.ui.card import Button, control_id, text_card
from cogs.core.ui.dice_form import dice_form, read_dice
from cogs.core.ui.entry_card import facts_on_card
from cogs.core.ui.i18n import N_, _
from cogs.core.ui.modal import MOST_CHOICES
from rules.actions import calls, corrections, deadlines
from rules.model.campaign import Character
from rules.model.journal import Entry, Viewer
from rules.model.transaction import PAUSED
from rules.parsing.durations import parse_deadline, seconds_of
from rules.refusal import Refusal


@name_lists
def owing_names(campaign_ctx: CampaignContext) -> list[str]:
    return [character.name for character in campaign_ctx.playable_characters if character.owed]


async def suggest_calls(ctx: Context, typed: str) -> list[autocomplete.Suggestion]:
    campaign_ctx = await ctx.campaign(gm=True)
    checks = {
        owed.call: owed.check for character in campaign_ctx.campaign.characters.values() for owed in character.owed
    }
    labels = [(call_title(campaign_ctx, call, [checks[call]]), str(call)) for call in sorted(checks)]
    return autocomplete.matching(labels[::-1], typed)


class Calls(Cog):
    call = app_commands.Group(
        name="call", description="GM: roll, correct, repost or cancel calls, or excuse someone from them."
    )

    @control("roll", "Roll")
    async def roll(self, ctx: Context, call: int) -> None:
        async with ctx.transaction(card=call) as action:
            for character in own_owing(action, call):
                calls.roll_call(action.tx, character, call)

    @control("rest", "Roll for the rest")
    async def roll_for_the_rest(self, ctx: Context, call: int) -> None:
        async with ctx.transaction(gm=True, card=call) as action:
            for character in all_owing(action, call):
                calls.roll_call(action.tx, character, call)

    @control("dice", "My dice")
    async def ask_for_dice(self, ctx: Context, call: int, character: int | None = None, sheet: int = 0) -> None:
        """Open the dice form. Someone who could roll for several characters first picks one."""
        if character and sheet:
            ctx.return_to("screen", character)
        campaign_ctx = await ctx.campaign()
        campaign_ctx.require_manual_dice()
        campaign = campaign_ctx.campaign
        waiting = all_owing(campaign_ctx, call) if campaign_ctx.gm else own_owing(campaign_ctx, call)
        if character:
            waiting = [still_owing(campaign_ctx, call, character)]
        if campaign.is_paused(waiting[0], ctx.channel):
            raise Refusal(PAUSED)
        if len(waiting) == 1:
            campaign_ctx.require_manual_dice(waiting[0])
            form = dice_form(campaign, campaign_ctx.renderer, waiting[0], call, from_sheet=bool(sheet))
            await ctx.responder.ask(form)
            return
        buttons = [Button(c.name, control_id("dice", campaign.id, call, c.id)) for c in waiting[:MOST_CHOICES]]
        await ctx.send_private(text_card(_("Whose dice do you want to enter?"), controls=buttons))

    @control("dice-form", "My dice")
    async def enter_dice(self, ctx: Context, call: int, character: int, sheet: int) -> None:
        if sheet:
            ctx.return_to("screen", character)
        async with ctx.transaction(card=None if sheet else call) as action:
            rolling = still_owing(action, call, character)
            action.require_manual_dice(rolling)
            owed = next(owed for owed in rolling.owed if owed.call == call)
            calls.roll_owed(action.tx, rolling, owed, given=read_dice(action.renderer, ctx.form))

    @control("reveal-rolls", "Reveal")
    async def reveal_clicked(self, ctx: Context, call: int) -> None:
        async with ctx.transaction(gm=True, card=call) as action:
            facts = facts_on_card(action.campaign, await card_entries(action, call), action.viewer)
            rolled = {fact.character for fact in facts if fact.blind}
            calls.reveal_results(action.tx, [c for c in action.campaign.characters.values() if c.id in rolled])

    @command(
        "GM: show the players how their blind rolls went.",
        group=call,
        name="reveal",
        gm=True,
        menus=[MenuEntry(Place.IN_PLAY, "Reveal the blind rolls", offered=lambda campaign, c: c.blind is not None)],
    )
    async def reveal_rolls(
        self, action: ActionContext, who: str | None = option("Names, with commas between. Leave empty for everyone.")
    ) -> None:
        calls.reveal_results(action.tx, action.who(who) if who else list(action.campaign.characters.values()))

    @control("details", "Why?")
    async def explain(self, ctx: Context, call: int) -> None:
        campaign_ctx = await ctx.campaign()
        entries = await card_entries(campaign_ctx, call)
        await ctx.send_private(campaign_ctx.why(entries))

    @control("more", "More…")
    async def show_more(self, ctx: Context, call: int) -> None:
        """Show the game's own buttons that did not fit on the card, as far as they are the user's to press."""
        campaign_ctx = await ctx.campaign()
        campaign, own = campaign_ctx.campaign, {None, *(c.id for c in campaign_ctx.playable_characters)}
        facts = facts_on_card(campaign, await card_entries(campaign_ctx, call), Viewer(ctx.channel))
        buttons = [b for b in campaign_ctx.renderer.controls(campaign, ctx.channel, call, facts) if b.character in own]
        buttons = [button for button in buttons if campaign_ctx.gm or not button.for_gm]
        if not buttons:
            raise Refusal("There is nothing more for you to do on this card.")
        await ctx.send_private(
            text_card(_("What you can do about #{call}:", call=call), controls=buttons[:MOST_CHOICES])
        )

    @command(
        "GM: post this channel's open call again at the bottom, and remind those who still have to roll.",
        group=call,
        menus=[MenuEntry(Place.IN_PLAY, "Post the open call again", offered=owes)],
    )
    async def repost(self, ctx: Context) -> None:
        campaign_ctx = await ctx.campaign(gm=True)
        calls_open = open_calls(campaign_ctx)
        if not all(map(campaign_ctx.is_visible_here, calls_open.values())):
            ctx.confirm(
                _("That call was made in a channel that some people here cannot see. Show its card here anyway?"),
                _("Repost here"),
            )
        if campaign_ctx.nearest_scene.id in campaign_ctx.campaign.pauses:
            raise Refusal("The scene is paused. Use /scene resume first.")
        owing = campaign_ctx.campaign.owing
        seen = [call for call in sorted(calls_open) if not all(character.unseen for character in owing(call))]
        if not seen:
            raise Refusal(
                "Only characters that the players cannot see still have to roll. Use /call roll to roll for them."
            )
        for number in seen:
            await self.services.cards.repost(campaign_ctx.campaign.info, number, ctx.responder, ctx.channel)

    @command(
        "GM: roll for the characters who still have to roll.",
        group=call,
        name="roll",
        gm=True,
        menus=[MenuEntry(Place.IN_PLAY, "Roll for someone", "who", offered=owes, required="who")],
    )
    async def roll_for(
        self,
        action: ActionContext,
        who: str | None = option(
            "Names, with commas between. Leave empty for everyone who still has to roll in this channel.",
            autocomplete=owing_names,
        ),
    ) -> None:
        if who:
            calls.roll_first(action.tx, action.who(who))
        else:
            numbers = open_calls(action)
            calls.roll_first(action.tx, list(action.campaign.characters.values()), lambda owed: owed.call in numbers)

    @command(
        "GM: let characters skip their waiting rolls.",
        group=call,
        gm=True,
        menus=[MenuEntry(Place.IN_PLAY, "Excuse someone", "who", offered=owes)],
    )
    async def excuse(
        self, action: ActionContext, who: str = option("Names, with commas between.", autocomplete=owing_names)
    ) -> None:
        for character in action.who(who):
            calls.drop(action.tx, character, excused=True)

    @command(
        "GM: cancel this channel's open calls. Rolls that were already made still count.",
        group=call,
        gm=True,
        menus=[MenuEntry(Place.IN_PLAY, "Cancel the open call", offered=owes)],
    )
    async def cancel(self, action: ActionContext) -> None:
        cancelled = open_calls(action)
        for character in action.campaign.characters.values():
            calls.drop(action.tx, character, lambda owed: owed.call in cancelled, excused=True)

    @command(
        "GM: change a call's difficulty. The same dice are used to work out the new results.",
        group=call,
        menus=[MenuEntry(Place.IN_PLAY, "Correct the last call's difficulty")],
    )
    async def correct(
        self,
        ctx: Context,
        number: str | None = option(
            "The number at the bottom of the call's card. Leave empty for the last call in this channel.",
            autocomplete=recent_calls,
        ),
    ) -> None:
        campaign_ctx = await ctx.campaign(gm=True)
        history = await find_call(campaign_ctx, number)
        await ctx.responder.ask(difficulty_form(campaign_ctx, history, from_screen=bool(ctx.origin)))

    @control("correct-form", "/call correct")
    async def submit_correction(self, ctx: Context, call: int, screen: int) -> None:
        if screen:
            ctx.return_to("screen", 0)
        async with ctx.transaction(gm=True) as action:
            history = await find_call(action, str(call))
            corrections.correct(action.tx, history, read_difficulty(action.tx.ruleset, history, ctx.changed))
            action.publish.hide_command = action.tx.channel != ctx.channel

    @command(
        "GM: give an open call a new deadline, or none.",
        group=call,
        gm=True,
        menus=[MenuEntry(Place.IN_PLAY, "Change a call's deadline", "within number", offered=owes)],
    )
    async def deadline(
        self,
        action: ActionContext,
        within: app_commands.Range[str, 1, 100] = option(
            "How long from now, in real time, such as 10m, 12h or 3 days. Type off for no deadline.",
            label=N_("Time to roll"),
        ),
        number: str | None = option(
            "The number at the bottom of the call's card. Leave empty for the newest open call in this channel.",
            label=N_("Call"),
            autocomplete=suggest_calls,
        ),
    ) -> None:
        seconds = seconds_of(parse_deadline(within))
        typed = str(max(open_calls(action))) if number is None else number.strip().removeprefix("#").partition(" ")[0]
        call = next((call for call in action.campaign.open_calls() if str(call) == typed), None)
        if call is None:
            raise Refusal("No open call has that number. /party show lists who still has to roll, and on which card.")
        deadlines.change(action.tx, call, seconds, action.ctx.now)


def all_owing(campaign_ctx: CampaignContext, call: int) -> list[Character]:
    if waiting := campaign_ctx.campaign.owing(call):
        return waiting
    raise Refusal("That card is outdated: nobody has to roll on it any more.")


def own_owing(campaign_ctx: CampaignContext, call: int) -> list[Character]:
    campaign, person = campaign_ctx.campaign, campaign_ctx.ctx.person
    if own := [character for character in all_owing(campaign_ctx, call) if campaign.owner_of(character.id) == person]:
        return own
    if campaign_ctx.gm:
        raise Refusal(
            "None of your own characters has to roll here. To roll for the players, press **Roll for the rest**."
        )
    raise Refusal("You have nothing to roll on this card.")


def open_calls(campaign_ctx: CampaignContext) -> dict[int, int | None]:
    """This channel's open calls, each with its channel. If it has none, those that its scene owes elsewhere."""
    campaign, channel = campaign_ctx.campaign, campaign_ctx.ctx.channel
    here = [owed for character in campaign.characters.values() for owed in character.owed if owed.channel == channel]
    in_scene = [owed for character in campaign.members(campaign_ctx.nearest_scene.id) for owed in character.owed]
    if here or in_scene:
        return {owed.call: owed.channel for owed in here or in_scene}
    raise Refusal("No call is open in this channel. /party show lists who still has to roll.")


def still_owing(campaign_ctx: CampaignContext, call: int, character_id: int) -> Character:
    character = campaign_ctx.clicked(character_id)
    if not any(owed.call == call for owed in character.owed):
        raise Refusal("{name} has no roll left on that card, so nothing was rolled.", name=character.name)
    return character


async def card_entries(campaign_ctx: CampaignContext, call: int) -> list[Entry]:
    if entries := await campaign_ctx.ctx.store.journal.call(campaign_ctx.campaign, call):
        return entries
    raise Refusal("That card is outdated. /help shows what you can do now.")
