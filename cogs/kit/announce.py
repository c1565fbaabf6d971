"""The end of the road: telling the table what was saved."""

import discord
from msgspec.structs import replace

from cogs.kit.act import Act
from cogs.kit.call_cards import CallCards, owers
from cogs.kit.card import REFUSED, Card, note
from cogs.kit.channels import Channels
from cogs.kit.entry_card import entry_card, results_card
from cogs.kit.reply import UNDELIVERED, Reply
from rules.events import Audience, TurnBegan
from rules.journal import Entry, Viewer

ALREADY_ANSWERED = 40060
CANNOT_POST = (
    "That was saved, but I could not post its card. "
    "I need View Channel, Send Messages and Embed Links here, and Send Messages in Threads in a thread."
)


async def announce(act: Act, entry: Entry, reply: Reply, cards: CallCards, clicked: int | None) -> None:
    """`clicked` is the entry on whose card the action was taken, if it was."""
    charter, message = act.campaign.charter, act.caller.interaction.message
    try:
        if clicked and message:
            await cards.redraw(charter, clicked, (reply, message))
        public = None if act.private else _public_card(act, entry)
        if public and (public.controls or entry.starts_call):
            async with cards.writing(charter.id, entry.number):
                if posted := await _answer(act, entry, public, reply, cards.channels, clicked, keep=True):
                    await act.caller.store.set_card(charter.id, entry.number, act.caller.channel, posted)
        else:
            await _answer(act, entry, public, reply, cards.channels, clicked, keep=False)
    finally:
        for call in sorted((entry.earlier_calls | await _outdated(act)) - {clicked}):
            await cards.redraw(charter, call, news=call in entry.earlier_calls)


async def _outdated(act: Act) -> set[int]:
    """The cards whose buttons no longer fit: that of a pause now over, and the last in a scene that changed."""
    table, journal = act.table, act.caller.store.journal
    cards = act.outdates | (set(table.before.pauses.values()) - set(table.campaign.pauses.values()))
    for piece in table.changed.values():
        if before := table.before.scenes.get(piece.id):
            since = min(before.beat, table.campaign.scenes.get(piece.id, before).beat)
            cards.add(await journal.latest_card(table.campaign, before.channel, since) or 0)
    return cards - {0}


def _public_card(act: Act, entry: Entry) -> Card | None:
    card = _card(act, entry, Viewer(entry.channel))
    if card and entry.starts_call and not any(isinstance(fact.event, TurnBegan) for fact in entry.facts):
        card.pings = [person for person in owers(act.campaign, entry.number) if person != act.caller.person]
    return card


async def _answer(
    act: Act, entry: Entry, public: Card | None, reply: Reply, channels: Channels, clicked: int | None, *, keep: bool
) -> int | None:
    """With `keep`, returns the id of the public card, which is to be edited later."""
    # Discord shows everyone who ran a publicly answered command, and with what options.
    hushed = act.table.secret or any(fact.audience is not Audience.EVERYONE for fact in entry.facts)
    if public and not (hushed or act.discreet or act.anonymous):
        return await _in_public(public, reply, channels, act.caller.channel, keep=keep)
    if not clicked or act.table.secret:
        try:
            await reply.send(_for_the_caller(act, entry), private=True)
        except UNDELIVERED:
            if not public:  # otherwise the table must still be told
                raise
    try:
        return await channels.post(act.caller.channel, public) if public else None
    except UNDELIVERED:
        await reply.send(note(CANNOT_POST, colour=REFUSED), private=True)
        return None


async def _in_public(card: Card, reply: Reply, channels: Channels, channel: int, *, keep: bool) -> int | None:
    try:
        return await reply.send(card, private=False, keep=keep)
    except discord.HTTPException as error:
        if error.code == ALREADY_ANSWERED or error.status == 400:
            raise
        return await channels.post(channel, card)  # the interaction has lapsed, but the roll stands


def _card(act: Act, entry: Entry, viewer: Viewer) -> Card | None:
    return act.draw(viewer) if act.draw else entry_card(act.campaign, act.voice, [entry], viewer)


def _for_the_caller(act: Act, entry: Entry) -> Card:
    if act.anonymous:
        return note("Done. Nobody is told that it was you, and it is not stored.")
    own = _card(act, entry, act.viewer)
    elsewhere = [fact for fact in act.viewer.sees(act.campaign, entry) if fact.call in entry.earlier_calls]
    if not elsewhere:
        return own or note("Done.")
    footer = "" if act.table.secret else "This also stands on the call's card."
    results = results_card(act.campaign, act.voice, entry, elsewhere, footer)
    return replace(own, panels=results.panels + own.panels) if own else results
