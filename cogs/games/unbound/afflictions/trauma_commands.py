"""The /unbound trauma commands, and the buttons and form of a proposal."""

from cachetools import TTLCache

from cogs.core.game_cog import GameGroup
from cogs.core.request import autocomplete
from cogs.core.request.context import ActionContext, CampaignContext, Context
from cogs.core.request.decorators import command, control
from cogs.core.request.menus import MenuEntry, Place
from cogs.core.request.options import Modifier, option
from cogs.core.ui.card import REFUSED, Button, Card, Control, control_id, text_card
from cogs.core.ui.i18n import _
from cogs.core.ui.markdown import escape
from cogs.core.ui.refusals import explain
from cogs.games.unbound import options
from cogs.games.unbound.afflictions.insanity_commands import point_menu
from cogs.games.unbound.afflictions.trauma_form import EXAMPLES, example_fields, form_for, read_form
from cogs.games.unbound.afflictions.trauma_text import MEANINGS, quoted, trauma_lines
from cogs.games.unbound.terms import name_of
from rules.games.unbound import actions, edits
from rules.games.unbound.afflictions import trauma as rules
from rules.games.unbound.tables import TRAUMA_TYPES, TraumaType, Way
from rules.model.campaign import Campaign, Character
from rules.parsing.names import clean_text
from rules.refusal import Refusal


def examples(campaign_ctx: CampaignContext) -> list[autocomplete.Suggestion]:
    kind = campaign_ctx.ctx.interaction.namespace.type
    return [autocomplete.with_hint(_(e.name), _(e.notes)) for e in EXAMPLES if kind in (None, e.type)]


TYPE_CHOICES = {
    "quirk": "Quirk: a habit",
    "trigger": "Trigger: sets an emotion",
    "acute": "Acute: from one event",
    "chronic": "Chronic: may worsen",
    "complex": "Complex: grown from others",
}
DRAFTS, DRAFT_SECONDS = 1000, 60 * 60


