"""The simulated Discord of the demo and the tests. This is the only file that uses simcord's private names."""

from typing import Any

import discord
import simcord
from simcord import env as _env
from simcord import interactions
from simcord.preview import _component_projection, _markdown

# An action that ends at once would otherwise cost a 50 ms poll.
(simcord.Env._settle_internal.__kwdefaults__ or {})["idle"] = 0.002
# Discord draws mentions of people, channels and commands in an embed's text. The page would show their ids.
_markdown._FIELD_POLICIES["embed_description"].update(mentions=True, commands=True)


def _with_blank_lines(text: str, profile: str, **keywords: Any) -> list[dict[str, Any]]:
    """Parse Markdown and keep its blank lines, as Discord does in an embed. The page would close them up."""
    return _markdown.markdown_tokens(text.replace("\n\n", "\n\n\N{ZERO WIDTH SPACE}\n"), profile, **keywords)


vars(_component_projection)["markdown_tokens"] = _with_blank_lines


locales: dict[int, str] = {}
"""The Discord language of some simulated users, by id. simcord gives everyone en-US."""
_base_payload = interactions.base_payload


def _with_locale(*arguments: Any, **keywords: Any) -> Any:
    record, payload = _base_payload(*arguments, **keywords)
    return record, payload | {"locale": locales.get(record.user_id, payload["locale"])}


interactions.base_payload = _with_locale


_is_parked = vars(_env)["_callback_is_parked"]


def _deadlines_are_parked(state: Any, record: Any, deadline: float) -> bool:
    """An action ends without waiting for a call's deadline. simcord would wait for any that is under 30 s away."""
    return (record.when is not None and "Deadlines.wake" in record.label) or bool(_is_parked(state, record, deadline))


vars(_env)["_callback_is_parked"] = _deadlines_are_parked


def simulate(bot: discord.Client) -> simcord.Env:
    """Make a simulator that is not yet started. Whoever starts it shuts it down, and closes the store."""
    locales.clear()
    env = simcord.Env(bot, shard_count=1, settle_timeout=30)
    env.backend.bot_user.name = "Dismay"
    return env
