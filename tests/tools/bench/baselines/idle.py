"""The bot that does nothing: the cost of discord.py alone."""

import discord

from tests.tools.bench.baselines.client import run, serve

TEXT = (
    "Rolled 14 and needed 9 or less, so the check fails. The dark between the trees presses closer, and "
    "Despair rises by 4, from 3 to 7 of 21. The character holds on for now, but will not forget it."
)


async def check(interaction, degree):
    return discord.Embed(title="Check", description=TEXT)


def main():
    run(serve(check))


def _button():
    view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="Why?", custom_id="details:1:2"))
    view.stop()
    return {"view": view}


def with_button():
    """Add a button, as a roll's card has: no bot with such a card can be faster than this."""
    run(serve(check, _button))