class Traumas(GameGroup, name="trauma", description="Give, trigger and treat Trauma"):
    under = "unbound"

    def __init__(self) -> None:
        super().__init__()
        self.drafts: TTLCache[int, dict[str, str]] = TTLCache(DRAFTS, DRAFT_SECONDS)
        """What was typed in each refused form. Discord cannot answer a form with a form, so a button reopens it."""

    @command("GM: offer a player a Trauma", menus=[MenuEntry(Place.CHARACTERS, "Offer a Trauma", "character")])
    async def propose(
        self,
        ctx: Context,
        type_: TraumaType | None = option("Its type. Leave empty to read about each", choices=TYPE_CHOICES),
        character: str | None = options.CHARACTER,
        example: str | None = option("An example to start from", autocomplete=autocomplete.from_campaign(examples)),
    ) -> None:
        campaign_ctx = await ctx.campaign(gm=True)
        campaign, offered = campaign_ctx.campaign, campaign_ctx.character(character)
        if type_:
            start = example_fields(type_, example) if example else {}
            await ctx.responder.ask(form_for(campaign, offered, type_, start))
        elif example:
            raise Refusal("To start from an example, choose its `type` too.")
        else:
            await ctx.send_private(_offer_card(campaign, offered))

    @control("unbound-offer", "Trauma or Insanity")
    async def offer(self, ctx: Context, character: int) -> None:
        campaign_ctx = await ctx.campaign(gm=True)
        await ctx.send_private(_offer_card(campaign_ctx.campaign, campaign_ctx.clicked(character)))

    @control("unbound-dismiss", "Neither")
    async def dismiss(self, ctx: Context, character: int) -> None:
        async with ctx.transaction(gm=True) as action:
            action.tx.force_rule(action.clicked(character), rules.dismiss_offer)

    @control("unbound-form", "Propose a Trauma")
    async def open_form(self, ctx: Context, character: int, kind: int, draft: int | None = None) -> None:
        campaign_ctx = await ctx.campaign(gm=True)
        typed = {} if draft is None else self.drafts.get(draft)
        if typed is None:
            raise Refusal("That form has expired. Start again with /unbound trauma propose.")
        await ctx.responder.ask(
            form_for(campaign_ctx.campaign, campaign_ctx.clicked(character), TRAUMA_TYPES[kind], typed)
        )

    @control("unbound-propose", "Propose a Trauma")
    async def submit(self, ctx: Context, character: int, kind: int) -> None:
        campaign = (await ctx.campaign(gm=True)).campaign
        try:
            async with ctx.transaction(gm=True) as action:
                offered = action.clicked(character)
                trauma = read_form(offered.sheet, TRAUMA_TYPES[kind], ctx.form)
                actions.propose_trauma(action.tx, offered, trauma, await _cards(action, offered))
        except Refusal as refusal:
            draft = ctx.interaction.id
            self.drafts[draft] = ctx.form
            back = Button(_("Back to the form"), control_id("unbound-form", campaign.id, character, kind, draft), True)
            lines = [
                _("The Trauma hasn't been offered yet."),
                explain(refusal),
                *quoted(clean_text(ctx.form.get("notes", ""))),
            ]
            await ctx.send_private(text_card(*lines, colour=REFUSED, controls=[back]))

    @control("unbound-accept", "Accept")
    async def accept(self, ctx: Context, character: int, proposal: int) -> None:
        async with ctx.transaction(card=_clicked_card(ctx, proposal)) as action:
            offered = action.clicked(character)
            actions.accept_trauma(action.tx, offered, proposal, await _cards(action, offered), ctx.person)

    @control("unbound-decline", "Decline")
    async def decline(self, ctx: Context, character: int, proposal: int) -> None:
        async with ctx.transaction(card=_clicked_card(ctx, proposal)) as action:
            offered, withdrawn = action.clicked(character), action.campaign.owner_of(character) != ctx.person
            actions.decline_trauma(action.tx, offered, proposal, await _cards(action, offered), withdrawn=withdrawn)

    @command(
        "Read one Trauma in full",
        menus=[MenuEntry(Place.SHEET, "Read a Trauma in full", "trauma", offered=options.has_trauma)],
    )
    async def show(
        self, ctx: Context, trauma: str = options.HELD_TRAUMA, character: str | None = options.CHARACTER
    ) -> None:
        campaign_ctx = await ctx.campaign()
        marked = options.bearer(campaign_ctx, character, trauma)
        lines = trauma_lines(
            rules.find_trauma(marked.sheet.traumas, trauma), campaign_ctx.campaign.settings, notes=True
        )
        await ctx.send_private(text_card(*lines, title=escape(marked.name), colour=campaign_ctx.renderer.colour))

    @command(
        "Set off a Trigger",
        menus=[
            MenuEntry(Place.FRIGHTEN, "Set off a Trigger", "character trauma", offered=options.has_trigger),
            MenuEntry(Place.SHEET, "Face a Trigger", "trauma rolled", offered=options.has_trigger),
        ],
    )
    async def trigger(
        self,
        action: ActionContext,
        trauma: str = option("Which Trauma", autocomplete=options.traumas(only="trigger")),
        character: str | None = options.CHARACTER,
        rolled: str | None = options.ROLLED,
    ) -> None:
        struck = options.bearer(action, character, trauma)
        with action.manual_dice(rolled, struck):
            actions.fire_trigger(action.tx, struck, trauma, roll_now=options.rolls_now(action, struck, rolled))

    @command(
        "Treat a Trauma",
        menus=[
            MenuEntry(
                Place.CHARACTERS, "Treat a Trauma", "character trauma way bonus days", offered=options.has_trauma
            ),
            MenuEntry(Place.SHEET, "Treat a Trauma", "trauma way bonus days rolled", offered=options.has_trauma),
        ],
    )
    async def treat(
        self,
        action: ActionContext,
        trauma: str = options.HELD_TRAUMA,
        way: Way = options.WAY,
        bonus: Modifier = options.BONUS,
        days: options.Days | None = options.DAYS,
        result: str | None = options.RESULT,
        character: str | None = options.CHARACTER,
        rolled: str | None = options.ROLLED,
    ) -> None:
        treated = options.bearer(action, character, trauma)
        with action.manual_dice(rolled, treated):
            action.tx.run_rule(treated, rules.treat, trauma, options.attempt(action, way, bonus, days, result, rolled))

    @command("GM: raise a Trauma's DC", gm=True)
    async def worsen(
        self,
        action: ActionContext,
        trauma: str = options.HELD_TRAUMA,
        chronic: bool = option("Turn Acute to Chronic instead", default=False),
        character: str | None = options.CHARACTER,
    ) -> None:
        action.tx.force_rule(options.bearer(action, character, trauma), rules.worsen, trauma, chronic=chronic)

    @command("GM: turn Chronic to Acute, or lower the DC", gm=True)
    async def ease(
        self, action: ActionContext, trauma: str = options.HELD_TRAUMA, character: str | None = options.CHARACTER
    ) -> None:
        action.tx.force_rule(options.bearer(action, character, trauma), rules.ease, trauma)

    @command(
        "GM: remove a Trauma, or withdraw an offer",
        gm=True,
        menus=[MenuEntry(Place.CHARACTERS, "Remove a Trauma", "character trauma", offered=options.has_trauma)],
    )
    async def remove(
        self,
        action: ActionContext,
        trauma: str = option("Which Trauma", autocomplete=options.traumas(proposed=True)),
        character: str | None = options.CHARACTER,
    ) -> None:
        freed = options.bearer(action, character, trauma, proposed=True)
        actions.remove_trauma(action.tx, freed, trauma, await _cards(action, freed))

    @command("GM: change a Trauma", gm=True)
    async def edit(
        self,
        action: ActionContext,
        trauma: str = options.HELD_TRAUMA,
        field: str = option("What to change", autocomplete=options.fields(edits.TRAUMA_FIELDS)),
        value: str = option("Its new value"),
        character: str | None = options.CHARACTER,
    ) -> None:
        action.tx.force_rule(options.bearer(action, character, trauma), edits.edit_trauma, trauma, field, value)


def _clicked_card(ctx: Context, proposal: int) -> int | None:
    """Return the proposal if the button was on its own card, and None if it was on the private sheet."""
    return None if ctx.interaction.message and ctx.interaction.message.flags.ephemeral else proposal


async def _cards(action: ActionContext, character: Character) -> actions.Cards:
    entries = [await action.ctx.store.journal.entry(action.campaign, p.id) for p in character.sheet.proposals]
    return {entry.number: entry.channel for entry in entries if entry}


def _offer_card(campaign: Campaign, character: Character) -> Card:
    """Draw the GM's choice of a type of Trauma, or a point of Insanity."""
    controls: list[Control] = [point_menu(campaign, character)]
    for index, kind in enumerate(TRAUMA_TYPES):
        if kind != "complex" or character.sheet.traumas:
            controls.append(Button(name_of(kind), control_id("unbound-form", campaign.id, character.id, index)))
    if character.sheet.offer_open:
        controls.append(Button(_("Neither"), control_id("unbound-dismiss", campaign.id, character.id)))
    advice = _(
        "Press a type of Trauma to write one, or add a point of Insanity from the menu. You can do both, or neither. "
        "Talk a Trauma over with the player first."
    )
    title = _("For {name}", name=escape(character.name))
    return text_card(advice, "", *map(_, MEANINGS.values()), title=title, controls=controls)
