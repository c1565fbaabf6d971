"""What must be true of the simulated server after any step of play."""

import re

from discord import ActionRow

from cogs.core.delivery.messages import messages_of
from data.records.cards import Kind, State
from tests.support.world import controls_of


async def assert_cards_are_current(world, channel=None, *, ignore=()):
    """Every public message in a channel equals a fresh drawing, or is a snapshot with nothing to press.

    `ignore` has the ids of messages that are about no campaign, such as the result of /roll.
    """
    channel, services = channel or world.channel, world.bot.services
    await services.redraws.wait()
    services.cards.drawer.live_entries.clear()  # so that each is drawn from what is on disk
    campaign = await world.campaign(channel if channel.id in await _campaign_channels(world) else None)
    posted = {card.message: card for card in await world.store.cards.drawn_since(campaign.id, 0)}
    for message in world.public_messages(channel):
        if message.author.id != world.bot.user.id or message.is_system() or message.id in ignore:
            continue
        assert message.id in posted, f"no saved row finds this message again: {_text(message.embeds)}"
        card = posted[message.id]
        assert card.state in (State.SETTLED, State.LIVE), card
        if card.kind is Kind.SNAPSHOT:
            assert not message.components
            continue
        drawing = await services.cards.drawer.draw(campaign, card.id, card)
        (fresh,) = messages_of(drawing.card, services.commands.ids(campaign.info.guild))
        shown, due = _text(message.embeds), _text(fresh["embeds"])
        assert due in (shown, _without_links(shown, due)), f"card {card.id} shows\n{shown}\nand should show\n{due}"
        shown = [_control(control) for row in message.components for control in row.children]
        rows = fresh["view"].to_components() if "view" in fresh else []
        due = [_control(control) for row in rows for control in ActionRow(row).children]
        assert shown == due, f"card {card.id} has {list(controls_of(message))}: {shown}, and should have {due}"


async def _campaign_channels(world):
    return (await world.store.server(world.guild.id)).channels


def _text(embeds):
    return [(embed.title, embed.description, embed.footer.text, embed.colour) for embed in embeds]


def _without_links(shown, due):
    """A link to a card is as true as ever once nothing waits on it, though a fresh drawing leaves it out."""

    def plain(link):
        return link[0] if link[0] in str(due) else link[1]

    return [(title, text and re.sub(r"\[(#\d+)\]\(\S+?\)", plain, text), *rest) for title, text, *rest in shown]


def _control(control):
    options = [(option.label, option.default) for option in getattr(control, "options", ())]
    return control.custom_id, getattr(control, "label", None), options
