"""One interaction, as a handler sees it. Every action goes through `Context.transaction`."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

import discord
from msgspec.structs import replace

from cogs.core.delivery.publisher import ActionResult, Publisher, Reader
from cogs.core.delivery.responder import Responder
from cogs.core.request.action_context import ActionContext
from cogs.core.request.base_context import BaseContext, is_gm
from cogs.core.request.campaign_context import CampaignContext
from cogs.core.request.services import Services
from cogs.core.ui.card import Card
from cogs.core.ui.i18n import ENGLISH, _, find_language, set_language, translate
from data.finishing import finish_action
from rules.actions import campaigns
from rules.model.campaign import Campaign, CampaignInfo
from rules.model.events import Audience, ThreatAppeared
from rules.model.journal import Entry, Viewer
from rules.model.ruleset import Ruleset
from rules.model.secrets import mentions
from rules.model.transaction import Transaction
from rules.parsing.names import clean_text
from rules.refusal import Refusal


class Context(BaseContext):
    def __init__(self, services: Services, interaction: discord.Interaction, action: str = "") -> None:
        super().__init__(services.store, interaction)
        self.services = services
        self.action = action
        self.responder = Responder(interaction, services.commands.ids(interaction.guild_id), services.channels.tokens)
        self.language = find_language(interaction.locale.value)
        """The user's own language, for private answers. Without one, they get the campaign's."""
        set_language(self.language or ENGLISH)
        self.seen: CampaignContext | None = None
        self.saved = False
        self.origin: tuple[str, tuple[int, ...]] | None = None
        """The control that draws the pressed screen again, and its arguments."""
        self._expectations: list[Callable[[Campaign], bool]] = []

    async def campaign(
        self, *, gm: bool = False, info: CampaignInfo | None = None, links: bool = False
    ) -> CampaignContext:
        """Load this channel's campaign to read it. A player gets only what players may know."""
        campaign = await self.store.campaign(info or await self.campaign_info())
        self._fall_back_to_language_of(campaign)
        if links:
            campaign = await self.store.cards.with_urls(campaign)
        if not self.is_gm(campaign.info):
            campaign = campaign.for_players(self.person)
        self.seen = CampaignContext(self, campaign, self.services.games.of(campaign.ruleset))
        if gm:
            self.seen.require_gm()
        return self.seen

    async def require_bonus_allowed(self, bonus: int) -> None:
        if bonus > 0:
            (await self.campaign()).require_bonus_allowed(bonus)

    async def send_private(self, card: Card) -> None:
        """Answer so that only the user sees it."""
        await self.responder.send(card, private=True)

    async def show_screen(self, draw: Callable[[Campaign, Viewer], Awaitable[Card]], *, new: bool = False) -> None:
        """Draw a private screen, in a new message or in place of the one that was pressed. It then follows play."""
        info, reader, cards = (await self.campaign()).campaign.info, self._reader(), self.store.cards

        async def draw_for_reader(campaign: Campaign) -> Card:
            viewer = reader(campaign)
            return await draw(viewer.view_of(await cards.with_urls(campaign)), viewer)

        key = ("screen", self.person)
        if new:
            campaign = await self.store.campaign(info)
            card = await draw_for_reader(campaign)
            await self.services.private_cards.send(self.responder, campaign, key, draw_for_reader, card)
        else:
            await self.services.private_cards.update(self.responder, info, key, draw_for_reader)

    def return_to(self, control: str, *numbers: int) -> None:
        """Keep the pressed screen in place, and have this control draw it again, whatever comes of the press."""
        self.origin = control, numbers
        self.responder.keeps_message = True

    def expect(self, still_true: Callable[[Campaign], bool]) -> None:
        """Act only if what the user was shown is still true. That is checked under the campaign's lock."""
        self._expectations.append(still_true)

    def require_as_shown(self, campaign: Campaign) -> None:
        if all(still_true(campaign) for still_true in self._expectations):
            return
        if self.origin:
            raise Refusal("Play has moved on since you saw that, so nothing was done. Your screen is up to date now.")
        raise Refusal("Play has moved on since I asked, so nothing was done. /party show says where things stand.")

    @asynccontextmanager
    async def transaction(
        self,
        *,
        gm: bool = False,
        reason: str | None = None,
        secret: bool = False,
        blind: bool = False,
        card: int | None = None,
        info: CampaignInfo | None = None,
    ) -> AsyncIterator[ActionContext]:
        """Find the campaign, check the right to act, load, let the handler run its rule, save, and answer.

        `card` is the entry whose card was clicked. An exception in the handler leaves everything as it was.
        """
        if secret and blind:
            raise Refusal("Choose `secret` or `blind`. You make a secret roll at once, and players make a blind one.")
        info = info or await self.campaign_info()
        async with self.store.lock(info.id):
            action = self._begin(await self.store.load(info), secret=secret, blind=blind)
            if gm:
                action.require_gm()
            self.require_as_shown(action.tx.before)
            yield action
            entry = await self._save(action, reason)
        if action.tx.ruleset is not action.tx.before.ruleset:  # its file was replaced, or that was undone
            await self.services.commands.update(info.guild)
        await self._publish(action, entry, card)

    @asynccontextmanager
    async def create_campaign(self, ruleset: Ruleset, name: str, *, entries: int = 0) -> AsyncIterator[ActionContext]:
        """Like `transaction`, for a new campaign in this channel. An import goes on from `entries`."""
        async with self.store.lock(("founding", self.guild)):
            await self.require_free_channel()
            if ruleset.is_from_file:
                await self.services.games.from_files.admit(self.guild, ruleset)
            others = (await self.server()).campaigns.values()
            campaign = campaigns.draft(
                others, ruleset, name, campaign_id=self.interaction.id, guild=self.guild, founder=self.person
            )
            setup = replace(
                campaign.setup, settings=replace(campaign.settings, language=(self.language or ENGLISH).code)
            )
            action = self._begin(replace(campaign, entries=entries, setup=setup))
            campaigns.start(action.tx, self.parent)
            action.gm = True
            yield action
            entry = await self._save(action, None)
        await self.services.commands.update(self.guild)  # first, so that the card can mention them
        await self._publish(action, entry, None)

    async def _publish(self, action: ActionContext, entry: Entry, clicked: int | None) -> None:
        result = ActionResult(action.tx, entry, self._reader(), action.publish)
        await Publisher(result, self.responder, self.services.redraws, clicked).publish()

    def _reader(self) -> Reader:
        """Return the user as a reader of what is drawn later. It holds no interaction, and so no token."""
        user, channel = self.interaction.user, self.channel
        return lambda campaign: Viewer(channel, user.id, is_gm(campaign.info, user))

    def _fall_back_to_language_of(self, campaign: Campaign) -> None:
        if self.language is None:
            set_language(find_language(campaign.settings.language) or ENGLISH)

    def _begin(self, campaign: Campaign, *, secret: bool = False, blind: bool = False) -> ActionContext:
        self._fall_back_to_language_of(campaign)
        tx = Transaction(campaign, self.services.dice, self.channel, secret=secret, blind=blind)
        self.seen = action = ActionContext(self, tx, self.services.games.of(campaign.ruleset))
        return action

    async def _save(self, action: ActionContext, reason: str | None) -> Entry:
        tx = action.tx
        if not tx.facts and not tx.changed:
            raise Refusal("That would change nothing, so nothing was done.")
        await action.confirm_automatic_rolls()
        entry = await finish_action(
            self.store,
            tx,
            self.action,
            at=self.now,
            interaction=self.interaction.id,
            actor=None if action.publish.anonymous else self.person,
            reason=clean_text(reason or "") or None,
            post=not action.publish.private,
            review=partial(self._review, action),
        )
        self.saved = True
        return entry

    def _review(self, action: ActionContext, entry: Entry) -> None:
        """Before an entry is saved, make sure that its card can go where it belongs, and gives nothing away."""
        action.confirm_unseen_call()
        if self.answered != self.answers_used:
            question = _(
                "Things have changed, and my question no longer applies. Go ahead with {action}?",
                action=translate(self.action),
            )
            self.confirm(question, _("Go ahead"))
        # Anyone can open a command that was answered in public, and read its options.
        names_secret = (
            any(isinstance(fact.event, ThreatAppeared) for fact in entry.facts)
            or action.names_unseen
            or mentions(entry.facts, action.campaign.hidden_names)
        )
        if _needs_own_message(action, entry, names_secret):
            self.require_can_post(entry.channel or self.channel, anonymous=action.publish.anonymous)
        action.publish.hide_command |= names_secret


def _needs_own_message(action: ActionContext, entry: Entry, names_secret: bool) -> bool:
    """Whether the public card must be posted apart from the answer, for a reason that no die decided.

    A roll that merely turns out to have a secret part is not refused, as that would let it be rolled again.
    """
    publish, channel = action.publish, entry.channel or action.ctx.channel
    secret = names_secret or any(fact.audience is not Audience.EVERYONE for fact in entry.facts)
    apart = publish.anonymous or publish.hide_command or (secret and action.gm and entry.starts_call)
    return apart and not publish.private and bool(Viewer(channel).sees(action.campaign, entry))
