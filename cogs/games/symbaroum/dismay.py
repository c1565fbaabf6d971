"""The /dismay commands."""

from typing import cast

from discord import app_commands

from cogs.core.game_cog import GameGroup, hidden_sources, reveal_source
from cogs.core.request.context import Context
from cogs.core.request.decorators import command
from cogs.core.request.options import Name
from cogs.core.ui.card import text_card
from cogs.core.ui.i18n import N_, _
from cogs.core.ui.party_card import source_line
from cogs.games.symbaroum import questions
from cogs.games.symbaroum.forecast.send import send_forecast, warn_if_deadly
from cogs.games.symbaroum.options import (
    LEVEL_CHOICES,
    known_creatures,
    parse_range,
    present_creatures,
    range_lists,
)
from rules.games.symbaroum import actions
from rules.games.symbaroum.forecast import (
    MAX_TURNS,
)
from rules.games.symbaroum.tables import Level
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
            name = action.choose_source(creature) if creature else None
            with action.bringing_in(name or "", hidden=hidden):
                questions.apply_aura(action, cast(Level, level), name, who, hidden)
        await warn_if_deadly(ctx, action)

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
        campaign_ctx = await ctx.campaign(gm=True)
        await send_forecast(ctx, campaign_ctx.campaign, campaign_ctx.who(who), cast(Level, level), turns)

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

    @command(
        "GM: end an aura. Dread dice run on.",
        autocomplete={"creature": present_creatures},
        describe={"creature": "Which aura. All in this channel, if left out."},
    )
    async def lift(self, ctx: Context, creature: str | None = None) -> None:
        async with ctx.transaction(gm=True) as action:
            actions.require_aura(action.nearest_scene)
            actions.lift_auras(action.tx, action.scene(), creature)

    @command(
        "GM: tell the players a hidden creature's name.",
        autocomplete={"creature": hidden_sources},
        describe={"creature": "Which creature."},
    )
    async def reveal(self, ctx: Context, creature: str) -> None:
        await reveal_source(ctx, creature)

    @command("List the auras in this channel's scene, and whom they reach.", name="list")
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
