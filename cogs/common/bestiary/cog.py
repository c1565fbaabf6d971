"""/bestiary and /frighten: the threats that a GM has prepared, and unleashing one."""

import discord
from msgspec.structs import asdict

from cogs.common.bestiary.cards import editable, list_card, notes_panel, threat_card
from cogs.common.bestiary.importing import import_threats
from cogs.core.game_cog import hidden_sources
from cogs.core.request.autocomplete import from_campaign
from cogs.core.request.command_forms import form_fields, form_values, invoke, only_answer
from cogs.core.request.context import ActionContext, CampaignContext, Context
from cogs.core.request.decorators import Cog, Command, command, control
from cogs.core.request.menus import MenuEntry, Place
from cogs.core.request.options import option
from cogs.core.ui.card import Card, control_id
from cogs.core.ui.i18n import N_, _
from cogs.core.ui.modal import MOST_CHOICES, MOST_FIELDS, Form
from rules.actions import bestiary, sources
from rules.model.campaign import Campaign, Scene, Threat
from rules.parsing.fields import fields_of
from rules.parsing.names import find, named, normalize, parse_name
from rules.refusal import Refusal

MOST_TO_REVEAL = 5


@from_campaign
def threat_names(campaign_ctx: CampaignContext) -> list[str]:
    campaign_ctx.require_gm()
    return sorted((threat.name for threat in campaign_ctx.campaign.threats.values()), key=normalize)


def _newest_threats(campaign: Campaign, scene: Scene) -> list[str]:
    newest = sorted(campaign.threats.values(), key=lambda threat: -threat.version)
    return [threat.name for threat in newest[:MOST_CHOICES]]


def _newest_hidden(campaign: Campaign, scene: Scene) -> list[str]:
    return [known.name for known in sources.newest_first(campaign) if known.hidden][:MOST_TO_REVEAL]


