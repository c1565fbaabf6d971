"""Sending an action's result after its commit."""

import discord
from msgspec import Struct
from msgspec.structs import replace

from cogs.core.delivery.cards import Cards, Outcome
from cogs.core.delivery.drawing import Drawing
from cogs.core.delivery.redraws import Redraws
from cogs.core.delivery.responder import UNDELIVERED, Responder
from cogs.core.ui.card import REFUSED, Card, text_card
from cogs.core.ui.entry_card import results_card
from cogs.core.ui.i18n import _, in_language_of, ngettext
from cogs.core.ui.renderer import Renderer
from rules.model.events import Audience
from rules.model.journal import Entry, Fact, Viewer
from rules.model.transaction import Transaction

ALREADY_ANSWERED = 40060
EDITED_AT_ONCE = 3
"""How many of the cards that an action adds to are edited right after its answer. The queue does the rest."""


class PublishOptions(Struct):
    """How a handler wants its result to be sent."""

    anonymous: bool = False
    """Neither store nor show who did it."""
    hide_command: bool = False
    """Answer privately and post the card apart, so that the command's options are not shown."""
    private: bool = False
    """Answer the caller alone, and post nothing."""


class ActionResult(Struct, frozen=True):
    """A committed action, and who took it."""

    tx: Transaction
    entry: Entry
    renderer: Renderer
    viewer: Viewer
    publish: PublishOptions


