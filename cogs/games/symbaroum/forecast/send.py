"""Working out a forecast away from the event loop, and sending it to the GM."""

from collections.abc import Sequence

from cogs.core.request.context import ActionContext, Context
from cogs.core.ui.i18n import N_
from cogs.games.symbaroum.forecast.card import chart_text, forecast_card, warning_card
from cogs.games.symbaroum.forecast.job import draw_chart
from rules.games.symbaroum.forecast import DEADLY_CHANCE, DEADLY_TURNS, forecast, under_new_aura, under_present_auras
from rules.games.symbaroum.sheet import DespairTest
from rules.games.symbaroum.tables import Level
from rules.model.campaign import Campaign, Character
from rules.model.events import SourceAdded
from rules.refusal import Refusal


async def send_forecast(
    ctx: Context, campaign: Campaign, characters: Sequence[Character], level: Level, turns: int
) -> None:
    subjects = under_new_aura(campaign, characters, level)
    figures = await ctx.services.worker.run(forecast, subjects, turns)
    chart = await ctx.services.worker.run(draw_chart, figures, chart_text(level, figures))
    already_lost = [character.name for character in characters if character.sheet.lost]
    await ctx.send_private(forecast_card(level, subjects, figures, chart, already_lost))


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
        worst = max(zip(subjects, figures.characters, strict=True), key=lambda pair: pair[1].lost[-1])[0]
        deadliest = max(worst.context.sources, key=lambda aura: aura.detail.level)
        await ctx.send_private(warning_card(figures, None if deadliest.detail.level == level else deadliest))
