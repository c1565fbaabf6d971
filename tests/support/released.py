"""The server in which release 1.0.0 wrote `database-1-complete.sqlite3`, with the messages that it left there."""

import json
import sqlite3
from contextlib import closing
from itertools import chain
from unittest.mock import patch

import discord

from tests.fixtures import FIXTURES
from tests.support.world import Shown, User

DATABASE = FIXTURES / "database-1-complete.sqlite3"
RECORDED = json.loads((FIXTURES / "cards-1.json").read_bytes())
EPHEMERAL = discord.MessageFlags(ephemeral=True).value


def recorded_controls(card):
    return [control for row in RECORDED["messages"][card]["components"] for control in row["components"]]


class ReleasedServer:
    """Rebuilds the server with its recorded ids, in a world that has opened a copy of the database.

    State is read as stored JSON, whose tags and field names never change.
    """

    def __init__(self, world):
        self.world, env = world, world.env
        guild = env.create_guild("Released", id=RECORDED["guild"])
        for name, role_id in RECORDED["roles"].items():
            with self._next_id(role_id):
                guild.create_role(name)
        self.members, self.channels = {}, {}
        for name, user_id in RECORDED["people"].items():
            with self._next_id(user_id):
                user = env.create_user(name)
            self.members[name] = guild.add_member(user)
        for name, channel_id in RECORDED["channels"].items():
            with self._next_id(channel_id):
                self.channels[name] = guild.create_text_channel(name)
        for name, thread in RECORDED["threads"].items():
            with self._next_id(thread["id"]):
                env.backend.create_thread(thread["parent"], name, self.members["gm"].id)
        self.channels |= {thread.name: thread for parent in self.channels.values() for thread in parent.threads}
        for message in RECORDED["messages"].values():
            self._post(message)

    def user(self, name, channel):
        return User(self.world, self.members[name], self.channels[channel])

    def card(self, card, viewer="gm"):
        """A recorded message, as it stands now."""
        message = RECORDED["messages"][card]
        channel = next(name for name, channel in self.channels.items() if channel.id == message["channel"])
        return Shown(self.user(viewer, channel), message["id"])

    async def press(self, name, card, label, *, faces=()):
        """Press a button by the label that 1.0.0 gave it."""
        shown = self.card(card, name)
        return await shown.user.clicks(shown, label, faces=faces)

    async def pick(self, name, card, placeholder, *labels):
        shown = self.card(card, name)
        return await shown.user.picks(shown, placeholder, *labels)

    def rows(self, sql, *values):
        with closing(sqlite3.connect(self.world.path)) as connection:
            return connection.execute(sql, values).fetchall()

    def character(self, name):
        """The oldest character of that name, so not the copy in the imported campaign."""
        sql = "SELECT body FROM entity WHERE json_extract(body, '$.name') = ? ORDER BY campaign"
        return json.loads(self.rows(sql, name)[0][0])

    def owed(self, name):
        """The tags of the checks that a character owes."""
        return [owed["test"]["type"] for owed in self.character(name)["owed"]]

    def turn(self, channel):
        sql = "SELECT json_extract(body, '$.turn') FROM entity WHERE json_extract(body, '$.channel') = ?"
        return self.rows(sql, self.channels[channel].id)[0][0]

    def _post(self, message):
        backend, reader = self.world.env.backend, self.members.get(message["only_for"])
        with self._next_id(message["id"]):
            backend.create_message(
                message["channel"],
                backend.bot_user.id,
                message["content"],
                embeds=message["embeds"],
                components=message["components"],
                flags=EPHEMERAL if reader else 0,
                interaction_metadata=reader and self._asked_by(reader),
                broadcast=False,
            )

    def _asked_by(self, member):
        user = {"id": str(member.id), "username": member.name, "discriminator": "0", "avatar": None}
        return {"id": "1", "type": 2, "user": user, "authorizing_integration_owners": {}}

    def _next_id(self, value):
        """simcord lets only a guild's id be chosen. The recorded ids are older than any that it makes."""
        backend = self.world.env.backend
        return patch.object(backend, "snowflake", side_effect=chain([value], iter(backend.snowflake, None)))
