"""Drawing any message from saved state."""

from collections.abc import Sequence
from functools import partial
from hashlib import blake2b

import discord
from cachetools import LRUCache
from msgspec import Struct, msgpack
from msgspec.structs import replace

from cogs.core import visibility
from cogs.core.delivery.gm_pings import first_call, gms_to_ping
from cogs.core.delivery.undo_notice import undo_notice
from cogs.core.games import Games
from cogs.core.ui.card import Button, Card, control_id, text_card
from cogs.core.ui.controls import game_controls
from cogs.core.ui.entry_card import deadline_text, entry_card, results_card, told_on_card
from cogs.core.ui.i18n import _, in_language_of
from cogs.core.ui.modal import MOST_CHOICES
from cogs.core.ui.party_card import party_card
from cogs.core.ui.renderer import Renderer
from data.records.cards import CAMPAIGNS_IN_MEMORY, Kind, PostedCard, Redraw
from data.store import Store
from rules.model.campaign import Campaign
from rules.model.events import CheckRequested, DeadlinePassed
from rules.model.journal import Entry, Fact, Viewer

PERMANENT_CONTROLS = ("details:", "gm:")
"""Why? and GM. On a card with no other control they only read the journal, so they never lapse."""
FACTS_IN_MEMORY = 10_000


class Drawing(Struct, frozen=True):
    """A public card, and whether any ordinary change can make it differ."""

    card: Card
    channel: int
    live: bool = False

    @property
    def digest(self) -> int:
        return digest_of(self.card)


