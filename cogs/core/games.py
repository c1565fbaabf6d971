"""Finding the game that a campaign plays, which is built in or made from the campaign's own file."""

from collections.abc import Callable
from typing import Any, Protocol

import discord

from cogs.core.ui.renderer import Game
from rules.model.campaign import Campaign
from rules.model.ruleset import Ruleset


class FileGames(Protocol):
    """The cog that plays games from files."""

    @property
    def commands_of(self) -> Callable[[Any], Any]:
        """Returns the GameCog of a file's ruleset."""

    def game_of(self, ruleset: Ruleset) -> Game: ...

    async def read(self, file: discord.Attachment) -> Ruleset:
        """Return the ruleset in an uploaded file, or refuse the file."""

    async def admit(self, guild: int, ruleset: Ruleset) -> None:
        """Refuse a ruleset whose command the server cannot be given."""

    async def offer_update(self, ctx: Any, campaign: Campaign) -> None:
        """Tell the GM, once, if the bot comes with a newer version of the campaign's file."""


class Games(dict[str, Game]):
    """The games that /campaign create offers, by key."""

    from_files: FileGames

    def of(self, ruleset: Ruleset) -> Game:
        return self.from_files.game_of(ruleset) if ruleset.is_from_file else self[ruleset.key]
