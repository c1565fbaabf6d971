"""The simulated Discord of the demo and the tests. This is the only file that uses simcord's private names."""

import discord
import simcord
from simcord.preview import _markdown

# An action that ends at once would otherwise cost a 50 ms poll.
(simcord.Env._settle_internal.__kwdefaults__ or {})["idle"] = 0.002
# Discord draws mentions of people, channels and commands in an embed's text. The page would show their ids.
_markdown._FIELD_POLICIES["embed_description"].update(mentions=True, commands=True)


def simulate(bot: discord.Client) -> simcord.Env:
    """Not yet started. Whoever starts it also shuts it down, and closes the store: simcord closes no bot."""
    env = simcord.Env(bot, shard_count=1, settle_timeout=30)
    env.backend.bot_user.name = "Dismay"
    return env