class Drawer:
    """Reads what a card needs from the store, and passes it to the pure functions in `cogs.core.ui`."""

    def __init__(self, client: discord.Client, store: Store, games: Games) -> None:
        self._client = client
        self._store = store
        self._games = games
        self._last_entry: LRUCache[int, int] = LRUCache(CAMPAIGNS_IN_MEMORY)
        self.live_entries: LRUCache[tuple[int, int], Sequence[Entry]] = LRUCache(FACTS_IN_MEMORY, _count_facts)
        """The entries on live cards, by campaign and card, so that a click need not read its whole call again."""

    def on_save(self, campaign: Campaign, entry: Entry, redraw: Redraw | None) -> None:
        self._last_entry[campaign.id] = entry.number
        if redraw and redraw.withdraws:  # it has altered earlier entries
            for key in [key for key in self.live_entries if key[0] == campaign.id]:
                del self.live_entries[key]
        for call in entry.earlier_calls:
            if entries := self.live_entries.get((campaign.id, call)):
                self.live_entries[campaign.id, call] = [*entries, replace(entry, snapshots=())]

    def has_changed_since(self, campaign: Campaign) -> bool:
        """Whether a later entry than this campaign's last has been saved."""
        return self._last_entry.get(campaign.id, 0) > campaign.entries

    def renderer(self, campaign: Campaign) -> Renderer:
        return self._games.of(campaign.ruleset).renderer.for_campaign(campaign)

    async def draw(self, campaign: Campaign, card_id: int, posted: PostedCard | None) -> Drawing | None:
        """Draw a public card as it should be now. Returns None if there is nothing to draw, as for a snapshot."""
        if card_id > 0 and (entries := await self._entries_on(campaign, card_id)):
            drawing = await self.draw_entries(campaign, entries, posted.channel if posted else None)
            if drawing:
                return drawing
        if posted is None or posted.kind is Kind.SNAPSHOT:
            return None
        if posted.call:
            return await self._draw_reminder(campaign, posted, posted.call)
        if not posted.message:
            return None
        if campaign.board and campaign.board.message == posted.message and not campaign.board.trouble:
            return await self.draw_board(campaign, posted.channel)
        with in_language_of(campaign):
            return Drawing(text_card(_retired_text(posted.kind)), posted.channel)

    async def draw_entries(self, campaign: Campaign, entries: Sequence[Entry], channel: int | None) -> Drawing | None:
        """Draw an entry's public card, given that entry and those that add to it, and where it is if it was moved."""
        first = entries[0]
        with in_language_of(campaign):
            card = await self._entry_card(campaign, entries, Viewer(first.channel), channel)
            if card is None or first.channel is None:
                return None
            for fact in first.facts:
                if isinstance(fact.event, DeadlinePassed) and not first.undone:
                    await self._hand_to_gm(campaign, card, first.number, fact.event.call)
        can_lapse = any(not control.control.startswith(PERMANENT_CONTROLS) for control in card.controls)
        # A deadline's card links to its call, which can be posted again for as long as someone has to roll.
        calls = [fact.event.call for fact in first.facts if isinstance(fact.event, DeadlinePassed)]
        if first.starts_call:
            calls.append(first.number)
        live = can_lapse or any(map(campaign.owing, calls))
        if not live:
            self.live_entries.pop((campaign.id, first.number), None)
        elif not self.has_changed_since(campaign):
            self.live_entries[campaign.id, first.number] = entries
        return Drawing(card, channel or first.channel, live)

    async def private_card(self, campaign: Campaign, entries: Sequence[Entry], viewer: Viewer) -> Card | None:
        """Draw all that a viewer may see of an entry, with what it put on earlier cards, in the current language."""
        first = entries[0]
        own = await self._entry_card(campaign, entries, viewer, None)
        if first.undone:
            return own or text_card(_("**Undone.**"))
        if not (elsewhere := await self._on_earlier_cards(campaign, first, viewer)):
            return own
        footer = "" if first.has_secret_roll else _("This result is also on the card that asked for the roll.")
        results = self._private_results(campaign, first, elsewhere, viewer, footer)
        return replace(own, panels=results.panels + own.panels) if own else results

    async def left_out(self, campaign: Campaign, entries: Sequence[Entry], viewer: Viewer) -> Card | None:
        """Draw the part of an entry that a viewer may see, and its public card leaves out."""
        first = entries[0]
        if first.undone:
            return text_card(_("**Undone.**"))
        public = set(Viewer(first.channel).sees(campaign, first))
        unseen = [fact for fact in viewer.sees(campaign, first) if fact not in public]
        if not unseen:
            return None
        card = self._private_results(campaign, first, unseen, viewer, _("This part is not on the public card."))
        if card.controls or any(panel.lines or panel.image for panel in card.panels):
            return card
        # Only a whole card shows who still has to roll.
        is_asked = any(isinstance(fact.event, CheckRequested) for fact in unseen)
        return await self.private_card(campaign, entries, viewer) if is_asked else None

    def _private_results(
        self, campaign: Campaign, entry: Entry, facts: Sequence[Fact], viewer: Viewer, footer: str
    ) -> Card:
        """Where public cards hide numbers, they lack the buttons that go with those, so this card has them."""
        renderer = self.renderer(campaign)
        card = results_card(campaign, renderer, entry, facts, footer)
        if campaign.settings.show_numbers == "everyone":
            return card

        def buttons_for(reader: Viewer, call: int) -> list[Button]:
            on_card = [fact for fact in reader.sees(campaign, entry) if (fact.call or entry.number) == call]
            return game_controls(campaign.for_players(reader.person), renderer, call, on_card, Viewer(reader.channel))

        for call in dict.fromkeys(fact.call or entry.number for fact in facts):
            public = buttons_for(Viewer(viewer.channel), call)
            card.controls += [button for button in buttons_for(viewer, call) if button not in public]
        del card.controls[MOST_CHOICES:]
        return card

    async def draw_board(self, campaign: Campaign, channel: int) -> Drawing:
        with in_language_of(campaign):
            card = await self.party_card(campaign, channel)
            card.panels[-1].footer = _("This board updates itself.")
        return Drawing(card, channel, live=True)

    async def party_card(self, campaign: Campaign, channel: int) -> Card:
        """Draw the party as everyone in a channel may see it, in the current language."""
        guild, renderer = self._client.get_guild(campaign.info.guild), self.renderer(campaign)
        campaign = await self._store.cards.with_urls(campaign)
        return party_card(campaign, renderer, partial(visibility.is_visible_from, guild, channel))

    async def _entries_on(self, campaign: Campaign, card_id: int) -> Sequence[Entry]:
        if not self.has_changed_since(campaign) and (entries := self.live_entries.get((campaign.id, card_id))):
            return entries
        return await self._store.journal.call(campaign, card_id)

    async def _entry_card(
        self, campaign: Campaign, entries: Sequence[Entry], viewer: Viewer, channel: int | None
    ) -> Card | None:
        first, renderer, journal = entries[0], self.renderer(campaign), self._store.journal
        if first.undoes is None or first.undone:
            return entry_card(campaign, renderer, entries, viewer, shown_in=channel)
        notice = await undo_notice(journal, campaign, renderer, first, viewer)
        call = entry_card(campaign, renderer, entries, viewer, shown_in=channel) if first.starts_call else None
        return replace(call, panels=notice.panels + call.panels) if notice and call else notice

    async def _on_earlier_cards(self, campaign: Campaign, entry: Entry, viewer: Viewer) -> list[Fact]:
        """Return what an entry put on earlier cards, as later entries about the same characters have left it."""
        characters = {fact.character for fact in entry.facts}
        facts = []
        for call in sorted(entry.earlier_calls):
            entries = await self._entries_on(campaign, call)
            told = told_on_card(campaign, entries, viewer) if entries else []
            facts += [fact for each, fact in told if each.number >= entry.number and fact.character in characters]
        return facts

    async def _hand_to_gm(self, campaign: Campaign, card: Card, number: int, call: int) -> None:
        """Have a deadline's card ping the GM, who may not be watching, and lead them to the call and their screen."""
        gms = gms_to_ping(campaign, await first_call(self._store.journal, campaign, call))
        card.pings = list(dict.fromkeys([*gms, *card.pings]))
        card.panels[0].lines += ["", _("The call is {card}.", card=await self._store.cards.link(campaign, call))]
        button = Button(_("GM"), control_id("gm", campaign.id, number))
        if button not in card.controls:
            card.controls.append(button)

    async def _draw_reminder(self, campaign: Campaign, posted: PostedCard, call: int) -> Drawing | None:
        people, link = owers(campaign, call), await self._store.cards.link(campaign, call)
        if not people and not posted.message:
            return None
        with in_language_of(campaign):
            if people:
                card = text_card(_("You still have to roll on {card}.", card=link), deadline_text(campaign, call))
            else:
                card = text_card(_("You no longer have to roll on {card}.", card=link))
        return Drawing(replace(card, pings=people), posted.channel, live=bool(campaign.owing(call)))


def digest_of(card: Card) -> int:
    return int.from_bytes(blake2b(msgpack.encode(card), digest_size=7).digest())


def owers(campaign: Campaign, call: int) -> list[int]:
    """Return the people who still have to roll on a call, unless they are away or their character is a secret."""
    waited_for = [character for character in campaign.owing(call) if not character.away and not character.unseen]
    owners = [campaign.owner_of(character.id) for character in waited_for]
    return [person for person in dict.fromkeys(owners) if person]


def _count_facts(entries: Sequence[Entry]) -> int:
    return min(FACTS_IN_MEMORY, sum(1 + len(entry.facts) for entry in entries))


def _retired_text(kind: Kind) -> str:
    match kind:
        case Kind.BOARD:
            return _("This board is no longer updated.")
        case Kind.MOVED:
            return _("This call has moved to a newer card.")
        case Kind.WITHDRAWN:
            return _("What this showed was undone or deleted. Use /party show to see the party as it is now.")
    return _("What this card showed has been deleted.")
