"""/whisper: telling some players something that the others cannot read."""

from cogs.core.request.context import Context
from cogs.core.request.decorators import Cog, command
from cogs.core.request.options import Note
from rules.actions import notes


class Whisper(Cog):
    @command(
        "GM: tell some players something, on a sealed card that only they can open.",
        describe={"who": "Whose players can open it, with commas between the names.", "text": "What you tell them."},
    )
    async def whisper(self, ctx: Context, who: str, text: Note) -> None:
        async with ctx.transaction(gm=True) as action:
            notes.whisper(action.tx, action.who(who), text)
