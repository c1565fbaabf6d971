"""Keep discord.py from crashing on a voice channel that arrives without its audio settings.

Discord strips a channel that the bot cannot view. discord.py 2.7 requires `bitrate` and `user_limit`, and closes the
whole client when one is missing. It has no documented hook between receiving an event and parsing it, and turning off
the guilds intent would lose the roles that make people GMs. So this wraps one private method.
"""

from typing import Any

from discord.channel import VocalGuildChannel

_DEFAULTS = {"bitrate": 0, "user_limit": 0}


def tolerate_missing_audio_settings() -> None:
    update = VocalGuildChannel._update

    def with_defaults(self: VocalGuildChannel, guild: Any, data: Any) -> None:
        update(self, guild, _DEFAULTS | data)

    VocalGuildChannel._update = with_defaults  # type: ignore[method-assign]
