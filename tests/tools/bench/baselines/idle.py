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
