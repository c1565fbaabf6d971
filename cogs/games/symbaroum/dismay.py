"""The /dismay commands."""

from discord import app_commands

from cogs.core.game_cog import GameGroup, hidden_sources
from cogs.core.request.context import ActionContext, CampaignContext, Context
from cogs.core.request.decorators import command, control
from cogs.core.request.menus import MenuEntry, Place
from cogs.core.request.options import Name, option
from cogs.core.ui.card import Button, Card, control_id, text_card
from cogs.core.ui.i18n import N_, _, and_list
from cogs.core.ui.markdown import bold
from cogs.core.ui.party_card import source_line
from cogs.games.symbaroum.forecast_card import forecast_card, warning_card
from cogs.games.symbaroum.options import (
    LEVEL_CHOICES,
    auras,
    known_creatures,
    parse_range,
    present_creatures,
    range_lists,
)
from rules.actions import sources
from rules.games.symbaroum import actions
from rules.games.symbaroum.forecast import (
    DEADLY_CHANCE,
    DEADLY_TURNS,
    MAX_TURNS,
    forecast,
    under_new_aura,
    under_present_auras,
)
from rules.games.symbaroum.sheet import DespairTest
from rules.games.symbaroum.tables import Level
from rules.model.campaign import Scene
from rules.model.events import SourceAdded
from rules.model.ruleset import Source
from rules.refusal import Refusal


class DismayGroup(
    GameGroup,
    name="dismay",
    description="Symbaroum: auras of Dismay. Everyone in range has to test against them each turn.",
):
    @command(
        "GM: start an aura of Dismay in this scene. Everyone in range tests now, and again each turn.",
        menus=[MenuEntry(Place.FRIGHTEN, "Add or change an aura", "level creature who hidden")],
    )
    async def apply(
        self,
        ctx: Context,
        level: Level = option("How strong the aura is.", choices=LEVEL_CHOICES),
        creature: Name | None = option(
            "The creature that has the aura. To change an aura that is already here, use its name.",
            autocomplete=known_creatures,
        ),
        who: str | None = option(
            "Who is in range: names with commas between, or “nobody”. A new aura defaults to “everyone”.",
            on_form=N_("Who is in range. Leave empty for everyone, or to keep an existing aura's range."),
            autocomplete=range_lists,
        ),
        hidden: bool | None = option("Hide the creature's name from the players until you reveal it."),
        blind: bool = False,
    ) -> None:
        async with ctx.transaction(gm=True, blind=blind) as action:
            name = action.choose_source(creature) if creature else None
            with action.bringing_in(name or "", hidden=hidden):
                apply_aura(action, level, name, who, hidden)
        await warn_if_deadly(ctx, action)

    @command(
        "GM: privately see how likely an aura is to cause Trauma or Complete Despair, turn by turn.",
        name="forecast",
        menus=[MenuEntry(Place.SESSION, "Forecast an aura", "level turns who")],
    )
    async def forecast_(
        self,
        ctx: Context,
        level: Level = option("How strong the aura would be.", choices=LEVEL_CHOICES),
        turns: app_commands.Range[int, 1, MAX_TURNS] = option(
            f"How far to look ahead, up to {MAX_TURNS} turns. Leave empty for 5.", default=5
        ),
        who: str | None = option("Who would be in range. Leave empty for everyone in the scene."),
    ) -> None:
        campaign_ctx = await ctx.campaign(gm=True)
        characters = campaign_ctx.who(who)
        subjects = under_new_aura(campaign_ctx.campaign, characters, level)
        already_lost = [character.name for character in characters if character.sheet.lost]
        figures = await ctx.services.worker.run(forecast, subjects, turns)
        await ctx.send_private(await ctx.services.worker.run(forecast_card, level, subjects, figures, already_lost))

    @command(
        "GM: say who is in range of an aura. Everyone else is out of it.",
        name="range",
        menus=[MenuEntry(Place.IN_PLAY, "Change who is in range of {name}", each=("creature", auras))],
    )
    async def range_(
        self,
        ctx: Context,
        who: str | None = option(
            "Names with commas between, “everyone” or “nobody”. Leave empty to choose with buttons.",
            autocomplete=range_lists,
        ),
        creature: str | None = option("Which aura, if there are several.", autocomplete=present_creatures),
    ) -> None:
        if who is None:
            campaign_ctx = await ctx.campaign(gm=True)
            await ctx.send_private(_range_card(campaign_ctx, actions.find_aura(campaign_ctx.nearest_scene, creature)))
            return
        async with ctx.transaction(gm=True) as action:
            scene = action.scene()
            actions.set_range(action.tx, scene, actions.find_aura(scene, creature), parse_range(action, who))

    @control("dismay-range", "/dismay range")
    async def show_range(self, ctx: Context, aura_id: int) -> None:
        campaign_ctx = await ctx.campaign(gm=True)
        await ctx.responder.update(_range_card(campaign_ctx, _aura(campaign_ctx.nearest_scene, aura_id)))

    @control("dismay-move", "/dismay range")
    async def move_one(self, ctx: Context, aura_id: int, character: int, inside: int) -> None:
        ctx.return_to("dismay-range", aura_id)
        async with ctx.transaction(gm=True) as action:
            scene, moved = action.scene(), action.clicked(character)
            aura = _aura(scene, aura_id)
            if aura.reaches(moved.id) == bool(inside):
                raise Refusal("{name} is already there, so nothing was done.", name=moved.name)
            others = [other for other in actions.in_range(action.campaign, scene, aura) if other.id != moved.id]
            actions.set_range(action.tx, scene, aura, [*others, moved] if inside else others)

    @command(
        "GM: end an aura. Characters keep their dread dice until those wear off.",
        gm=True,
        menus=[MenuEntry(Place.IN_PLAY, "Lift the aura: {name}", each=("creature", auras))],
    )
    async def lift(
        self,
        action: ActionContext,
        creature: str | None = option(
            "Which aura. Leave empty for every aura in this scene.", autocomplete=present_creatures
        ),
    ) -> None:
        actions.require_aura(action.nearest_scene)
        actions.lift_auras(action.tx, action.scene(), creature)

    @command("GM: tell the players a hidden creature's name.", gm=True)
    async def reveal(
        self, action: ActionContext, creature: str = option("Which creature.", autocomplete=hidden_sources)
    ) -> None:
        sources.reveal_typed(action.tx, creature)

    @command("List the auras in this scene, and who is in range of each.", name="list")
    async def list_(self, ctx: Context) -> None:
        campaign_ctx = await ctx.campaign()
        scene = campaign_ctx.nearest_scene
        if not campaign_ctx.gm and not campaign_ctx.is_visible_here(scene.channel):
            raise Refusal(N_("The party's scene is in another channel. Use /dismay list there."))
        lines = [
            f"◆ {source_line(campaign_ctx.campaign, campaign_ctx.renderer, scene, aura, gm=campaign_ctx.gm)}"
            for aura in scene.sources
        ]
        await ctx.send_private(text_card(*lines or [_("There is no aura here.")], title=_("Auras")))


