"""Drawing any public card from saved state."""

from collections.abc import Sequence
from functools import partial
from hashlib import blake2b

import discord
from msgspec import Struct, msgpack
from msgspec.structs import replace

from cogs.core import visibility
from cogs.core.delivery.undo_notice import read_undo, undo_notice
from cogs.core.games import Games
from cogs.core.ui.card import Card, text_card
from cogs.core.ui.entry_card import entry_card
from cogs.core.ui.i18n import _, in_language_of
from cogs.core.ui.party_card import party_card
from cogs.core.ui.renderer import Renderer
from data.records.cards import Kind, PostedCard, State
from data.store import Store
from rules.model.campaign import Campaign
from rules.model.journal import Entry, Viewer

PERMANENT_CONTROLS = ("details:", "gm:")
"""Why? and GM. On a card with no other control they only read the journal, so they never lapse."""


class Drawing(Struct, frozen=True):
    """A card, with what is needed to tell when it may change."""

    card: Card
    kind: Kind
    channel: int
    drawn_at: int
    live: bool = False
    characters: frozenset[int] | None = None

    @property
    def digest(self) -> int:
        return int.from_bytes(blake2b(msgpack.encode(self.card), digest_size=7).digest())

    def posted_as(self, card_id: int, channel: int, message: int) -> PostedCard:
        state = State.LIVE if self.live else State.SETTLED
        return PostedCard(card_id, channel, message, self.kind, state, self.digest, self.drawn_at, self.characters)


class Drawer:
    """Reads what a card needs from the store, and passes it to the pure functions in `cogs.core.ui`."""

    def __init__(self, client: discord.Client, store: Store, games: Games) -> None:
        self._client = client
        self._store = store
        self._games = games

    def renderer(self, campaign: Campaign) -> Renderer:
        return self._games.of(campaign.ruleset).renderer.for_campaign(campaign)

    async def draw(self, campaign: Campaign, card_id: int, posted: PostedCard | None) -> Drawing | None:
        """Draw a card as it should be now. Returns None if there is nothing to draw, as for a snapshot."""
        if card_id > 0:
            entries = await self._store.journal.call(campaign, card_id)
            if entries and (drawing := await self.draw_entries(campaign, entries)):
                if posted and posted.channel != drawing.channel:  # reposted away from the scene whose turn it would be
                    drawing.card.controls[:] = [c for c in drawing.card.controls if not c.control.startswith("turn:")]
                return drawing
        if posted is None or posted.kind is Kind.SNAPSHOT:
            return None
        if campaign.board and campaign.board.message == posted.message and not campaign.board.trouble:
            return await self.draw_board(campaign, posted.channel)
        with in_language_of(campaign):
            return Drawing(text_card(_retired_text(posted.kind)), posted.kind, posted.channel, campaign.entries)

    async def draw_entries(self, campaign: Campaign, entries: Sequence[Entry]) -> Drawing | None:
        """Draw the public card of an entry, given that entry and then those that add to it."""
        first = entries[0]
        with in_language_of(campaign):
            card = await self.entry_card(campaign, entries, Viewer(first.channel))
        if card is None or first.channel is None:
            return None
        characters = frozenset(fact.character for entry in entries for fact in entry.facts if fact.character)
        plain = all(fact.character and not fact.call for fact in first.facts)
        live = (
            any(not control.control.startswith(PERMANENT_CONTROLS) for control in card.controls)
            or (not plain and bool(campaign.owing(first.number)))
            or _is_paused(campaign, first.channel, characters)
        )
        return Drawing(card, Kind.RESULT if plain else Kind.SCENE, first.channel, campaign.entries, live, characters)

    async def entry_card(self, campaign: Campaign, entries: Sequence[Entry], viewer: Viewer) -> Card | None:
        """Draw an entry for any viewer, in the current language."""
        first, renderer, journal = entries[0], self.renderer(campaign), self._store.journal
        if first.undoes is None or first.undone:
            return entry_card(campaign, renderer, entries, viewer)
        if (chain := await read_undo(journal, campaign, first.number, first.undoes)) is None:
            return None
        notice = undo_notice(campaign, renderer, *chain, viewer)
        call = entry_card(campaign, renderer, entries, viewer) if first.starts_call else None
        return replace(call, panels=notice.panels + call.panels) if call else notice

    async def draw_board(self, campaign: Campaign, channel: int) -> Drawing:
        with in_language_of(campaign):
            card = await self.party_card(campaign, channel)
            card.panels[-1].footer = _("This board keeps itself current.")
        return Drawing(card, Kind.BOARD, channel, campaign.entries, live=True)

    async def party_card(self, campaign: Campaign, channel: int) -> Card:
        """Draw the party as everyone in a channel may see it, in the current language."""
        guild, renderer = self._client.get_guild(campaign.info.guild), self.renderer(campaign)
        campaign = await self._store.cards.with_urls(campaign)
        return party_card(campaign, renderer, partial(visibility.is_visible_from, guild, channel))


def _retired_text(kind: Kind) -> str:
    match kind:
        case Kind.BOARD:
            return _("This board is no longer kept.")
        case Kind.MOVED:
            return _("This call has moved to a newer card.")
        case Kind.WITHDRAWN:
            return _("What this showed was undone or deleted. /party show has the party as it is now.")
    return _("What this card showed has been deleted.")


def _is_paused(campaign: Campaign, channel: int, characters: frozenset[int]) -> bool:
    """Whether a pause may be hiding some of a card's controls."""
    return any(
        scene.channel == channel or any(member.id in characters for member in campaign.members(scene.id))
        for scene in map(campaign.scenes.get, campaign.pauses)
        if scene
    )
