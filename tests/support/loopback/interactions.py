"""One interaction, from its delivery through any deferral to its answer and follow-ups."""

import asyncio
import time
from dataclasses import dataclass, field

from discord import InteractionResponseType as Response

from tests.support.loopback.faults import ALREADY_ANSWERED, UNKNOWN_MESSAGE, UNKNOWN_WEBHOOK, Rejection
from tests.support.loopback.messages import EPHEMERAL, LOADING, Message
from tests.support.loopback.world import APPLICATION_ID, EVERYONE, snowflake

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL = 2, 3, 4, 5
PATIENCE = 10
TOKEN_SECONDS = 15 * 60


@dataclass
class Answer:
    """What a member finally got: a message (which follows later edits), choices or a modal."""

    interaction: "Interaction" = field(repr=False)
    latency: float
    message: Message | None = None
    choices: list | None = None
    modal: dict | None = None

    @property
    def text(self):
        return self.message.text

    @property
    def components(self):
        return self.message.components

    @property
    def ephemeral(self):
        return self.message.ephemeral


class Interaction:
    """Await it to send it and get its Answer, or `send()` it first, as often as it should arrive."""

    def __init__(self, seat, kind, data, source=None):
        self.id = snowflake()
        self.token = f"token-{self.id}"
        self.discord = seat.discord
        self.channel = seat.channel
        self.source = source
        self.original = None
        self.followups = []
        self.callbacks = []  # every first response that arrived; all but the first were rejected
        self.deferred = False
        self.sent_at = None
        self.result = None  # the Answer, once there is one
        self.acknowledged = asyncio.Event()
        self._answered = asyncio.Event()
        guild_id = self.channel.guild.id
        owners = {"0": guild_id}
        self.payload = {
            "id": self.id,
            "application_id": APPLICATION_ID,
            "type": kind,
            "token": self.token,
            "version": 1,
            "data": data,
            "guild_id": guild_id,
            "guild": {"id": guild_id, "locale": "en-US", "features": []},
            "channel_id": self.channel.id,
            "channel": self.channel.payload,
            "member": seat.member.payload,
            "app_permissions": self.discord.app_permissions or EVERYONE,
            "locale": "en-US",
            "guild_locale": "en-US",
            "entitlements": [],
            "authorizing_integration_owners": owners,
            "context": 0,
            "attachment_size_limit": 10 << 20,
        }
        if source:
            self.payload["message"] = source.payload
        metadata = {"id": self.id, "type": kind, "user": seat.member.payload["user"]}
        self._origin = {
            "type": 20 if kind == COMMAND else 19,
            "application_id": APPLICATION_ID,
            "webhook_id": APPLICATION_ID,
            "interaction_metadata": metadata | {"authorizing_integration_owners": owners},
        }
        if kind == COMMAND:
            self._origin["interaction"] = metadata | {"name": data["name"]}

    def __await__(self):
        return self.answer().__await__()

    @property
    def expired(self):
        return time.perf_counter() - self.sent_at > TOKEN_SECONDS

    async def send(self):
        self.discord.interactions.store(self.token, self)
        self.sent_at = self.sent_at or time.perf_counter()
        await self.discord.travel()
        await self.discord.gateway.dispatch(self.channel.guild, "INTERACTION_CREATE", self.payload)

    async def answer(self, patience=PATIENCE):
        if self.sent_at is None:
            await self.send()
        try:
            async with asyncio.timeout(patience):
                await self._answered.wait()
        except TimeoutError:
            raise TimeoutError(f"No answer in {patience} s to {self.payload['data']}") from None
        return self.result

    def respond(self, body, files):
        """Take the bot's first response, and return the body that Discord gives for `with_response`."""
        self.callbacks.append(body)
        self.acknowledged.set()
        if len(self.callbacks) > 1:
            raise Rejection(*ALREADY_ANSWERED)
        data = body.get("data") or {}
        match Response(body["type"]):
            case Response.channel_message:
                self.original = self._post(data, files)
                self._settle(message=self.original)
            case Response.deferred_channel_message:
                self.deferred = True
                self.original = self._post({"flags": data.get("flags", 0) & EPHEMERAL | LOADING}, ())
            case Response.deferred_message_update:
                self.deferred = True
                self.original = self.source
            case Response.message_update:
                self.original = self.source
                self.edit("@original", data, files)
            case Response.autocomplete_result:
                self._settle(choices=data["choices"])
            case Response.modal:
                self._settle(modal=data)

        summary, resource = {"id": self.id, "type": self.payload["type"]}, {"type": body["type"]}
        if self.original:
            summary["response_message_id"] = self.original.id
            summary["response_message_loading"] = self.original.loading
            summary["response_message_ephemeral"] = self.original.ephemeral
            resource["message"] = self.original.payload
        return {"interaction": summary, "resource": resource}

    def follow_up(self, body, files):
        """The first follow-up after a deferral replaces its placeholder, and inherits its visibility."""
        if not self.callbacks:
            raise Rejection(*UNKNOWN_WEBHOOK)
        if self.original and self.original.loading and self.original.id in self.discord.messages.by_id:
            return self.edit("@original", body, files)
        message = self._post(body, files)
        self.followups.append(message)
        self._settle(message=message)
        return message

    def edit(self, message_id, body, files):
        message = self.discord.messages.edit(self.find(message_id), body, files)
        self._settle(message=message)
        return message

    def delete(self, message_id):
        """Deleting the placeholder leaves the member with an answer that has no message."""
        self.discord.messages.delete(self.find(message_id))
        self._settle()

    def find(self, message_id):
        """A token reaches only the original response and its own follow-ups."""
        if message_id == "@original" and self.original:
            message_id = self.original.id
        own = [message.id for message in (self.original, *self.followups) if message]
        if message_id not in own or message_id not in self.discord.messages.by_id:
            raise Rejection(*UNKNOWN_MESSAGE)
        return self.discord.messages.by_id[message_id]

    def _post(self, body, files):
        return self.discord.messages.post(self.channel, body, files, self._origin)

    def _settle(self, **outcome):
        if self.result is None:
            self.result = Answer(self, time.perf_counter() - self.sent_at, **outcome)
            self._answered.set()
