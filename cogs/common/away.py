"""/away: taking a player's characters out of calls and auras, and bringing them back."""

from cogs.core.request.context import Context
from cogs.core.request.decorators import Cog, command
from rules.actions import party


class Away(Cog):
    @command(
        "Take your characters out of calls and auras while you are away. Use it again when you are back.",
        describe={
            "character": "For a GM: a character of the player who is away.",
            "back": "True brings them back, and False takes them out. It switches, if left out.",
        },
    )
    async def away(self, ctx: Context, character: str | None = None, back: bool | None = None) -> None:
        async with ctx.transaction() as action:
            campaign, named = action.campaign, action.character(character)
            owner = campaign.owner_of(named.id)
            # A GM may hold many characters, each for someone else.
            held = owner is None or (action.gm and character and owner in {ctx.person, *campaign.info.gms})
            theirs = [named] if held else campaign.owned_by(owner or 0)
            party.set_away(action.tx, theirs, away=not (named.away if back is None else back))
