"""The end of the road: telling the table what was saved."""

from collections.abc import Callable

import discord
from msgspec import Struct, field
from msgspec.structs import replace

from cogs.core.delivery.call_cards import CallCards, outdated, owers
from cogs.core.delivery.responder import UNDELIVERED, Responder
from cogs.core.ui.card import REFUSED, Card, text_card
from cogs.core.ui.entry_card import entry_card, results_card
from cogs.core.ui.renderer import Renderer
from rules.model.events import Audience, TurnBegan
from rules.model.journal import Entry, Fact, Viewer
from rules.model.transaction import Transaction

ALREADY_ANSWERED = 40060
NEEDS = "I need View Channel, Send Messages and Embed Links there, and in a thread Send Messages in Threads."


class PublishOptions(Struct):
    """How a handler wants its result to be sent."""

    anonymous: bool = False
    """Neither store nor show who did it."""
    hide_command: bool = False
    """Answer privately and post the card apart, so that the command's options are not shown."""
    private: bool = False
    """Answer the caller alone, and post nothing."""
    draw: Callable[[Viewer], Card] | None = None
    """Draws the answer, in place of the entry's own card."""
    stale_cards: set[int] = field(default_factory=set)
    """Calls whose cards change, besides those that the entry adds to."""


class ActionResult(Struct, frozen=True):
    """A committed action, and who took it."""

    tx: Transaction
    entry: Entry
    renderer: Renderer
    viewer: Viewer
    publish: PublishOptions


class Publisher:
    """`clicked` is the entry on whose card the action was taken, if it was."""

    def __init__(self, action: ActionResult, responder: Responder, cards: CallCards, clicked: int | None) -> None:
        self._action = action
        self._entry = action.entry
        self._responder = responder
        self._cards = cards
        self._clicked = clicked
        self._channel = action.entry.channel or action.viewer.channel or 0
        self._everyone = Viewer(self._channel)

    async def publish(self) -> None:
        """Answer, and then bring up to date the earlier cards that the action changed."""
        action, entry = self._action, self._entry
        try:
            public = None if action.publish.private else self._public_card()
            if public and (public.controls or entry.starts_call):
                # Taken before anything is awaited, so that no later action's redraw can post this card first.
                async with self._cards.writing(action.tx.campaign.id, entry.number):
                    if posted := await self._answer(public):
                        await self._cards.store.set_card(action.tx.campaign.id, entry.number, self._channel, posted)
            else:
                await self._answer(public)
        finally:
            added_to = entry.earlier_calls
            stale = await outdated(self._cards.store, action.tx) | action.publish.stale_cards | added_to
            for call in sorted(stale - {self._clicked, entry.number}):
                if (
                    not await self._cards.redraw(action.tx.campaign.info, call, news=call in added_to)
                    and call in added_to
                ):
                    await self._stand_in_for(call)

    async def _answer(self, public: Card | None) -> int | None:
        """Send the answer and the public card. Returns the id of the latter."""
        action, message = self._action, self._responder.interaction.message
        if self._clicked and message:
            await self._cards.redraw(action.tx.campaign.info, self._clicked, (self._responder, message))
        # Discord shows everyone who ran a publicly answered command, and with what options.
        hushed = action.tx.secret or any(fact.audience is not Audience.EVERYONE for fact in self._entry.facts)
        if (
            public
            and not (hushed or action.publish.hide_command or action.publish.anonymous)
            and self._channel == action.viewer.channel
        ):
            return await self._in_public(public)
        if not self._clicked or action.tx.secret:
            try:
                await self._responder.send(self._private_card(beside=public), private=True)
            except UNDELIVERED:
                if not public:  # otherwise the table must still be told
                    raise
        try:
            return await self._cards.channels.post(self._channel, public) if public else None
        except UNDELIVERED:
            await self._responder.send(
                text_card(f"Saved, but I could not post its card. {NEEDS}", colour=REFUSED), private=True
            )
            return None

    async def _in_public(self, card: Card) -> int | None:
        try:
            return await self._responder.send(card, private=False)
        except discord.HTTPException as error:
            if error.code == ALREADY_ANSWERED or error.status == 400:
                raise
            return await self._cards.channels.post(self._channel, card)  # the interaction lapsed, but the roll stands

    async def _stand_in_for(self, call: int) -> None:
        """A follow-up needs no permission, so it can carry the results that a call's card could not."""
        advice = f"I could not update the card of call #{call}. {NEEDS}"
        if facts := [fact for fact in self._seen_by(self._everyone) if fact.call == call]:
            await self._responder.send(self._results(facts, advice), private=False)
        else:
            await self._responder.send(text_card(advice, colour=REFUSED), private=True)

    def _public_card(self) -> Card | None:
        action, entry, card = self._action, self._entry, self._card(self._everyone)
        if card and entry.starts_call and not any(isinstance(fact.event, TurnBegan) for fact in entry.facts):
            card.pings = [
                person for person in owers(action.tx.campaign, entry.number) if person != action.viewer.person
            ]
        return card

    def _private_card(self, beside: Card | None) -> Card:
        action, seen = self._action, self._seen_by(self._action.viewer)
        if action.publish.anonymous:
            return text_card("Done. Nobody is told that it was you, and it is not stored.")
        if beside and not action.publish.draw and not action.tx.secret:
            public = self._seen_by(self._everyone)
            unseen = [fact for fact in seen if fact not in public]
            return self._results(unseen, "The table's card leaves this out.") if unseen else text_card("Done.")
        own = self._card(action.viewer)
        if not (elsewhere := self._entry.on_earlier_cards(seen)):
            return own or text_card("Done.")
        results = self._results(elsewhere, "" if action.tx.secret else "This goes on the call's card.")
        return replace(own, panels=results.panels + own.panels) if own else results

    def _card(self, viewer: Viewer) -> Card | None:
        action = self._action
        return (
            action.publish.draw(viewer)
            if action.publish.draw
            else entry_card(action.tx.campaign, action.renderer, [self._entry], viewer)
        )

    def _results(self, facts: list[Fact], footer: str) -> Card:
        return results_card(self._action.tx.campaign, self._action.renderer, self._entry, facts, footer)

    def _seen_by(self, viewer: Viewer) -> list[Fact]:
        return viewer.sees(self._action.tx.campaign, self._entry)
