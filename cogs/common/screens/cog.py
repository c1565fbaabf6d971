"""/gm and /sheet, and their controls. Each action runs the handler of a slash command."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from cogs.common.screens.actions import PAUSE, all_actions, key_of, stamp_of
from cogs.common.screens.cards import STAMPS, gm_screen, player_screen
from cogs.core.request.campaign_context import CampaignContext, playable, require_gm
from cogs.core.request.command_forms import form_fields, form_values, invoke
from cogs.core.request.context import Context
from cogs.core.request.decorators import Cog, command, control
from cogs.core.request.dispatcher import Dispatcher
from cogs.core.ui.card import Card, control_id
from cogs.core.ui.i18n import in_language_of, translate
from cogs.core.ui.modal import Form, SelectField, TextField
from cogs.core.ui.party_card import sheet_card
from cogs.core.ui.renderer import ScreenAction
from rules.model.campaign import Campaign, Character
from rules.model.events import Audience
from rules.model.journal import Viewer
from rules.refusal import Refusal


class Screens(Cog):
    """In a control's id, character 0 stands for the GM's screen."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        dispatcher.pause_value = str(key_of(PAUSE) * STAMPS)

    @command("GM: open your private screen, to run the whole game by buttons and menus.")
    async def gm(self, ctx: Context) -> None:
        await ctx.show_screen(partial(self._draw, 0), new=True)

    @command("Open your character's sheet, to roll, act and see what is in force.")
    async def sheet(self, ctx: Context, character: str | None = None) -> None:
        opened = (await ctx.campaign()).character(character)
        await ctx.show_screen(partial(self._draw, opened.id), new=True)

    @control("gm", "GM")
    async def open_from_card(self, ctx: Context, call: int) -> None:
        """Open the GM's screen, after whatever the card keeps from the players."""
        campaign_ctx = await ctx.campaign(gm=True)
        entries = await ctx.store.journal.call(campaign_ctx.campaign, call)
        if any(fact.audience is Audience.GMS for entry in entries for fact in entry.facts):
            await ctx.send_private(campaign_ctx.why(entries))
        await ctx.show_screen(partial(self._draw, 0), new=True)

    @control("screen", "Refresh")
    async def refresh(self, ctx: Context, character: int | None = None) -> None:
        await ctx.show_screen(partial(self._draw, ctx.chosen[0] if character is None else character))

    @control("sheet", "Show the table")
    async def share_sheet(self, ctx: Context, character: int) -> None:
        campaign_ctx = await ctx.campaign()
        shared, visible = campaign_ctx.clicked(character), campaign_ctx.is_visible_here
        with in_language_of(campaign_ctx.campaign):
            card = sheet_card(campaign_ctx.campaign, campaign_ctx.renderer, shared, Audience.EVERYONE, visible)
        await self.services.cards.send_snapshot(ctx.responder, campaign_ctx.campaign, card)

    @control("do", "a screen")
    async def start_action(self, ctx: Context, character: int, key: int, stamp: int) -> None:
        campaign_ctx, action = await _chosen_action(ctx, character, key, stamp)
        slash_command = self.dispatcher.command(campaign_ctx.campaign, action.command)
        fields = await form_fields(
            ctx, campaign_ctx, slash_command, action.fields, menus=action.menus, required=action.required
        )
        if not fields:
            await self._run(ctx, campaign_ctx, character, action, {})
            return
        ctx.require_as_shown(campaign_ctx.campaign)
        if character:
            fields = [_narrowed(field, action, campaign_ctx.clicked(character)) for field in fields]
        form_id = control_id("do-form", campaign_ctx.campaign.id, character, key, stamp)
        await ctx.responder.ask(Form(translate(action.label), form_id, fields))

    @control("do-menu", "a screen")
    async def pick_action(self, ctx: Context, character: int, menu: int) -> None:
        """`menu` only tells a screen's menus apart, as Discord requires."""
        await self.start_action(ctx, character, *divmod(ctx.chosen[0], STAMPS))

    @control("do-form", "a screen")
    async def submit_action(self, ctx: Context, character: int, key: int, stamp: int) -> None:
        campaign_ctx, action = await _chosen_action(ctx, character, key, stamp)
        await self._run(ctx, campaign_ctx, character, action, ctx.form)

    async def _run(
        self, ctx: Context, campaign_ctx: CampaignContext, character: int, action: ScreenAction, form: Mapping[str, str]
    ) -> None:
        slash_command = self.dispatcher.command(campaign_ctx.campaign, action.command)
        names = {parameter.name for parameter in slash_command.parameters}
        whom = {key: campaign_ctx.clicked(character).name for key in names & {"character", "who"} if character}
        await invoke(ctx, slash_command, {**whom, **action.values, **form_values(slash_command, form)})

    async def _draw(self, character: int, campaign: Campaign, viewer: Viewer) -> Card:
        game = self.services.games.of(campaign.ruleset)
        if character:
            return player_screen(campaign, game, viewer, playable(campaign, viewer, character))
        require_gm(campaign, viewer)
        undoable = await self.services.store.journal.latest_undoable(campaign, viewer.channel or 0)
        return gm_screen(campaign, game, viewer, undoable)


async def _chosen_action(ctx: Context, character: int, key: int, stamp: int) -> tuple[CampaignContext, ScreenAction]:
    """Find the action that a control stands for, and hold it to what the screen showed."""
    ctx.return_to("screen", character)
    campaign_ctx = await ctx.campaign(gm=not character)
    listed = all_actions(campaign_ctx, campaign_ctx.clicked(character) if character else None)
    action = next((action for action in listed if key_of(action) == key), None)
    if action is None:
        raise Refusal("That is no longer offered, so nothing was done. Your screen is up to date now.")
    ctx.expect(lambda campaign: stamp_of(action, campaign, ctx.channel, character) == stamp)
    return campaign_ctx, action


def _narrowed(field: TextField | SelectField, action: ScreenAction, character: Character) -> TextField | SelectField:
    """Keep the choices that fit a character, and pick a lone one. If none fits, the command will say why."""
    if not isinstance(field, SelectField) or field.key not in action.choices:
        return field
    fitting = {value: field.choices[value] for value in action.choices[field.key](character)}
    return replace(field, choices=fitting or field.choices, value=next(iter(fitting)) if len(fitting) == 1 else "")
