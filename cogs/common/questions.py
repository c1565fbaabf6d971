"""The two answers to "are you sure?"."""

from cogs.kit.card import note
from cogs.kit.commands import Cog, control
from cogs.kit.visit import Visit
from rules.refusal import Refusal


class Questions(Cog):
    @control("yes", "a confirmation")
    async def yes(self, visit: Visit, question: int) -> None:
        pending = self.road.questions.get(question)
        if pending is None or pending.person != visit.person:
            raise Refusal("That question is no longer open, so this click did nothing. Use the command again.")
        del self.road.questions[question]
        await visit.reply.update(note("Confirmed."))
        visit.action, visit.data, visit.confirmed = pending.action, pending.data, pending.confirmed
        await self.road.attempt(visit, pending.handler)

    @control("no", "a confirmation")
    async def no(self, visit: Visit, question: int) -> None:
        if self.road.questions.pop(question, None) is None:
            raise Refusal("That question is no longer open, so this click did nothing.")
        await visit.reply.update(note("Cancelled. Nothing was changed."))
