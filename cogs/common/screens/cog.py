"""/gm and /sheet, and their controls. Each action runs the handler of a slash command."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from cogs.common.bestiary.cards import notes_panel
from cogs.common.scenes import Scenes
from cogs.common.screens.cards import STAMPS, gm_decisions, gm_screen, player_screen
from cogs.common.screens.offers import Offer, Offers, stamp_of
from cogs.core.request.command_forms import form_fields, form_values, invoke, only_answer
from cogs.core.request.context import CampaignContext, Context, playable, require_gm
from cogs.core.request.decorators import Cog, command, control, declaration_of
from cogs.core.request.dispatcher import Dispatcher
from cogs.core.request.menus import MenuEntry, Place
from cogs.core.ui.card import Card, control_id
from cogs.core.ui.i18n import in_language_of
from cogs.core.ui.modal import Form, SelectField, TextField
from cogs.core.ui.party_card import sheet_card
from rules.model.campaign import Campaign, Character, Scene, Threat
from rules.model.events import Audience
from rules.model.journal import Viewer
from rules.parsing.names import normalize
from rules.refusal import Refusal

MOST_NOTES, NOTE_ON_SCREEN = 3, 500


class Screens(Cog):
    """In a control's id, character 0 stands for the GM's screen."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        (entry,) = declaration_of(Scenes.pause).menus
        dispatcher.pause_value = str(Offer(Scenes.pause, entry).key * STAMPS)

    @command("GM: open your private screen, to run the whole game by buttons and menus.")
    async def gm(self, ctx: Context) -> None:
        await self._show(ctx, 0, new=True)

    @command(
        "Open your character's sheet, to roll, act and see your active effects.",
        menus=[MenuEntry(Place.CHARACTERS, "Open a character's sheet", "character")],
    )
    async def sheet(self, ctx: Context, character: str | None = None) -> None:
        opened = (await ctx.campaign()).character(character)
        await self._show(ctx, opened.id, new=True)

    @control("gm", "GM")
    async def open_from_card(self, ctx: Context, call: int) -> None:
        """Open the GM's screen, after whatever the card keeps from the players."""
        campaign_ctx = await ctx.campaign(gm=True)
        entries = await ctx.store.journal.call(campaign_ctx.campaign, call)
        if any(fact.audience is Audience.GMS for entry in entries for fact in entry.facts):
            await ctx.send_private(campaign_ctx.why(entries))
        await self._show(ctx, 0, new=True)

    @control("screen", "Refresh")
    async def refresh(self, ctx: Context, character: int | None = None) -> None:
        await self._show(ctx, ctx.chosen[0] if character is None else character)

    @control("sheet", "Show the table")
    async def share_sheet(self, ctx: Context, character: int) -> None:
        campaign_ctx = await ctx.campaign()
        shared, visible = campaign_ctx.clicked(character), campaign_ctx.is_visible_here
        with in_language_of(campaign_ctx.campaign):
            card = sheet_card(campaign_ctx.campaign, campaign_ctx.renderer, shared, Audience.EVERYONE, visible)
        await self.services.cards.send_snapshot(ctx.responder, campaign_ctx.campaign, card)

    @control("do", "a screen")
    async def start_action(self, ctx: Context, character: int, key: int, stamp: int) -> None:
        campaign_ctx, offer = await self._find(ctx, character, key, stamp)
        entry = offer.entry
        fields = await form_fields(
            ctx, campaign_ctx, offer.command, entry.fields.split(), required=entry.required.split()
        )
        if character:
            fields = [_narrowed(field, entry, campaign_ctx.clicked(character)) for field in fields]
        if (answer := only_answer(fields)) is not None:
            await _run(ctx, campaign_ctx, character, offer, answer)
            return
        ctx.require_as_shown(campaign_ctx.campaign)
        form_id = control_id("do-form", campaign_ctx.campaign.id, character, key, stamp)
        await ctx.responder.ask(Form(offer.label, form_id, fields))

    @control("do-menu", "a screen")
    async def pick_action(self, ctx: Context, character: int, menu: int) -> None:
        """`menu` only tells a screen's menus apart, as Discord requires."""
        key, stamp = divmod(ctx.chosen[0], STAMPS)
        if menu == Place.IN_PLAY.value:
            ctx.return_to("screen", character)
            campaign_ctx = await ctx.campaign(gm=True)
            if button := gm_decisions(campaign_ctx.campaign, campaign_ctx.renderer, ctx.channel).get(key):
                await self.dispatcher.run_control(ctx, button.control)
                return
        await self.start_action(ctx, character, key, stamp)

    @control("do-form", "a screen")
    async def submit_action(self, ctx: Context, character: int, key: int, stamp: int) -> None:
        campaign_ctx, offer = await self._find(ctx, character, key, stamp)
        await _run(ctx, campaign_ctx, character, offer, ctx.form)

    async def _find(self, ctx: Context, character: int, key: int, stamp: int) -> tuple[CampaignContext, Offer]:
        """Find the offer that a control stands for, and hold it to what the screen showed."""
        ctx.return_to("screen", character)
        campaign_ctx = await ctx.campaign(gm=not character)
        whose = campaign_ctx.clicked(character) if character else None
        offer = self._offers(campaign_ctx.campaign, ctx.channel, whose).find(key)
        if offer is None:
            raise Refusal("That is no longer offered, so nothing was done. Your screen is up to date now.")
        ctx.expect(lambda campaign: stamp_of(offer.entry, campaign, ctx.channel, character) == stamp)
        return campaign_ctx, offer

    def _offers(self, campaign: Campaign, channel: int | None, character: Character | None) -> Offers:
        return Offers(self.dispatcher.commands(campaign.ruleset), campaign, channel, character)

    async def _show(self, ctx: Context, character: int, *, new: bool = False) -> None:
        # The GM's screen names even a roll that changed nothing, as what Undo would take back.
        await ctx.show_screen(partial(self._draw, character), new=new, every_action=not character)

    async def _draw(self, character: int, campaign: Campaign, viewer: Viewer) -> Card:
        renderer = self.services.cards.drawer.renderer(campaign)
        if character:
            whose = playable(campaign, viewer, character)
            return player_screen(self._offers(campaign, viewer.channel, whose), renderer, viewer, whose)
        require_gm(campaign, viewer)
        undoable = await self.services.store.journal.latest_undoable(campaign, viewer.channel or 0)
        card = gm_screen(self._offers(campaign, viewer.channel, None), renderer, undoable)
        if noted := await self._noted_threats(campaign, campaign.nearest_scene(viewer.channel)):
            card.panels.append(notes_panel(noted[:MOST_NOTES], NOTE_ON_SCREEN))
        return card

    async def _noted_threats(self, campaign: Campaign, scene: Scene) -> list[Threat]:
        """Return the threats with notes that are in play: a source until it leaves, any other until the scene ends."""
        noted = {normalize(threat.name): threat for threat in campaign.threats.values() if threat.notes}
        if not noted:
            return []
        appeared = await self.services.store.journal.threats_since(campaign, scene.channel, scene.first_entry)
        sources = {normalize(known.name) for known in campaign.known.values() if known.detail}
        names = [normalize(name) for name in appeared if normalize(name) not in sources]
        names += [normalize(source.name) for source in reversed(scene.sources)]
        return [noted[name] for name in dict.fromkeys(names) if name in noted]


async def _run(
    ctx: Context, campaign_ctx: CampaignContext, character: int, offer: Offer, form: Mapping[str, str]
) -> None:
    names = {parameter.name for parameter in offer.command.parameters}
    whom = {key: campaign_ctx.clicked(character).name for key in names & {"character", "who"} if character}
    await invoke(ctx, offer.command, {**whom, **offer.values, **form_values(offer.command, form)})


def _narrowed(field: TextField | SelectField, entry: MenuEntry, character: Character) -> TextField | SelectField:
    """Keep the choices that fit a character, and pick a lone one. If none fits, the command will say why."""
    if not isinstance(field, SelectField) or field.key not in entry.choices:
        return field
    fitting = {value: field.choices[value] for value in entry.choices[field.key](character)}
    return replace(field, choices=fitting or field.choices, value=next(iter(fitting)) if len(fitting) == 1 else "")
