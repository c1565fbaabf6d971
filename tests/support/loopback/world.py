"""Servers, channels, members and files, and the payloads in which Discord describes them.

Their ids follow from their numbers, so a database stays valid from one run to the next.
"""

import time
from dataclasses import dataclass
from functools import cached_property

from discord import Permissions
from discord.utils import DISCORD_EPOCH

TOKEN = "loopback.not-a-real.token"
APPLICATION_ID = str(1 << 59)
TIMESTAMP = "2025-01-01T00:00:00.000000+00:00"
ADMIN = str(Permissions.all().value)
EVERYONE = str(
    Permissions(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        embed_links=True,
        attach_files=True,
        read_message_history=True,
        use_application_commands=True,
    ).value
)


def _snowflakes():
    last = 0
    while True:
        last = max(last + 1, (int(time.time() * 1000) - DISCORD_EPOCH) << 22)
        yield str(last)


snowflake = _snowflakes().__next__


def user_payload(user_id, name):
    return {"id": user_id, "username": name, "global_name": name, "discriminator": "0", "avatar": None}


def member_payload(user, permissions):
    return {
        "user": user,
        "roles": [],
        "joined_at": TIMESTAMP,
        "deaf": False,
        "mute": False,
        "flags": 0,
        "permissions": permissions,
    }


BOT_USER = user_payload(APPLICATION_ID, "Bot") | {"bot": True}
APPLICATION = {
    "id": APPLICATION_ID,
    "name": "Bot",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user_payload(str((1 << 59) + 1), "Host"),
    "verify_key": "",
    "flags": 0,
}


@dataclass(frozen=True)
class Upload:
    """A file, given to a command's option or sent by the bot."""

    filename: str
    data: bytes


class Guild:
    """A server with some text channels and any number of members. Member 0 owns it."""

    def __init__(self, number, channels):
        self.id = str(((1 << 36) + number) << 22)
        self.name = f"Server {number}"
        self.down = False
        self.channels = [Channel(self, position) for position in range(channels)]

    def shard(self, count):
        return (int(self.id) >> 22) % count

    def member(self, number):
        return Member(str(int(self.id) + 1000 + number), f"Member {number}", admin=number == 0)

    @property
    def payload(self):
        everyone = {
            "id": self.id,
            "name": "@everyone",
            "permissions": EVERYONE,
            "position": 0,
            "colors": {"primary_color": 0},
        }
        return {
            "id": self.id,
            "name": self.name,
            "unavailable": False,
            "owner_id": self.member(0).id,
            "member_count": 7,
            "joined_at": TIMESTAMP,
            "preferred_locale": "en-US",
            "roles": [everyone],
            "channels": [channel.payload for channel in self.channels],
            "members": [member_payload(BOT_USER, EVERYONE)],
        }


class Channel:
    def __init__(self, guild, position):
        self.guild = guild
        self.id = str(int(guild.id) + 1 + position)
        self.payload = {
            "id": self.id,
            "type": 0,
            "guild_id": guild.id,
            "name": f"table-{position}",
            "position": position,
            "parent_id": None,
            "nsfw": False,
            "permission_overwrites": [],
            "permissions": EVERYONE,
        }


@dataclass(frozen=True)
class Member:
    id: str
    name: str
    admin: bool = False

    @cached_property
    def payload(self):
        return member_payload(user_payload(self.id, self.name), ADMIN if self.admin else EVERYONE)
