"""/odds."""

from collections import Counter
from typing import Any

import discord
from msgspec.structs import replace

from cogs.core import visibility
from cogs.core.request.campaign_context import CampaignContext
from cogs.core.request.context import Context
from cogs.core.request.decorators import Cog, command
from cogs.core.ui.card import Card, Panel
from cogs.core.ui.markdown import bold, counted, escape, percent
from rules.model.campaign import Character
from rules.model.ruleset import RuleContext
from rules.odds import outcome_chances
from rules.refusal import Refusal

MOST_OWED = 5
"""How many different owed tests one card weighs."""
HOW_TO_READ = "A roll's results add up to 100%. After them comes what may follow."
_UNBROKEN = "\N{NO-BREAK SPACE}"
_SEPARATOR = f"{_UNBROKEN}· "


class Odds(Cog):
    @command("Show the exact chances of the test that you owe, or of each usual difficulty.")
    async def odds(self, ctx: Context, character: str | None = None) -> None:
        campaign_ctx = await ctx.campaign()
        await ctx.send_private(_odds_card(campaign_ctx, campaign_ctx.character(character)))


def _odds_card(campaign_ctx: CampaignContext, character: Character) -> Card:
    campaign = campaign_ctx.campaign
    if campaign.ruleset.lost(character.sheet):
        raise Refusal("{} is lost, and takes no more tests. Name someone else with `character`.", character.name)
    context = campaign.rule_context(character)
    in_sight = character.scene is None or _may_know(campaign_ctx, campaign.scenes[character.scene].channel)
    # An owed test is rolled against the sources around it, so its odds would tell of an unseen scene too.
    owed = [o.check for o in character.owed if _may_know(campaign_ctx, o.channel) and (in_sight or not context.sources)]
    if owed:
        lines = _owed(campaign_ctx, character, context, owed)
    else:
        lines = _usual(campaign_ctx, character, context if in_sight else replace(context, sources=()))
    return Card([Panel(lines, f"Odds for {escape(character.name)}", campaign_ctx.renderer.colour, HOW_TO_READ)])


def _owed(campaign_ctx: CampaignContext, character: Character, context: RuleContext, checks: list[Any]) -> list[str]:
    lines, shown = [], list(Counter(checks).items())[:MOST_OWED]
    for check, count in shown:
        times = f" (owed {count} times)" if count > 1 else ""
        needs = campaign_ctx.renderer.needs(character.sheet, context, check)
        lines.append(f"**{campaign_ctx.renderer.heading([check]).title}**{times}: {needs}")
        lines += [_chances(campaign_ctx, character, context, check), ""]
    if more := len(checks) - sum(count for _, count in shown):
        lines.append(f"Not shown: {counted(more, 'later test')}.")
    if len(checks) > 1:
        lines.append("Each is weighed as if it were rolled next.")
    return [*lines, f"Roll with /{campaign_ctx.campaign.ruleset.key} check."]


def _usual(campaign_ctx: CampaignContext, character: Character, context: RuleContext) -> list[str]:
    lines = ["The chances of one test, as things stand now.", ""]
    for label, circumstances, check in campaign_ctx.campaign.ruleset.usual_checks(character.sheet, context):
        lines.append(f"{bold(label)}: {_chances(campaign_ctx, character, circumstances, check)}")
    return lines


def _chances(campaign_ctx: CampaignContext, character: Character, context: RuleContext, check: Any) -> str:
    chances = outcome_chances(campaign_ctx.campaign.ruleset, character.sheet, context, check)
    return _SEPARATOR.join(f"{label} {percent(chance)}".replace(" ", _UNBROKEN) for label, chance in chances.items())


def _may_know(campaign_ctx: CampaignContext, channel: int | None) -> bool:
    """The answer is private, so what counts is whether the caller can read that channel."""
    member = campaign_ctx.ctx.interaction.user
    sees = isinstance(member, discord.Member) and channel is not None and visibility.can_see(member, channel)
    return campaign_ctx.gm or sees or campaign_ctx.is_visible_here(channel)
