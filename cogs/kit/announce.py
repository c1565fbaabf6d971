"""The end of the road: telling the table what was saved."""

import discord
from msgspec.structs import replace

from cogs.kit.act import Act
from cogs.kit.call_cards import CallCards, outdated, owers
from cogs.kit.card import REFUSED, Card, note
from cogs.kit.entry_card import entry_card, results_card
from cogs.kit.reply import UNDELIVERED, Reply
from rules.events import Audience, TurnBegan
from rules.journal import Entry, Fact, Viewer

ALREADY_ANSWERED = 40060
NEEDS = "I need View Channel, Send Messages and Embed Links there, and in a thread Send Messages in Threads."


class Announcement:
    """`clicked` is the entry on whose card the action was taken, if it was."""

    def __init__(self, act: Act, entry: Entry, reply: Reply, cards: CallCards, clicked: int | None) -> None:
        self._act = act
        self._entry = entry
        self._reply = reply
        self._cards = cards
        self._clicked = clicked
        self._channel = entry.channel or act.caller.channel
        self._everyone = Viewer(self._channel)

    async def make(self) -> None:
        """Answer, and then bring up to date the earlier cards that the action changed."""
        act, entry = self._act, self._entry
        try:
            public = None if act.private else self._public_card()
            if public and (public.controls or entry.starts_call):
                # Taken before anything is awaited, so that no later action's redraw can post this card first.
                async with self._cards.writing(act.campaign.id, entry.number):
                    if posted := await self._answer(public, keep=True):
                        await act.caller.store.set_card(act.campaign.id, entry.number, self._channel, posted)
            else:
                await self._answer(public, keep=False)
        finally:
            added_to = entry.earlier_calls
            stale = await outdated(act.caller.store, act.table) | act.outdates | added_to
            for call in sorted(stale - {self._clicked, entry.number}):
                if not await self._cards.redraw(act.campaign.charter, call, news=call in added_to) and call in added_to:
                    await self._stand_in_for(call)

    async def _answer(self, public: Card | None, *, keep: bool) -> int | None:
        """With `keep`, returns the id of the public card, which is to be edited later."""
        act, message = self._act, self._act.caller.interaction.message
        if self._clicked and message:
            await self._cards.redraw(act.campaign.charter, self._clicked, (self._reply, message))
        # Discord shows everyone who ran a publicly answered command, and with what options.
        hushed = act.table.secret or any(fact.audience is not Audience.EVERYONE for fact in self._entry.facts)
        if public and not (hushed or act.discreet or act.anonymous) and self._channel == act.caller.channel:
            return await self._in_public(public, keep=keep)
        if not self._clicked or act.table.secret:
            try:
                await self._reply.send(self._private_card(beside=public), private=True)
            except UNDELIVERED:
                if not public:  # otherwise the table must still be told
                    raise
        try:
            return await self._cards.channels.post(self._channel, public) if public else None
        except UNDELIVERED:
            await self._reply.send(note(f"Saved, but I could not post its card. {NEEDS}", colour=REFUSED), private=True)
            return None

    async def _in_public(self, card: Card, *, keep: bool) -> int | None:
        try:
            return await self._reply.send(card, private=False, keep=keep)
        except discord.HTTPException as error:
            if error.code == ALREADY_ANSWERED or error.status == 400:
                raise
            return await self._cards.channels.post(self._channel, card)  # the interaction lapsed, but the roll stands

    async def _stand_in_for(self, call: int) -> None:
        """A follow-up needs no permission, so it can carry the results that a call's card could not."""
        advice = f"I could not update the card of call #{call}. {NEEDS}"
        if facts := [fact for fact in self._seen_by(self._everyone) if fact.call == call]:
            await self._reply.send(self._results(facts, advice), private=False)
        else:
            await self._reply.send(note(advice, colour=REFUSED), private=True)

    def _public_card(self) -> Card | None:
        act, entry, card = self._act, self._entry, self._card(self._everyone)
        if card and entry.starts_call and not any(isinstance(fact.event, TurnBegan) for fact in entry.facts):
            card.pings = [person for person in owers(act.campaign, entry.number) if person != act.caller.person]
        return card

    def _private_card(self, beside: Card | None) -> Card:
        act, seen = self._act, self._seen_by(self._act.viewer)
        if act.anonymous:
            return note("Done. Nobody is told that it was you, and it is not stored.")
        if beside and not act.draw and not act.table.secret:
            public = self._seen_by(self._everyone)
            unseen = [fact for fact in seen if fact not in public]
            return self._results(unseen, "The table's card leaves this out.") if unseen else note("Done.")
        own = self._card(act.viewer)
        if not (elsewhere := self._entry.on_earlier_cards(seen)):
            return own or note("Done.")
        results = self._results(elsewhere, "" if act.table.secret else "This goes on the call's card.")
        return replace(own, panels=results.panels + own.panels) if own else results

    def _card(self, viewer: Viewer) -> Card | None:
        act = self._act
        return act.draw(viewer) if act.draw else entry_card(act.campaign, act.voice, [self._entry], viewer)

    def _results(self, facts: list[Fact], footer: str) -> Card:
        return results_card(self._act.campaign, self._act.voice, self._entry, facts, footer)

    def _seen_by(self, viewer: Viewer) -> list[Fact]:
        return viewer.sees(self._act.campaign, self._entry)
