"""Sending an action's result after its commit."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from cogs.core.delivery.cards import RedrawResult
from cogs.core.delivery.failures import UNDELIVERED
from cogs.core.delivery.gm_pings import gm_ping
from cogs.core.delivery.private_cards import PrivateCard
from cogs.core.delivery.redraws import Redraws
from cogs.core.delivery.responder import Responder
from cogs.core.ui.card import REFUSED, Card, text_card
from cogs.core.ui.entry_card import results_card
from cogs.core.ui.i18n import _, in_language_of, ngettext
from data.records.cards import PostedCard
from data.store import Store
from rules.model.campaign import Campaign
from rules.model.events import Audience
from rules.model.journal import Entry, Fact, Viewer
from rules.model.transaction import Transaction

EDITED_AT_ONCE = 3
"""How many of the cards that an action adds to are edited as part of its answer. `Redraws` does the rest."""

Reader = Callable[[Campaign], Viewer]
"""One person in one channel. Whether they are a GM can change with the campaign."""
DrawEntries = Callable[[Campaign, Sequence[Entry], Viewer], Awaitable[Card | None]]


class PublishOptions(Struct):
    """How a handler wants its result to be sent."""

    anonymous: bool = False
    """Neither store nor show who did it."""
    hide_command: bool = False
    """Post the card apart from the answer, so that the command's options are not shown."""
    private: bool = False
    """Answer the caller alone, and post nothing."""


