"""/roll: dice that belong to no campaign."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress

from discord import app_commands

from cogs.core.request.context import Context
from cogs.core.request.decorators import Cog, command
from cogs.core.request.options import option
from cogs.core.ui.card import DESCRIPTION, Card, text_card
from cogs.core.ui.dice_text import format_arithmetic
from cogs.core.ui.i18n import N_, _, in_language_of
from cogs.core.ui.markdown import FAIL, PASS, bold, escape, number
from rules.dice.formula import LENGTH
from rules.dice.request import Comparison, RollRequest, parse_request
from rules.dice.result import RollResult
from rules.refusal import Refusal

_NEEDED = {
    "<": N_("Needed: less than {target}"),
    "≤": N_("Needed: {target} or less"),
    ">": N_("Needed: more than {target}"),
    "≥": N_("Needed: {target} or more"),
    "=": N_("Needed: exactly {target}"),
    "≠": N_("Needed: anything but {target}"),
}


class DiceRoller(Cog):
    @app_commands.allowed_installs(guilds=True, users=True)
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @command("Roll dice. Works anywhere.")
    async def roll(
        self,
        ctx: Context,
        dice: app_commands.Range[str, 1, LENGTH] = option(
            "Such as 2d6+1, 2d20kh1, 1d100<=60, 6d6>=5 or 3#1d20+2 climbing."
        ),
        secret: bool = option("Show the roll only to you.", default=False),
    ) -> None:
        request = parse_request(dice)
        with ExitStack() as stack:
            if not secret:
                with suppress(Refusal):  # where no campaign is played, it is in the user's language
                    stack.enter_context(in_language_of((await ctx.campaign()).campaign))
            card = roll_card(request, request.roll(self.services.dice))
        await ctx.responder.send(card, private=secret)


def roll_card(request: RollRequest, rolls: list[tuple[RollResult, Comparison | None]]) -> Card:
    """Draw the rolls as one embed. If their dice do not fit in it, show only the totals."""
    formula = escape(request.formula)
    heading = [f"{bold(request.label)} · {formula}" if request.label else formula]
    if request.counts_successes:
        heading.append(_("The total is the number of successes."))
    card = text_card(*heading, *_lines(rolls, with_dice=True))
    if card.size <= DESCRIPTION:
        return card
    return text_card(
        *heading, _("The roll is too long to show, so here are its totals."), *_lines(rolls, with_dice=False)
    )


def _lines(rolls: list[tuple[RollResult, Comparison | None]], *, with_dice: bool) -> Iterator[str]:
    """Yield a line for each roll. A fixed target is stated once, and a rolled one before each roll."""
    for index, (result, target) in enumerate(rolls):
        arithmetic = format_arithmetic(result, with_dice=with_dice)
        if target is None:
            yield arithmetic
            continue
        if target.result.faces:
            yield _("Target: {roll}", roll=format_arithmetic(target.result, with_dice=with_dice))
        if target.result.faces or index == 0:
            yield _(_NEEDED[target.symbol], target=number(target.result.total))
        if target.passed:
            yield _("{mark} **Success** · {roll}", mark=PASS, roll=arithmetic)
        else:
            yield _("{mark} **Failure** · {roll}", mark=FAIL, roll=arithmetic)
