"""/dismay: auras on a channel."""

from collections.abc import Sequence
from fractions import Fraction
from typing import cast

from discord import app_commands

from cogs.core.game_cog import GameGroup
from cogs.core.request import autocomplete
from cogs.core.request.action_context import ActionContext
from cogs.core.request.campaign_context import CampaignContext
from cogs.core.request.context import Context
from cogs.core.request.decorators import command, control
from cogs.core.request.options import Name
from cogs.core.ui.card import text_card
from cogs.core.ui.markdown import signed
from cogs.core.ui.party_card import source_line
from cogs.games.symbaroum.forecast.card import forecast_card, warning_card
from cogs.games.symbaroum.forecast.job import forecast_with_chart
from cogs.games.symbaroum.terms import RANGES, dismay
from rules.actions import sources
from rules.games.symbaroum.dismay import face_auras
from rules.games.symbaroum.forecast import MOST_TURNS, expose, forecast
from rules.games.symbaroum.sheet import Aura, DespairTest
from rules.games.symbaroum.tables import DISMAY, Level
from rules.model.campaign import Campaign, Character, KnownSource, Scene, Tombstone
from rules.model.ruleset import Source
from rules.parsing.names import find, named, normalize, parse_name
from rules.refusal import Refusal

LEVELS = {level: f"{dismay(level)} ({signed(row.modifier)}): {RANGES[level]}" for level, row in DISMAY.items()}
WARN_WITHIN_TURNS = 3
WARN_FROM = Fraction(1, 4)


def known_creatures(campaign_ctx: CampaignContext) -> list[autocomplete.Suggestion]:
    campaign_ctx.require_gm()
    newest_first = sorted(campaign_ctx.campaign.known.values(), key=lambda known: -known.version)
    return [autocomplete.with_hint(known.name, dismay(known.detail.level)) for known in newest_first]


def present_creatures(campaign_ctx: CampaignContext) -> list[autocomplete.Suggestion]:
    campaign_ctx.require_gm()
    return [autocomplete.with_hint(aura.name, dismay(aura.detail.level)) for aura in campaign_ctx.nearest_scene.sources]


PRESENT = {"creature": autocomplete.from_campaign(present_creatures)}


