"""The entries of the commands that do not declare their own."""

from collections.abc import Iterator

from cogs.core.request.decorators import Command
from cogs.core.request.dispatcher import Dispatcher
from cogs.core.request.menus import MenuEntry, Place
from rules.model.campaign import Campaign


def tabled(dispatcher: Dispatcher, campaign: Campaign, command: Command) -> Iterator[MenuEntry]:
    game = dispatcher.services.games.of(campaign.ruleset)
    for place, actions in ((Place.FRIGHTEN, game.gm_actions), (Place.SHEET, game.player_actions)):
        for a in actions:
            if a.command == command.qualified_name:
                yield MenuEntry(
                    place,
                    a.label,
                    " ".join(a.fields),
                    a.values,
                    a.offered,
                    None,
                    a.choices,
                    " ".join(a.required),
                    a.rolls_owed,
                )
