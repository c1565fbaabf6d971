"""/odds: the exact chances of a character's next roll."""

from collections import Counter
from typing import Any

import discord
from msgspec.structs import replace

from cogs.core import visibility
from cogs.core.request.context import CampaignContext, Context
from cogs.core.request.decorators import Cog, command
from cogs.core.ui.card import Card, Panel
from cogs.core.ui.i18n import _, ngettext
from cogs.core.ui.layout import INDENT
from cogs.core.ui.markdown import escape, percent
from rules.model.campaign import Character
from rules.model.ruleset import RuleContext
from rules.odds import chance_to_pass, outcome_chances
from rules.refusal import Refusal

MOST_OWED = 5
"""How many different owed checks one card shows."""
_UNBROKEN = "\N{NO-BREAK SPACE}"
_SEPARATOR = f"{_UNBROKEN}· "


class Odds(Cog):
    @command("Show the exact chances of your waiting roll or, if you have none, of each usual difficulty.")
    async def odds(self, ctx: Context, character: str | None = None) -> None:
        campaign_ctx = await ctx.campaign()
        whose = campaign_ctx.character(character)
        await ctx.send_private(_odds_card(campaign_ctx, whose))


def _odds_card(campaign_ctx: CampaignContext, character: Character) -> Card:
    campaign = campaign_ctx.campaign
    if campaign.ruleset.lost(character.sheet):
        raise Refusal(
            "{name} is lost, and can no longer roll. Choose someone else with the `character` option.",
            name=character.name,
        )
    if not campaign.shows_numbers(character.id):
        raise Refusal("In this campaign the GM keeps the numbers hidden, and so the odds too.")
    context = campaign.rule_context(character)
    in_sight = character.scene is None or _may_know(campaign_ctx, campaign.scenes[character.scene].channel)
    # An owed check is rolled against the sources around it, so its odds would tell of an unseen scene too.
    due = campaign.due_checks(character) if in_sight or not context.sources else []
    owed = [each.check for each in due if _may_know(campaign_ctx, each.channel)]
    if owed:
        lines = _owed(campaign_ctx, character, context, owed)
    else:
        lines = _usual(campaign_ctx, character, context if in_sight else replace(context, sources=()))
    title = _("Odds for {name}", name=escape(character.name))
    lists_results = not owed or any(_knows_stakes(campaign_ctx, check) for check in owed)
    footer = _("First the roll's results, then what may follow from them.") if lists_results else ""
    return Card([Panel(lines, title, campaign_ctx.renderer.colour, footer)])


def _owed(campaign_ctx: CampaignContext, character: Character, context: RuleContext, checks: list[Any]) -> list[str]:
    renderer, lines, shown = campaign_ctx.renderer, [], list(Counter(checks).items())[:MOST_OWED]
    for check, count in shown:
        if not campaign_ctx.campaign.shows_target(character.id, check):
            lines += [_("**{call}** · The odds are hidden until you roll.", call=renderer.heading([check]).title), ""]
            continue
        times = f" ×{count}" if count > 1 else ""
        lines.append(
            f"**{renderer.heading([check]).title}**{times} · {renderer.needs(character.sheet, context, check)}"
        )
        lines += [_chances(campaign_ctx, character, context, check), ""]
    if more := len(checks) - sum(count for _check, count in shown):
        lines.append(ngettext("{count} later roll is not shown.", "{count} later rolls are not shown.", more))
    return [*lines, _("Each is worked out as if it were rolled next.")] if len(checks) > 1 else lines[:-1]


def _usual(campaign_ctx: CampaignContext, character: Character, context: RuleContext) -> list[str]:
    lines = [_("The chances of one roll, as things stand now."), ""]
    for key, circumstances, check in campaign_ctx.campaign.ruleset.usual_checks(character.sheet, context):
        lines += [f"**{campaign_ctx.renderer.term(key)}**", _chances(campaign_ctx, character, circumstances, check)]
    return lines


def _chances(campaign_ctx: CampaignContext, character: Character, context: RuleContext, check: Any) -> str:
    campaign = campaign_ctx.campaign
    if not _knows_stakes(campaign_ctx, check):
        chance = chance_to_pass(campaign.ruleset, character.sheet, context, check)
        passing = [] if chance is None else [_("{chance} to succeed.", chance=percent(chance))]
        return INDENT + " ".join([*passing, _("You will not know what is at stake until you roll.")])
    try:
        chances = outcome_chances(campaign.ruleset, character.sheet, context, check)
    except Refusal:
        return INDENT + _("This can go too many ways to work out exactly.")
    parts = (f"{campaign_ctx.renderer.term(key)} {percent(chance)}" for key, chance in chances.items())
    return INDENT + _SEPARATOR.join(part.replace(" ", _UNBROKEN) for part in parts)


def _knows_stakes(campaign_ctx: CampaignContext, check: Any) -> bool:
    return campaign_ctx.gm or not campaign_ctx.campaign.hides_stakes(check)


def _may_know(campaign_ctx: CampaignContext, channel: int | None) -> bool:
    """Whether the user can read a channel. The answer is private, so this channel's other readers do not count."""
    member = campaign_ctx.ctx.interaction.user
    sees = isinstance(member, discord.Member) and channel is not None and visibility.can_see(member, channel)
    return campaign_ctx.gm or sees or campaign_ctx.is_visible_here(channel)