class Auras(
    GameGroup,
    name="dismay",
    description="Symbaroum: auras of Dismay, which test everyone in range each turn.",
):
    @command(
        "GM: put an aura of Dismay on this channel. Its first call starts at once.",
        choices={"level": LEVELS},
        autocomplete={"creature": autocomplete.from_campaign(known_creatures)},
        describe={
            "level": "How strong the aura is.",
            "creature": "Whose aura it is. Naming one that is here already changes it.",
            "who": "Those in range, with commas between. If left out, everyone, late arrivals too.",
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
            aura, scene = Aura(cast(Level, level)), action.scene()
            name = parse_name(creature) if creature else dismay(aura.level)
            hidden = _was_hidden(action.campaign, name) if hidden is None else hidden
            source = sources.add_source(
                action.tx, scene, name, aura, who=action.who(who) if who else None, hidden=hidden
            )
            if creature:
                sources.remember(action.tx, source)
            _face(action, [c for c in action.campaign.members(scene.id) if source.reaches(c.id)])
        await _warn_if_deadly(ctx, action.campaign, scene.id)

    @command(
        "GM: see in private what an aura would do, as exact chances of Trauma and loss by each turn.",
        name="forecast",
        choices={"level": LEVELS},
        describe={
            "level": "How strong the aura would be.",
            "turns": f"How far to look ahead, up to {MOST_TURNS} turns. 5, if left out.",
            "who": "Those in range, with commas between. Everyone in the scene, if left out.",
        },
    )
    async def forecast_(
        self, ctx: Context, level: int, turns: app_commands.Range[int, 1, MOST_TURNS] = 5, who: str | None = None
    ) -> None:
        campaign_ctx, strength = await ctx.campaign(gm=True), cast(Level, level)
        chosen = campaign_ctx.who(who)
        party = expose(campaign_ctx.campaign, campaign_ctx.campaign.living(chosen), strength)
        if not party:
            raise Refusal("Everyone you named is already lost. Name someone in play, or leave out `who`.")
        figures, chart = await ctx.services.worker.run(forecast_with_chart, dismay(strength), party, turns)
        await ctx.send_private(forecast_card(strength, party, figures, chart, [c.name for c in chosen if c.sheet.lost]))

    @command(
        "GM: say who is in range of an aura. Everyone else is out of it.",
        name="range",
        autocomplete=PRESENT,
        describe={
            "who": "Those in range, with commas between.",
            "creature": "Which aura, if there are several.",
        },
    )
    async def range_(self, ctx: Context, who: str, creature: str | None = None) -> None:
        async with ctx.transaction(gm=True) as action:
            scene = action.scene()
            _face(action, sources.set_reach(action.tx, scene, _aura(scene, creature), action.who(who)))

    @control("range", "Who is in range?")
    async def pick_range(self, ctx: Context, card: int, aura_id: int) -> None:
        async with ctx.transaction(gm=True, card=card) as action:
            scene = action.campaign.scene_in(ctx.channel)
            aura = next((aura for aura in scene.sources if aura.id == aura_id), None) if scene else None
            if scene is None or aura is None or scene.turn_entry > card:
                raise Refusal("That card is outdated. Use the newest one, or /dismay range.")
            action.tx.join_call(card)
            chosen = [character for character in action.campaign.members(scene.id) if character.id in ctx.chosen]
            _face(action, sources.set_reach(action.tx, scene, aura, chosen))

    @command(
        "GM: end an aura. Dread dice run on.",
        autocomplete=PRESENT,
        describe={"creature": "Which aura. All in this channel, if left out."},
    )
    async def lift(self, ctx: Context, creature: str | None = None) -> None:
        async with ctx.transaction(gm=True) as action:
            _require_auras(action.nearest_scene)
            scene = action.scene()
            sources.end_sources(action.tx, scene, [_aura(scene, creature)] if creature else scene.sources)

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


def _face(action: ActionContext, characters: Sequence[Character]) -> None:
    for character in action.campaign.living(characters):
        action.tx.run_rule(character, face_auras)


async def _warn_if_deadly(ctx: Context, campaign: Campaign, scene: int) -> None:
    """The call is out by now. Three turns take a few milliseconds, unless Despair tests are owed as well."""
    in_range = [c for c in campaign.living(campaign.members(scene)) if campaign.rule_context(c).sources]
    try:
        party = expose(campaign, in_range)
    except Refusal as refusal:
        raise refusal.within("The aura is in place, but its danger was not worked out. ") from None
    if any(isinstance(test, DespairTest) for exposed in party for test in exposed.owed):
        figures = await ctx.services.worker.run(forecast, party, WARN_WITHIN_TURNS)
    else:
        figures = forecast(party, WARN_WITHIN_TURNS)
    if figures.anyone_lost[-1] >= WARN_FROM:
        await ctx.send_private(warning_card(figures))


def _was_hidden(campaign: Campaign, name: str) -> bool:
    """Whether this name, or one that it begins, has been kept from the players."""
    if known := named(campaign.known.values(), name):
        return known.hidden
    met: list[KnownSource | Tombstone] = [*campaign.known.values(), *campaign.tombstones.values()]
    return any(creature.hidden and normalize(creature.name).startswith(normalize(name)) for creature in met)


def _require_auras(scene: Scene) -> None:
    if not scene.sources:
        raise Refusal("There is no aura in this scene. Start one with /dismay apply.")


def _aura(scene: Scene, creature: str | None) -> Source:
    _require_auras(scene)
    if creature is None and len(scene.sources) > 1:
        raise Refusal("There are several auras here, so name the `creature`. /dismay list shows them.")
    return find(scene.sources, creature, "aura") if creature else scene.sources[0]