class Publisher:
    """Answers one action, and posts its card. `clicked` is the entry whose card was clicked, if one was."""

    def __init__(self, action: ActionResult, responder: Responder, redraws: Redraws, clicked: int | None) -> None:
        self._action = action
        self._campaign = action.tx.campaign
        self._entry = action.entry
        self._responder = responder
        self._redraws = redraws
        self._cards: Cards = redraws.cards
        self._clicked = clicked
        self._channel = action.entry.channel or action.viewer.channel or 0
        self._everyone = Viewer(self._channel)
        self._pinged = {action.viewer.person}

    async def publish(self) -> None:
        """Answer, post the entry's card, and fill in the earlier cards that it adds to."""
        campaign, entry = self._campaign, self._entry
        with self._redraws.publishing(campaign.info, entry.number):
            try:
                # Taken before anything is awaited, so that no later action can post this card first.
                async with self._cards.lock(campaign.id, entry.number):
                    private = self._action.publish.private
                    await self._post(None if private else await self._cards.drawer.draw_entries(campaign, [entry]))
            finally:
                if calls := sorted(entry.earlier_calls, reverse=True):
                    await self._fill(calls)

    async def _post(self, drawing: Drawing | None) -> None:
        campaign, entry, card = self._campaign, self._entry, drawing.card if drawing else None
        self._pinged.update(card.pings if card else ())
        message = await self._answer(card)
        if drawing and message:
            self._cards.store.cards.put(campaign.id, drawing.posted_as(entry.number, self._channel, message))
            if drawing.live and entry.starts_call:
                await self._cards.store.cards.save()  # or a kill would have the call posted twice

    async def _answer(self, public: Card | None) -> int | None:
        """Send the answer and the public card. Returns the id of the card's message."""
        action, options = self._action, self._action.publish
        if self._clicked:
            await self._cards.answer_click(self._campaign.info, self._clicked, self._entry.number, self._responder)
        # Discord shows everyone who ran a publicly answered command, and with what options.
        has_secrets = action.tx.secret or any(fact.audience is not Audience.EVERYONE for fact in self._entry.facts)
        if public and not (has_secrets or options.hide_command or options.anonymous):
            return await self._answer_publicly(public)
        if not self._clicked or action.tx.secret:
            try:
                await self._answer_privately(await self._private_card(has_public=bool(public)))
            except UNDELIVERED:
                if not public:  # otherwise the channel must still be told
                    raise
        try:
            return await self._cards.channels.post(self._channel, public) if public else None
        except UNDELIVERED:
            text = _(
                "Saved, but I could not post its card. I need View Channel, Send Messages and Embed Links there, "
                "and in a thread Send Messages in Threads."
            )
            await self._responder.send(text_card(text, colour=REFUSED), private=True)
            return None

    async def _answer_publicly(self, card: Card) -> int | None:
        try:
            return await self._responder.send(card, private=False)
        except discord.HTTPException as error:
            if error.code == ALREADY_ANSWERED or error.status == 400:
                raise
            return await self._cards.channels.post(self._channel, card)  # the interaction lapsed, but the roll stands

    async def _answer_privately(self, card: Card | None) -> None:
        message = self._responder.interaction.message
        if card is None and message and message.flags.ephemeral:  # the private screen that was clicked says enough
            await self._responder.acknowledge()
        else:
            await self._responder.send(replace(card, pings=()) if card else text_card(_("Done.")), private=True)

    async def _private_card(self, *, has_public: bool) -> Card | None:
        """Draw what the user should be told beyond the public card, if anything."""
        action, entry = self._action, self._entry
        if action.publish.anonymous:
            return text_card(_("Done. Nobody is told that it was you, and it is not stored."))
        if has_public and not action.tx.secret and entry.undoes is None:
            unseen = self._left_out()
            return self._results(unseen, _("The public card leaves this out.")) if unseen else None
        own = await self._cards.drawer.entry_card(self._campaign, [entry], action.viewer)
        if not entry.earlier_calls or not (elsewhere := entry.on_earlier_cards(self._seen_by(action.viewer))):
            return own
        footer = "" if action.tx.secret else _("This goes on the earlier card.")
        results = self._results(elsewhere, footer)
        return replace(own, panels=results.panels + own.panels) if own else results

    def _left_out(self) -> list[Fact]:
        """Return the facts that the user may see, and the channel may not."""
        public = set(self._seen_by(self._everyone))
        return [fact for fact in self._seen_by(self._action.viewer) if fact not in public]

    async def _fill(self, calls: list[int]) -> None:
        """Edit the earlier cards that the entry adds to, and ping for them, which an edit cannot do."""
        for call in calls[:EDITED_AT_ONCE]:
            if call != self._clicked:
                outcome = await self._cards.redraw(self._campaign.info, call, self._entry.number, news=True)
                if outcome is Outcome.FAILED:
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

        facts = [fact for fact in self._seen_by(self._everyone) if fact.call == call]
        if facts and not self._action.tx.secret and not self._action.publish.anonymous:
            with in_language_of(self._campaign):
                card = self._results(facts, advice())
            self._pinged.update(card.pings)
            await self._cards.send_note(self._responder, self._campaign, card)
        else:
            await self._responder.send(text_card(advice(), colour=REFUSED), private=True)

    async def _ping(self, call: int) -> None:
        """Ping those whom this entry's results on an earlier card concern, with a link to that card."""
        campaign, cards = self._campaign, self._cards
        facts = [fact for fact in self._entry.facts if fact.call == call and fact.audience is Audience.EVERYONE]
        if {campaign.owner_of(fact.character or 0) for fact in facts} <= {None, *self._pinged}:
            return
        results = self._results(facts, "")
        people = [person for person in results.pings if person not in self._pinged]
        if not people or (posted := await cards.store.cards.get(campaign.id, call)) is None:
            return
        self._pinged.update(people)
        with in_language_of(campaign):
            text = ngettext(
                "Your character has a new result on [this card]({url}).",
                "Your characters have new results on [this card]({url}).",
                len(people),
                url=posted.url(campaign.info.guild),
            )
        card = replace(text_card(text), pings=people)
        if posted.channel == self._action.viewer.channel and not self._action.publish.anonymous:
            await cards.send_note(self._responder, campaign, card)
        else:
            cards.record_note(campaign, posted.channel, await cards.channels.post(posted.channel, card))

    def _results(self, facts: list[Fact], footer: str) -> Card:
        return results_card(self._campaign, self._action.renderer, self._entry, facts, footer)

    def _seen_by(self, viewer: Viewer) -> list[Fact]:
        return viewer.sees(self._campaign, self._entry)
