"""The one writer of each campaign's board. It works after the answers, and gathers a burst into one edit."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress

import discord
from msgspec.structs import replace

from cogs.core import visibility
from cogs.core.delivery.channels import Channels
from cogs.core.delivery.responder import UNDELIVERED
from cogs.core.ui.card import Card, Panel, text_card
from cogs.core.ui.entry_card import LARGEST
from cogs.core.ui.layout import truncate_lines
from cogs.core.ui.markdown import escape
from cogs.core.ui.party_card import party_lines
from cogs.core.ui.renderer import Game
from data.db.database import NotSaved
from data.store import Store
from rules.model.campaign import Board, Campaign, CampaignInfo
from rules.refusal import Refusal

log = logging.getLogger(__name__)
GATHER_SECONDS = 1.0

# Discord's error codes that no retry cures, each with what a GM can do about it.
_NO_ACCESS = "I can no longer write in {channel}. Give me View Channel, Send Messages and Embed Links there"
TROUBLES = {
    10003: "its channel was deleted. Choose another",
    10008: "its message in {channel} was deleted",
    50001: _NO_ACCESS,
    50013: _NO_ACCESS,
    50083: "its thread, {channel}, was archived. Reopen it or choose a channel",
    160005: "its thread, {channel}, was locked. Unlock it or choose a channel",
}


class Boards:
    def __init__(self, channels: Channels, store: Store, games: Mapping[str, Game]) -> None:
        self.channels = channels
        self._store = store
        self._games = games
        self._stale: set[int] = set()
        self.writers: dict[int, asyncio.Task[None]] = {}

    def card(self, campaign: Campaign, channel: int) -> Card:
        guild, renderer = (
            self.channels.client.get_guild(campaign.info.guild),
            self._games[campaign.ruleset.key].renderer,
        )
        lines = party_lines(campaign, renderer, lambda other: visibility.is_visible_from(guild, channel, other))
        lines = truncate_lines(lines, LARGEST, "lines in /party show")
        return Card([Panel(lines, escape(campaign.info.name), renderer.colour, "This board keeps itself current.")])

    def touch(self, campaign: Campaign) -> None:
        """Note that the campaign has changed."""
        if campaign.board and not campaign.board.trouble:
            self._stale.add(campaign.id)
            if campaign.id not in self.writers:
                self.writers[campaign.id] = asyncio.create_task(self._write(campaign.info))

    async def retire(self, board: Board | None) -> None:
        """Say on a board that it is no longer kept."""
        if board:
            with suppress(*UNDELIVERED):
                await self.channels.edit(board.channel, board.message, text_card("This board is no longer kept."))
                await self.channels.message(board.channel, board.message).unpin()

    async def _write(self, info: CampaignInfo) -> None:
        try:
            while info.id in self._stale:
                await asyncio.sleep(GATHER_SECONDS)
                self._stale.discard(info.id)
                await self._edit(await self._store.campaign(info))
        except Refusal:
            pass  # the campaign was deleted meanwhile
        except (NotSaved, *UNDELIVERED) as error:
            log.warning("The board of campaign %s missed an edit: %s", info.id, type(error).__name__)
        finally:
            self._stale.discard(info.id)
            del self.writers[info.id]

    async def _edit(self, campaign: Campaign) -> None:
        board = campaign.board
        if board is None or board.trouble:
            return
        try:
            await self.channels.edit(board.channel, board.message, self.card(campaign, board.channel))
        except discord.HTTPException as error:
            if error.code not in TROUBLES:
                raise
            trouble = TROUBLES[error.code].format(channel=f"<#{board.channel}>")
            await self._store.set_board(campaign.info, replace(board, trouble=trouble), replacing=board)
