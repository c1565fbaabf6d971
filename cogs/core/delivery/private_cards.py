"""Private messages that follow play: screens, and the cards of secret rolls.

Discord lets a bot edit a private message only through an interaction's token. So nothing of them is saved, and each is
followed until 15 minutes after it was sent or last pressed.
"""

from collections.abc import Awaitable, Callable, Hashable

from cachetools import LRUCache, TTLCache
from msgspec import Struct, field
from msgspec.structs import replace

from cogs.core.delivery.channels import Channels
from cogs.core.delivery.drawing import Drawer, digest_of
from cogs.core.delivery.failures import now
from cogs.core.delivery.responder import Responder
from cogs.core.delivery.tokens import TOKEN_SECONDS, TOKENS_IN_MEMORY
from cogs.core.ui.card import Card, text_card
from cogs.core.ui.i18n import Language, current_language, use_language
from cogs.core.ui.refusals import explain
from data.store import Store
from rules.model.campaign import Campaign, CampaignInfo
from rules.refusal import Refusal

MOST_FOLLOWED = 30
"""In one campaign. Beyond that, the one that was used longest ago stops following."""


class PrivateCard(Struct):
    key: Hashable
    """It follows play in place of any other with this key."""
    draw: Callable[[Campaign], Awaitable[Card | None]]
    """Draws it for its one reader, and raises a Refusal once they may no longer see it."""
    every_action: bool = False
    """Whether even an action that changes nothing in the campaign can make it differ."""
    language: Language = field(default_factory=current_language)
    message: int = 0
    digest: int = 0
    waiting: bool = False
    """Whether a redraw waits for its turn. It will show every change until then, so no second one need wait."""


class PrivateCards:
    def __init__(self, channels: Channels, store: Store, drawer: Drawer) -> None:
        self._channels = channels
        self._store = store
        self._drawer = drawer
        self._followed: TTLCache[int, LRUCache[Hashable, PrivateCard]] = TTLCache(TOKENS_IN_MEMORY, TOKEN_SECONDS, now)

    async def send(self, responder: Responder, campaign: Campaign, followed: PrivateCard, card: Card) -> None:
        """Answer with a new message, whose `card` was drawn from this campaign. It then follows play."""
        card = replace(card, pings=())
        if message := await responder.send(card, private=True):
            followed.message, followed.digest = message, digest_of(card)
            self._follow(campaign.id, followed)
            if self._drawer.has_changed_since(campaign):
                await self.redraw(campaign.info, followed)

    async def update(self, responder: Responder, info: CampaignInfo, followed: PrivateCard) -> None:
        """Redraw the message that was pressed, which then follows play. It is always edited, which clears a pick."""
        assert responder.interaction.message
        followed.message = responder.interaction.message.id
        lock = self._store.lock(("private", followed.message))
        if lock.locked():
            await responder.acknowledge()
        async with lock:
            self._follow(info.id, followed)  # first, so that a change from now on waits for the lock
            if (card := await followed.draw(await self._store.campaign(info))) is None:
                return
            card = replace(card, pings=())
            followed.digest = digest_of(card)
            await responder.update(card)

    def of(self, campaign: int) -> list[PrivateCard]:
        return list(self._followed.get(campaign, {}).values())

    async def redraw(self, info: CampaignInfo, followed: PrivateCard) -> None:
        """Edit a message if its drawing differs, for as long as there is a token for it."""
        if followed.waiting:
            return
        followed.waiting = True
        async with self._store.lock(("private", followed.message)):
            followed.waiting = False
            if followed.message not in self._channels.tokens or followed not in self.of(info.id):
                return
            with use_language(followed.language):
                try:
                    card = await followed.draw(await self._store.campaign(info))
                except Refusal as refusal:
                    card = text_card(explain(refusal))
            if card is None:
                return
            card = replace(card, pings=())
            if (digest := digest_of(card)) != followed.digest:
                followed.digest = digest
                await self._channels.edit_by_token(followed.message, card, info.guild)

    def _follow(self, campaign: int, followed: PrivateCard) -> None:
        own = self._followed.get(campaign) or LRUCache(MOST_FOLLOWED)
        own[followed.key] = followed
        self._followed[campaign] = own  # which starts its time anew
