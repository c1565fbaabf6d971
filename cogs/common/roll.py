"""/roll: dice that belong to no campaign."""

from discord import app_commands

from cogs.core.request.context import Context
from cogs.core.request.decorators import Cog, command
from cogs.core.ui.card import DESCRIPTION, Card, text_card
from cogs.core.ui.dice_text import format_arithmetic
from cogs.core.ui.i18n import N_, _
from cogs.core.ui.markdown import FAIL, PASS, bold, escape, number
from rules.dice.formula import LENGTH
from rules.dice.request import RollRequest, Target, parse_request
from rules.dice.result import RollResult

_NEEDED = {
    "<": N_("needed less than {target}"),
    "≤": N_("needed {target} or less"),
    ">": N_("needed more than {target}"),
    "≥": N_("needed {target} or more"),
    "=": N_("needed exactly {target}"),
    "≠": N_("needed anything but {target}"),
}


class Roll(Cog):
    @app_commands.allowed_installs(guilds=True, users=True)
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @command(
        "Roll dice. Works anywhere.",
        describe={
            "dice": "Such as 2d6+1, 2d20kh1, 1d100<=60, 6d6>=5 or 3#1d20+2 climbing.",
            "secret": "Show the roll only to you.",
        },
    )
    async def roll(self, ctx: Context, dice: app_commands.Range[str, 1, LENGTH], secret: bool = False) -> None:
        request = parse_request(dice)
        await ctx.responder.send(roll_card(request, request.roll(self.services.dice)), private=secret)


def roll_card(request: RollRequest, rolls: list[tuple[RollResult, Target | None]]) -> Card:
    """Draw the rolls as one embed. If their dice do not fit in it, show only the totals."""
    formula = escape(request.formula)
    heading = [f"{bold(request.label)} · {formula}" if request.label else formula]
    if request.counts_successes:
        heading.append(_("The total is the number of successes."))
    card = text_card(*heading, *(line for roll in rolls for line in _lines(*roll, with_dice=True)))
    if card.size <= DESCRIPTION:
        return card
    totals = (line for roll in rolls for line in _lines(*roll, with_dice=False))
    return text_card(*heading, _("There are too many dice to show."), *totals)


def _lines(result: RollResult, target: Target | None, *, with_dice: bool) -> list[str]:
    arithmetic = format_arithmetic(result, with_dice=with_dice)
    if target is None:
        return [arithmetic]
    needed = _(_NEEDED[target.symbol], target=number(target.result.total))
    if target.passed:
        lines = [_("{mark} **Success** · {needed} · {roll}", mark=PASS, needed=needed, roll=arithmetic)]
    else:
        lines = [_("{mark} **Failure** · {needed} · {roll}", mark=FAIL, needed=needed, roll=arithmetic)]
    if target.result.faces and with_dice:
        lines.append(_("Target: {roll}", roll=format_arithmetic(target.result)))
    return lines
