"""The /dismay commands."""

from typing import cast

from discord import app_commands

from cogs.core.game_cog import GameGroup
from cogs.core.request.context import Context
from cogs.core.request.decorators import command, control
from cogs.core.request.options import Name
from cogs.core.ui.card import text_card
from cogs.core.ui.i18n import N_
from cogs.core.ui.party_card import source_line
from cogs.games.symbaroum import questions
from cogs.games.symbaroum.forecast.card import forecast_card, warning_card
from cogs.games.symbaroum.forecast.job import forecast_with_chart
from cogs.games.symbaroum.options import LEVEL_CHOICES, known_creatures, parse_range, present_creatures, range_lists
from cogs.games.symbaroum.terms import dismay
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
from rules.model.campaign import Campaign
from rules.refusal import Refusal


class DismayGroup(
    GameGroup,
    name="dismay",
    description="Symbaroum: auras of Dismay, which test everyone in range each turn.",
):
    @command(
        "GM: put an aura of Dismay on this channel. Its first call starts at once.",
        choices={"level": LEVEL_CHOICES},
        autocomplete={"creature": known_creatures, "who": range_lists},
        describe={
            "level": "How strong the aura is.",
            "creature": "Whose aura it is. Naming one that is here already changes it.",
            "who": "Names with commas between, “everyone” or “nobody”. If left out, a new aura reaches everyone.",
            "hidden": "Keep the creature's name from the players. A creature hidden before stays hidden.",
        },
    )
    async def apply(
        self,
        ctx: Context,
        level: int,
        creature: Name | None = None,
        who: str | None = None,
        hidden: bool | None = None,
    ) -> None:
        async with ctx.transaction(gm=True) as action:
            in_range = parse_range(action, who) if who else None
            questions.apply_aura(action, cast(Level, level), creature, in_range, hidden)
        await warn_if_deadly(ctx, action.campaign, action.nearest_scene.id)

    @command(
        "GM: see in private what an aura would do, as exact chances of Trauma and loss by each turn.",
        name="forecast",
        choices={"level": LEVEL_CHOICES},
        describe={
            "level": "How strong the aura would be.",
            "turns": f"How far to look ahead, up to {MAX_TURNS} turns. 5, if left out.",
            "who": "Those in range, with commas between. Everyone in the scene, if left out.",
        },
    )
    async def forecast_(
        self, ctx: Context, level: int, turns: app_commands.Range[int, 1, MAX_TURNS] = 5, who: str | None = None
    ) -> None:
        campaign_ctx, strength = await ctx.campaign(gm=True), cast(Level, level)
        chosen = campaign_ctx.who(who)
        party = under_new_aura(campaign_ctx.campaign, chosen, strength)
        figures, chart = await ctx.services.worker.run(forecast_with_chart, dismay(strength), party, turns)
        await ctx.send_private(forecast_card(strength, party, figures, chart, [c.name for c in chosen if c.sheet.lost]))

    @command(
        "GM: say who is in range of an aura. Everyone else is out of it.",
        name="range",
        autocomplete={"creature": present_creatures, "who": range_lists},
        describe={
            "who": "Names with commas between, “everyone” or “nobody”.",
            "creature": "Which aura, if there are several.",
        },
    )
    async def range_(self, ctx: Context, who: str, creature: str | None = None) -> None:
        async with ctx.transaction(gm=True) as action:
            scene = action.scene()
            actions.set_range(action.tx, scene, actions.find_aura(scene, creature), parse_range(action, who))

    @control("range", "Who is in range?")
    async def pick_range(self, ctx: Context, card: int, aura_id: int) -> None:
        async with ctx.transaction(gm=True, card=card) as action:
            scene = action.campaign.scene_in(ctx.channel)
            aura = next((aura for aura in scene.sources if aura.id == aura_id), None) if scene else None
            if scene is None or aura is None or scene.turn_entry > card:
                raise Refusal("That card is outdated. Use the newest one, or /dismay range.")
            action.tx.join_call(card)
            chosen = [character for character in action.campaign.members(scene.id) if character.id in ctx.chosen]
            actions.set_range(action.tx, scene, aura, chosen)

    @command(
        "GM: end an aura. Dread dice run on.",
        autocomplete={"creature": present_creatures},
        describe={"creature": "Which aura. All in this channel, if left out."},
    )
    async def lift(self, ctx: Context, creature: str | None = None) -> None:
        async with ctx.transaction(gm=True) as action:
            actions.require_aura(action.nearest_scene)
            actions.lift_auras(action.tx, action.scene(), creature)

    @command("List the auras in this channel's scene, and whom they reach.", name="list")
    async def list_(self, ctx: Context) -> None:
        campaign_ctx = await ctx.campaign()
        scene = campaign_ctx.nearest_scene
        if not campaign_ctx.gm and not campaign_ctx.is_visible_here(scene.channel):
            raise Refusal("The party's scene is in another channel. Use /dismay list there.")
        lines = [
            f"◆ {source_line(campaign_ctx.campaign, campaign_ctx.renderer, scene, aura, gm=campaign_ctx.gm)}"
            for aura in scene.sources
        ]
        await ctx.send_private(
            text_card(*lines or ["There is no aura here. A GM starts one with /dismay apply."], title="Auras")
        )


async def warn_if_deadly(ctx: Context, campaign: Campaign, scene: int) -> None:
    """Tell the GM if the scene's auras are likely to lose someone. Only owed Despair tests make this slow."""
    try:
        party = under_present_auras(campaign, scene)
    except Refusal as refusal:
        raise Refusal(N_("The aura is in place, but its danger was not worked out. {cause}"), cause=refusal) from None
    if any(isinstance(test, DespairTest) for subject in party for test in subject.owed):
        figures = await ctx.services.worker.run(forecast, party, DEADLY_TURNS)
    else:
        figures = forecast(party, DEADLY_TURNS)
    if figures.anyone_lost[-1] >= DEADLY_CHANCE:
        await ctx.send_private(warning_card(figures))