def _aura(scene: Scene, aura_id: int) -> Source:
    for aura in scene.sources:
        if aura.id == aura_id:
            return aura
    raise Refusal("That aura is no longer here.")


def _range_card(campaign_ctx: CampaignContext, aura: Source) -> Card:
    """Draw a button for each character, which takes them out of an aura's range or brings them in."""
    campaign, scene = campaign_ctx.campaign, campaign_ctx.nearest_scene
    buttons = []
    for character in campaign.living(campaign.members(scene.id)):
        inside = aura.reaches(character.id)
        label = _("Take {name} out", name=character.name) if inside else _("Bring {name} in", name=character.name)
        buttons.append(
            Button(label, control_id("dismay-move", campaign.id, aura.id, character.id, int(not inside)), inside)
        )
    line = source_line(campaign, campaign_ctx.renderer, scene, aura, gm=True)
    return text_card(line, title=_("Who is in range?"), colour=campaign_ctx.renderer.colour, controls=buttons)


def apply_aura(
    action: ActionContext, level: Level, creature: str | None, who: str | None, hidden: bool | None = None
) -> None:
    """Apply an aura in this scene. If changing one takes someone out of its range, ask whether a second is meant."""
    scene = action.scene()
    in_range = parse_range(action, who) if who else None
    name = actions.aura_name(level, creature)
    second = False
    if left_out := actions.left_out(action.campaign, scene, name, in_range):
        question = _(
            "{creature} is already here, with {names} in range. Is this a second creature, or a change to the first? "
            "If you change the first, they will no longer be in its range.",
            creature=bold(name),
            names=and_list(bold(character.name) for character in left_out),
        )
        answers = {"second": _("A second one"), "change": _("Change the first")}
        second = action.ctx.choose(question, answers) == "second"
    actions.apply_aura(action.tx, scene, level, creature, who=in_range, hidden=hidden, second=second)


async def warn_if_deadly(ctx: Context, action: ActionContext) -> None:
    """After an action that added an aura, tell the GM if the scene's auras are likely to lose someone."""
    added = next((fact.event for fact in action.tx.facts if isinstance(fact.event, SourceAdded)), None)
    if added is None:
        return
    campaign, scene, level = action.campaign, action.nearest_scene.id, added.detail.level
    try:
        subjects = under_present_auras(campaign, scene)
        if any(isinstance(test, DespairTest) for subject in subjects for test in subject.owed):
            figures = await ctx.services.worker.run(forecast, subjects, DEADLY_TURNS)
        else:
            figures = forecast(subjects, DEADLY_TURNS)
    except Refusal as refusal:
        raise Refusal(
            N_("The aura has started, but the bot couldn't work out how dangerous it is. {cause}"), cause=refusal
        ) from None
    if figures.anyone_lost[-1] >= DEADLY_CHANCE:
        chances = [own.lost[-1] for own in figures.characters]
        worst = subjects[chances.index(max(chances))]
        deadliest = max(worst.context.sources, key=lambda aura: aura.detail.level)
        await ctx.send_private(warning_card(figures, None if deadliest.detail.level == level else deadliest))
