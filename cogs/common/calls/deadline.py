"""/call deadline: changing the deadline of one call."""

from cogs.common.calls.correction import call_title
from cogs.common.calls.lookups import open_calls
from cogs.core.request import autocomplete
from cogs.core.request.context import Context
from rules.actions import deadlines
from rules.parsing.deadlines import parse_deadline, seconds_of
from rules.refusal import Refusal


async def suggest_calls(ctx: Context, typed: str) -> list[autocomplete.Suggestion]:
    campaign_ctx = await ctx.campaign(gm=True)
    checks = {
        owed.call: owed.check for character in campaign_ctx.campaign.characters.values() for owed in character.owed
    }
    labels = [(call_title(campaign_ctx, call, [checks[call]]), str(call)) for call in sorted(checks)]
    return autocomplete.matching(labels[::-1], typed)


async def change_deadline(ctx: Context, within: str, number: str | None) -> None:
    async with ctx.transaction(gm=True) as action:
        seconds = seconds_of(parse_deadline(within))
        typed = str(max(open_calls(action))) if number is None else number.strip().removeprefix("#").partition(" ")[0]
        call = next((call for call in action.campaign.open_calls() if str(call) == typed), None)
        if call is None:
            raise Refusal("No open call has that number. /party show says who owes a roll, and on which card.")
        deadlines.change(action.tx, call, seconds, ctx.now)
