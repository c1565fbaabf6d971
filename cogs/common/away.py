"""/away: taking a player's characters out of calls and auras, and bringing them back."""

from cogs.core.request.context import ActionContext
from cogs.core.request.decorators import Cog, command
from cogs.core.request.menus import MenuEntry, Place
from cogs.core.request.options import option
from rules.actions import party


class Away(Cog):
    @command(
        "Mark yourself as away, so that nobody asks your characters to roll. Use it again when you are back.",
        menus=[
            MenuEntry(Place.CHARACTERS, "Mark a player as away, or back", "character"),
            MenuEntry(
                Place.SHEET, "I am away", values={"back": False}, offered=lambda campaign, character: not character.away
            ),
            MenuEntry(
                Place.SHEET, "I am back", values={"back": True}, offered=lambda campaign, character: character.away
            ),
        ],
    )
    async def away(
        self,
        action: ActionContext,
        character: str | None = option("GM only: name a character to mark their player as away, or back."),
        back: bool | None = option("True means back, and False means away. Leave empty to switch between the two."),
    ) -> None:
        action.works_while_blind = True
        campaign, named = action.campaign, action.character(character)
        owner = campaign.owner_of(named.id)
        # A GM may hold many characters, each for someone else.
        held = owner is None or (action.gm and character and owner in {action.ctx.person, *campaign.info.gms})
        theirs = [named] if held else campaign.owned_by(owner or 0)
        party.set_away(action.tx, theirs, away=not (named.away if back is None else back))
