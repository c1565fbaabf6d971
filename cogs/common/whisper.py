"""/whisper: telling some players something that the others cannot read."""

from cogs.core.request.context import ActionContext
from cogs.core.request.decorators import Cog, command
from cogs.core.request.menus import MenuEntry, Place
from cogs.core.request.options import Note, option
from rules.actions import notes


class Whisper(Cog):
    @command(
        "GM: tell some players something, on a sealed card that only they can open.",
        gm=True,
        menus=[MenuEntry(Place.FRIGHTEN, "Whisper to someone", "who text")],
    )
    async def whisper(
        self,
        action: ActionContext,
        who: str = option(
            "The characters you whisper to, with commas between. Only their players and GMs can read it."
        ),
        text: Note = option("What you tell them."),
    ) -> None:
        notes.whisper(action.tx, action.who(who), text)