class Publisher:
    """Answers one committed action, and posts its card. `reader` is whoever took it."""

    def __init__(
        self,
        tx: Transaction,
        entry: Entry,
        card: PostedCard | None,
        options: PublishOptions,
        reader: Reader,
        responder: Responder,
        redraws: Redraws,
    ) -> None:
        self._tx = tx
        self._campaign = tx.campaign
        self._entry = replace(entry, snapshots=())
        self._options = options
        self._reader = reader
        self._viewer = reader(self._campaign)
        self._responder = responder
        self._redraws = redraws
        self._cards = redraws.cards
        self._pinged = {self._viewer.person}
        self._unposted = card

    async def publish(self, clicked: int | None) -> None:
        """Answer, post the entry's card, fill in the earlier cards that it adds to, and ping whom it concerns.

        `clicked` is the entry whose card was clicked, if one was.
        """
        try:
            await self._answer(clicked)
        finally:
            if self._unposted:
                self._cards.post_later(self._campaign, self._unposted)
            self._redraws.on_answered(self._campaign.info)
        if calls := sorted(self._entry.earlier_calls, reverse=True):
            await self._fill(calls, clicked)
        if not self._viewer.gm and not self._options.anonymous and self._tx.changed:
            renderer = self._cards.drawer.renderer(self._campaign)
            if ping := await gm_ping(self._cards.store, self._tx, self._entry, renderer):
                await self._send_ping(*ping)

    async def _answer(self, clicked: int | None) -> None:
        entry, options = self._entry, self._options
        if self._responder.keeps_message:
            await self._responder.acknowledge()
        shown_in_place = await self._answer_click(clicked) if clicked else False
        # Discord shows everyone who ran a publicly answered command, and with what options.
        kept_back = self._campaign.settings.show_numbers != "everyone" or any(fact.blind for fact in entry.facts)
        has_secrets = kept_back or any(fact.audience is not Audience.EVERYONE for fact in entry.facts)
        if self._unposted and not (has_secrets or options.hide_command or options.anonymous):
            await self._post(self._unposted, self._responder)
            return
        if not clicked or (not shown_in_place and (entry.has_secret_roll or (kept_back and self._knows_more()))):
            try:
                await self._answer_privately(has_secrets=has_secrets)
            except UNDELIVERED:
                if not self._unposted:  # otherwise the channel must still be told
                    raise
        if self._unposted:  # a press has no options to show, so its token can post the card at no cost
            pressed_here = self._responder.interaction.message and self._unposted.channel == self._viewer.channel
            await self._post(self._unposted, self._responder if pressed_here and not options.anonymous else None)

    def _knows_more(self) -> bool:
        """Whether the user may learn more of the action than the channel does."""
        return self._viewer.sees(self._campaign, self._entry) != self._public_facts()

    def _public_facts(self) -> list[Fact]:
        return Viewer(self._entry.channel).sees(self._campaign, self._entry)

    async def _answer_click(self, clicked: int) -> bool:
        """Redraw the card that was clicked. Returns whether that was a private one, which now tells the user all."""
        info, message = self._campaign.info, self._responder.interaction.message
        if message and message.flags.ephemeral and message.interaction_metadata and self._entry.has_secret_roll:
            answered = await self._cards.store.journal.made_by(message.interaction_metadata.id)
            if answered == clicked:
                followed = self._private_card(clicked, self._cards.drawer.private_card)
                await self._redraws.private_cards.update(self._responder, info, followed)
                return True
        await self._cards.answer_click(info, clicked, self._responder)
        return False

    async def _answer_privately(self, *, has_secrets: bool) -> None:
        """Tell the user what the public card does not, if anything. What is secret goes on following play."""
        entry, drawer, responder = self._entry, self._cards.drawer, self._responder
        if self._options.anonymous:
            await responder.send(
                text_card(_("Done. Nobody is told that it was you, and I keep no record of who it was.")), private=True
            )
            return
        beside_public = self._unposted and not entry.has_secret_roll and entry.undoes is None
        draw = drawer.left_out if beside_public else drawer.private_card
        message = responder.interaction.message
        if card := await draw(self._campaign, [entry], self._viewer):
            if has_secrets:
                followed = self._private_card(entry.number, draw)
                await self._redraws.private_cards.send(responder, self._campaign, followed, card)
            else:
                await responder.send(replace(card, pings=()), private=True)
        elif self._unposted and self._unposted.channel != self._viewer.channel:
            text = _("Done. Its card goes to {channel}.", channel=f"<#{self._unposted.channel}>")
            await responder.send(text_card(text), private=True)
        elif self._unposted or (message and message.flags.ephemeral):  # the public card or the screen says enough
            await responder.acknowledge()
        else:
            await responder.send(text_card(_("Done.")), private=True)

    def _private_card(self, number: int, draw: DrawEntries) -> PrivateCard:
        return PrivateCard(number, partial(_draw_from_journal, self._cards.store, self._reader, number, draw))

    async def _post(self, posted: PostedCard, responder: Responder | None) -> None:
        drawing = await self._cards.drawer.draw_entries(self._campaign, [self._entry], None)
        self._pinged.update(drawing.card.pings if drawing else ())
        outcome = await self._cards.post(self._campaign, posted, drawing, responder)
        self._unposted = None
        if outcome is RedrawResult.REFUSED:
            text = _(
                "Saved, but I could not post its card. I need View Channel, Send Messages and Embed Links there, "
                "and in a thread Send Messages in Threads."
            )
        elif outcome is RedrawResult.DELAYED and self._options.anonymous:
            text = _(
                "The scene is paused, but I could not post the card that says so yet. I will keep trying. If it "
                "cannot wait, please tell the GM directly."
            )
        elif outcome is RedrawResult.DELAYED:
            text = _("Saved, but I could not post its card yet. I will keep trying, so do not repeat it.")
        else:
            return
        await self._responder.send(text_card(text, colour=REFUSED), private=True)

    async def _fill(self, calls: list[int], clicked: int | None) -> None:
        """Edit the earlier cards that the entry adds to, and ping for them, which an edit cannot do."""
        edited = [call for call in calls[:EDITED_AT_ONCE] if call != clicked]
        outcomes = await asyncio.gather(*(self._cards.redraw(self._campaign.info, call, news=True) for call in edited))
        for call, outcome in zip(edited, outcomes, strict=True):
            if outcome is RedrawResult.REFUSED:
                await self._stand_in_for(call)
        for call in calls:
            await self._ping(call)

    async def _stand_in_for(self, call: int) -> None:
        """Send the results that a card could not take as a follow-up, which needs no permission."""

        def advice() -> str:
            return _(
                "I could not update the card of #{number}. I need View Channel, Send Messages and Embed Links there, "
                "and in a thread Send Messages in Threads.",
                number=call,
            )

        facts = [fact for fact in self._public_facts() if fact.call == call]
        if facts and not self._entry.has_secret_roll and not self._options.anonymous:
            with in_language_of(self._campaign):
                card = self._results(facts, advice())
            self._pinged.update(card.pings)
            await self._cards.send_note(self._responder, self._campaign, card)
        else:
            await self._responder.send(text_card(advice(), colour=REFUSED), private=True)

    async def _ping(self, call: int) -> None:
        """Ping those whom this entry's results on an earlier card concern, with a link to that card."""
        campaign = self._campaign
        facts = [
            fact
            for fact in self._entry.facts
            if fact.call == call and fact.audience is Audience.EVERYONE and not fact.blind
        ]
        if {campaign.owner_of(fact.character or 0) for fact in facts} <= {None, *self._pinged}:
            return
        people = [person for person in self._results(facts, "").pings if person not in self._pinged]
        posted = await self._cards.store.cards.get(campaign.id, call) if people else None
        if posted is None or not posted.message:
            return
        self._pinged.update(people)
        with in_language_of(campaign):
            text = ngettext(
                "Your character has a new result on [this card]({url}).",
                "Your characters have new results on [this card]({url}).",
                len(people),
                url=posted.url(campaign.info.guild),
            )
        await self._send_ping(replace(text_card(text), pings=people), posted.channel)

    async def _send_ping(self, card: Card, channel: int | None) -> None:
        if channel in (None, self._viewer.channel) and not self._options.anonymous:
            await self._cards.send_note(self._responder, self._campaign, card)
        elif channel:
            with suppress(*UNDELIVERED):  # the user, who is elsewhere, could do nothing about it
                await self._cards.post_note(channel, self._campaign, card)

    def _results(self, facts: list[Fact], footer: str) -> Card:
        return results_card(self._campaign, self._cards.drawer.renderer(self._campaign), self._entry, facts, footer)


async def _draw_from_journal(
    store: Store, reader: Reader, number: int, draw: DrawEntries, campaign: Campaign
) -> Card | None:
    entries = await store.journal.call(campaign, number)
    return await draw(campaign, entries, reader(campaign)) if entries else None
