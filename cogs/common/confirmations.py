"""The buttons under the dispatcher's own questions."""

from cogs.core.request.context import Context
from cogs.core.request.decorators import Cog, control
from cogs.core.ui.card import text_card
from cogs.core.ui.i18n import _
from cogs.core.ui.markdown import bold
from rules.refusal import Refusal


class Confirmations(Cog):
    @control("yes", "a confirmation")
    async def yes(self, ctx: Context, question: int, answer: int = 0) -> None:
        pending = self.dispatcher.confirmations.get(question)
        if pending is None or pending.person != ctx.person:
            raise Refusal("That question is no longer open, so this click did nothing. Use the command again.")
        del self.dispatcher.confirmations[question]
        key, label = list(pending.answers.items())[answer]
        asked = pending.question.partition("\n")[0]
        await ctx.responder.update(text_card(asked, _("You chose: {answer}", answer=bold(label))))
        ctx.action, ctx.data = pending.action, pending.data
        ctx.answered = {**pending.answered, pending.question: key}
        if pending.turn:
            ctx.expect(lambda campaign: campaign.turn_in(ctx.channel) == pending.turn)
        await self.dispatcher.attempt(ctx, pending.handler)

    @control("no", "a confirmation")
    async def no(self, ctx: Context, question: int) -> None:
        if self.dispatcher.confirmations.pop(question, None) is None:
            raise Refusal("That question is no longer open, so this click did nothing.")
        await ctx.responder.update(text_card(_("Cancelled. Nothing was changed.")))

    @control("form", "a form")
    async def open_form(self, ctx: Context, form: int) -> None:
        if form not in self.dispatcher.forms:
            raise Refusal("That form has expired. Please start again.")
        await ctx.responder.ask(self.dispatcher.forms[form])
