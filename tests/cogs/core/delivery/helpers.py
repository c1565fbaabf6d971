"""Watching what the bot sends, and pressing buttons by their ids, which rewording leaves alone."""

from tests.support.world import Shown


def edits(world):
    """The ids of the messages that have been edited through their channel, in order, failed edits included."""
    requests = [r for r in world.env.http_requests if r.method == "PATCH" and "/channels/" in r.path]
    return [int(request.path.rpartition("/")[2]) for request in requests]


async def let_tokens_lapse(world):
    await world.env.advance_time(15 * 60)


async def fail_edits(world, status=503, code=0, times=None):
    """Let the tokens lapse, so that edits go through the channel, and have those fail."""
    await let_tokens_lapse(world)
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=code, times=times)


def buttons(shown):
    """The label of each of a message's buttons, by the name of its control."""
    shown = shown if isinstance(shown, Shown) else shown.card
    return {control.custom_id.partition(":")[0]: label for label, control in shown.controls.items()}


async def press(user, shown, name, *faces):
    return await user.clicks(shown, buttons(shown)[name], faces=faces)


async def check(world, face=1):
    """Bartolom's own check, which has nothing on it that can lapse."""
    return (await world.players[0].does("symbaroum check", degree="normal", faces=[face])).card


async def row(world, shown):
    return await world.store.cards.find_message((await world.campaign()).id, shown.id)


def count_drawings(world, monkeypatch):
    """Returns a list that gets the number of each entry whose card is drawn."""
    drawer, drawn = world.bot.services.cards.drawer, []
    draw = drawer.draw_entries

    async def counted(campaign, entries, channel):
        drawn.append(entries[0].number)
        return await draw(campaign, entries, channel)

    monkeypatch.setattr(drawer, "draw_entries", counted)
    return drawn
