"""/gm and /sheet, and their controls. Each action runs the handler of a slash command."""

from collections.abc import Mapping

from msgspec.structs import replace

from cogs.common.screens.actions import all_actions, key_of
from cogs.common.screens.cards import gm_screen, player_screen
from cogs.core.request.campaign_context import CampaignContext
from cogs.core.request.command_forms import form_fields, form_values, invoke
from cogs.core.request.context import Context
from cogs.core.request.decorators import Cog, command, control
from cogs.core.ui.card import Card, control_id
from cogs.core.ui.i18n import in_language_of, translate
from cogs.core.ui.modal import Form, SelectField, TextField
from cogs.core.ui.party_card import sheet_card
from cogs.core.ui.renderer import ScreenAction
from rules.model.campaign import Character
from rules.model.events import Audience
from rules.refusal import Refusal


class Screens(Cog):
    """In a control's id, character 0 stands for the GM's screen."""

    @command("GM: open your private screen, to run the whole game by buttons and menus.")
    async def gm(self, ctx: Context) -> None:
        await ctx.send_private(await _draw(ctx, 0))

    @command("Open your character's sheet, to roll, act and see what is in force.")
    async def sheet(self, ctx: Context, character: str | None = None) -> None:
        campaign_ctx = await ctx.campaign(links=True)
        await ctx.send_private(player_screen(campaign_ctx, campaign_ctx.character(character)))

    @control("gm", "GM")
    async def open_from_card(self, ctx: Context, call: int) -> None:
        """Open the GM's screen, after whatever the card keeps from the players."""
        campaign_ctx = await ctx.campaign(gm=True, links=True)
        entries = await ctx.store.journal.call(campaign_ctx.campaign, call)
        if any(fact.audience is Audience.GMS for entry in entries for fact in entry.facts):
            await ctx.send_private(campaign_ctx.why(entries))
        await ctx.send_private(gm_screen(campaign_ctx))

    @control("screen", "Refresh")
    async def refresh(self, ctx: Context, character: int | None = None) -> None:
        await ctx.responder.update(await _draw(ctx, ctx.chosen[0] if character is None else character))

    @control("sheet", "Show the table")
    async def share_sheet(self, ctx: Context, character: int) -> None:
        campaign_ctx = await ctx.campaign()
        shared, visible = campaign_ctx.clicked(character), campaign_ctx.is_visible_here
        with in_language_of(campaign_ctx.campaign):
            card = sheet_card(campaign_ctx.campaign, campaign_ctx.renderer, shared, Audience.EVERYONE, visible)
        await self.services.cards.send_snapshot(ctx.responder, campaign_ctx.campaign, card)

    @control("roll-owed", "Roll")
    async def roll(self, ctx: Context, character: int) -> None:
        campaign_ctx = await ctx.campaign()
        await self._run(
            ctx, campaign_ctx, character, ScreenAction("", f"{campaign_ctx.campaign.ruleset.key} check"), {}
        )

    @control("do", "a screen")
    async def start_action(self, ctx: Context, character: int, key: int) -> None:
        campaign_ctx = await ctx.campaign(gm=not character)
        action = _find(campaign_ctx, character, key)
        slash_command = self.dispatcher.command(campaign_ctx.campaign, action.command)
        if fields := await form_fields(ctx, campaign_ctx, slash_command, action.fields, menus=action.menus):
            if character:
                fields = [_narrowed(field, action, campaign_ctx.clicked(character)) for field in fields]
            form_id = control_id("do-form", campaign_ctx.campaign.id, character, key_of(action))
            await ctx.responder.ask(Form(translate(action.label), form_id, fields))
        else:
            await self._run(ctx, campaign_ctx, character, action, {})

    @control("do-menu", "a screen")
    async def pick_action(self, ctx: Context, character: int, menu: int) -> None:
        """`menu` only tells a screen's menus apart, as Discord requires."""
        await self.start_action(ctx, character, ctx.chosen[0])

    @control("do-form", "a screen")
    async def submit_action(self, ctx: Context, character: int, key: int) -> None:
        campaign_ctx = await ctx.campaign(gm=not character)
        await self._run(ctx, campaign_ctx, character, _find(campaign_ctx, character, key), ctx.form)

    async def _run(
        self, ctx: Context, campaign_ctx: CampaignContext, character: int, action: ScreenAction, form: Mapping[str, str]
    ) -> None:
        slash_command = self.dispatcher.command(campaign_ctx.campaign, action.command)
        names = {parameter.name for parameter in slash_command.parameters}
        whom = {key: campaign_ctx.clicked(character).name for key in names & {"character", "who"} if character}
        ctx.from_screen = True
        await invoke(ctx, slash_command, {**whom, **action.values, **form_values(slash_command, form)})
        if ctx.saved:
            await ctx.responder.update(await _draw(ctx, character))


async def _draw(ctx: Context, character: int) -> Card:
    campaign_ctx = await ctx.campaign(gm=not character, links=True)
    if character:
        return player_screen(campaign_ctx, campaign_ctx.clicked(character))
    return gm_screen(campaign_ctx)


def _narrowed(field: TextField | SelectField, action: ScreenAction, character: Character) -> TextField | SelectField:
    """Keep the choices that fit a character, and pick a lone one. If none fits, the command will say why."""
    if not isinstance(field, SelectField) or field.key not in action.choices:
        return field
    fitting = {value: field.choices[value] for value in action.choices[field.key](character)}
    return replace(field, choices=fitting or field.choices, value=next(iter(fitting)) if len(fitting) == 1 else "")


def _find(campaign_ctx: CampaignContext, character: int, key: int) -> ScreenAction:
    for action in all_actions(campaign_ctx, campaign_ctx.clicked(character) if character else None):
        if key_of(action) == key:
            return action
    raise Refusal("That screen is outdated. Press **Refresh** on it.")