class Bestiary(Cog):
    @command(
        "GM: list, edit and remove your prepared threats, or import some.",
        menus=[MenuEntry(Place.SESSION, "Open the bestiary")],
    )
    async def bestiary(
        self,
        ctx: Context,
        file: discord.Attachment | None = option(
            "A spreadsheet with one threat in each row. Name its columns like the options you prepare one with."
        ),
    ) -> None:
        if file:
            await import_threats(ctx, file)
        else:
            await ctx.send_private(list_card(await ctx.campaign(gm=True), 0))

    @command(
        "GM: unleash a threat from your bestiary.",
        menus=[
            MenuEntry(Place.FRIGHTEN, "Unleash {name}", each=("threat", _newest_threats)),
            MenuEntry(
                Place.FRIGHTEN,
                "Unleash a threat on some characters",
                "threat who",
                required="who",
                offered=lambda campaign, character: bool(campaign.threats),
            ),
            MenuEntry(
                Place.FRIGHTEN,
                "Unleash a threat as a blind roll",
                "threat who",
                values={"blind": True},
                offered=lambda campaign, character: bool(campaign.threats),
            ),
        ],
    )
    async def frighten(
        self,
        ctx: Context,
        threat: str = option("Which threat.", label=N_("Threat"), autocomplete=threat_names),
        who: str | None = option("Who faces it: names, with commas between. Leave empty for everyone in the scene."),
        blind: bool = False,
    ) -> None:
        campaign = (await ctx.campaign(gm=True)).campaign
        if not campaign.threats:
            raise Refusal(
                "The bestiary is empty. Prepare a threat with /{game} prepare, or frighten them with something new in "
                "/gm.",
                game=campaign.ruleset.key,
            )
        prepared = find(campaign.threats.values(), threat, N_("There is no threat called “{name}”."))
        await self.dispatcher.game_cog(campaign.ruleset).frighten(ctx, prepared, who, blind=blind)
        if prepared.notes and not ctx.origin:  # a screen shows them itself
            await ctx.send_private(Card([notes_panel([prepared])]))

    @command(
        "GM: tell the players what a hidden threat is. Its earlier cards then show its name.",
        gm=True,
        menus=[MenuEntry(Place.IN_PLAY, "Reveal {name}", each=("threat", _newest_hidden))],
    )
    async def reveal(
        self, action: ActionContext, threat: str = option("Which threat.", autocomplete=hidden_sources)
    ) -> None:
        sources.reveal_typed(action.tx, threat)

    @control("frighten", "/frighten")
    async def ask_whom(self, ctx: Context, threat_id: int) -> None:
        campaign_ctx, threat = await _threat(ctx, threat_id)
        fields = await form_fields(ctx, campaign_ctx, self.frighten, ["who"])
        if not fields:
            raise Refusal("Nobody has a character yet, so there is nobody to frighten.")
        if answer := only_answer(fields):
            await self._frighten_from_form(ctx, threat_id, answer)
            return
        form_id = control_id("frighten-form", campaign_ctx.campaign.id, threat.id)
        await ctx.responder.ask(Form(threat.name, form_id, fields))

    @control("frighten-form", "/frighten")
    async def frighten_chosen(self, ctx: Context, threat_id: int) -> None:
        await self._frighten_from_form(ctx, threat_id, ctx.form)

    async def _frighten_from_form(self, ctx: Context, threat_id: int, form: dict[str, str]) -> None:
        ctx.return_to("screen", 0)
        _campaign_ctx, threat = await _threat(ctx, threat_id)
        await invoke(ctx, self.frighten, {"threat": threat.name, **form_values(self.frighten, form)})

    @control("bestiary", "/bestiary")
    async def turn_page(self, ctx: Context, page: int) -> None:
        await ctx.responder.update(list_card(await ctx.campaign(gm=True), page))

    @control("threat", "/bestiary")
    async def open_threat(self, ctx: Context, threat_id: int | None = None) -> None:
        await ctx.responder.update(threat_card(*await _threat(ctx, threat_id)))

    @control("threat-add", "/bestiary")
    async def ask_for_threat(self, ctx: Context) -> None:
        """Ask for a name and the game's first options. The new threat's own card then edits the rest."""
        campaign_ctx = await ctx.campaign(gm=True)
        campaign = campaign_ctx.campaign
        own = fields_of(campaign.ruleset.threat_fields)
        names = ["name", *(field.attribute for field in own)][:MOST_FIELDS]
        required = [field.attribute for field in own if field.required]
        fields = await form_fields(ctx, campaign_ctx, self._prepare(campaign), names, required=required)
        await ctx.responder.ask(Form(_("Add a threat"), control_id("threat-new", campaign.id), fields))

    @control("threat-new", "/bestiary")
    async def add_threat(self, ctx: Context) -> None:
        ctx.return_to("bestiary", 0)
        async with ctx.transaction(gm=True) as action:
            action.publish.private = True
            given = form_values(self._prepare(action.campaign), ctx.form)
            name = parse_name(str(given.pop("name")))
            if named(action.campaign.threats.values(), name):
                raise Refusal("{name} is already in the bestiary. Open it there to change it.", name=name)
            new_id = action.tx.new_id()
            bestiary.prepare(action.tx, name, given)
        ctx.return_to("threat", new_id)

    @control("threat-edit", "/bestiary")
    async def ask_for_changes(self, ctx: Context, threat_id: int, part: int) -> None:
        campaign_ctx, threat = await _threat(ctx, threat_id)
        prepare = self._prepare(campaign_ctx.campaign)
        names, values = editable(campaign_ctx.campaign)[part], _options_of(campaign_ctx.campaign, threat)
        fields = await form_fields(ctx, campaign_ctx, prepare, names, values=values)
        form_id = control_id("threat-form", campaign_ctx.campaign.id, threat.id)
        await ctx.responder.ask(Form(threat.name, form_id, fields))

    @control("threat-form", "/bestiary")
    async def edit_threat(self, ctx: Context, threat_id: int) -> None:
        campaign_ctx, threat = await _threat(ctx, threat_id)
        emptied = dict.fromkeys(ctx.changed)
        given = emptied | form_values(self._prepare(campaign_ctx.campaign), ctx.changed)
        ctx.return_to("threat", threat_id)
        async with ctx.transaction(gm=True) as action:
            action.publish.private = True
            if given:
                bestiary.prepare(action.tx, _find_threat(action.campaign, threat.id).name, given)

    @control("threat-remove", "/bestiary")
    async def remove_threat(self, ctx: Context, threat_id: int) -> None:
        ctx.return_to("bestiary", 0)
        async with ctx.transaction(gm=True) as action:
            action.publish.private = True
            bestiary.remove(action.tx, _find_threat(action.campaign, threat_id))

    def _prepare(self, campaign: Campaign) -> Command:
        return self.dispatcher.commands(campaign.ruleset)[f"{campaign.ruleset.key} prepare"]


async def _threat(ctx: Context, threat_id: int | None) -> tuple[CampaignContext, Threat]:
    """Return the threat that a button names, or that was picked in a menu."""
    campaign_ctx = await ctx.campaign(gm=True)
    return campaign_ctx, _find_threat(campaign_ctx.campaign, ctx.chosen[0] if threat_id is None else threat_id)


def _find_threat(campaign: Campaign, threat_id: int) -> Threat:
    if threat := campaign.threats.get(threat_id):
        return threat
    raise Refusal("That threat is no longer in the bestiary. Use /bestiary to see the current list.")


def _options_of(campaign: Campaign, threat: Threat) -> dict[str, object]:
    texts = {"read_aloud": threat.read_aloud, "notes": threat.notes, "image": threat.image}
    return {**texts, "hidden": threat.keep_hidden, **asdict(campaign.ruleset.unpack(threat.options))}
