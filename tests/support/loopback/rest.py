"""The REST routes. Each takes a request's body, files and path parameters, and returns a payload."""

from aiohttp import web
from msgspec import json

from tests.support.loopback import faults
from tests.support.loopback.faults import Rejection
from tests.support.loopback.world import APPLICATION, BOT_USER, TOKEN, Upload

API = "/api/v10"


def _response(payload, status=200, headers=None):
    if payload is None:
        return web.Response(status=204, headers=headers)
    # discord.py parses a body only if its content type has no charset.
    return web.Response(body=json.encode(payload), status=status, headers=headers, content_type="application/json")


async def _read(request):
    if not request.body_exists:
        return dict(request.query), ()
    if request.headers.get("Content-Type", "").startswith("application/json"):
        return json.decode(await request.read()), ()
    body, files = None, []
    async for part in await request.multipart():
        data = bytes(await part.read())
        if part.name == "payload_json":
            body = json.decode(data)
        else:
            files.append(Upload(part.filename, data))
    return body, files


def _look_up(mapping, key, error):
    if key not in mapping:
        raise Rejection(*error)
    return mapping[key]


class Rest:
    def __init__(self, discord):
        self.discord = discord
        self.messages = discord.messages
        self.channels = {channel.id: channel for guild in discord.guilds for channel in guild.channels}

    def routes(self):
        hook = "/webhooks/{application}/{token}"
        message = "/channels/{channel}/messages/{message}"
        pin = "/channels/{channel}/messages/pins/{message}"
        guild_commands = "/applications/{application}/guilds/{guild}/commands"
        table = [
            ("POST", "/interactions/{interaction}/{token}/callback", self.callback),
            ("POST", hook, self.follow_up),
            ("GET", hook + "/messages/{message}", self.get_message),
            ("PATCH", hook + "/messages/{message}", self.edit_response),
            ("DELETE", hook + "/messages/{message}", self.delete_response),
            ("GET", "/users/@me", lambda *_: BOT_USER),
            ("GET", "/oauth2/applications/@me", lambda *_: APPLICATION),
            ("GET", "/gateway/bot", self.gateway),
            (
                "GET",
                "/applications/{application}/commands",
                lambda *_, **__: self.discord.commands.registered,
            ),
            ("PUT", "/applications/{application}/commands", self.sync),
            ("GET", guild_commands, self.guild_commands),
            ("PUT", guild_commands, self.sync),
            ("GET", "/channels/{channel}", lambda *_, channel: self._channel(channel).payload),
            ("GET", "/channels/{channel}/messages", self.history),
            ("POST", "/channels/{channel}/messages", self.post_message),
            ("GET", message, self.get_message),
            ("PATCH", message, self.edit_message),
            ("DELETE", message, self.delete_message),
            ("PUT", pin, lambda *_, **path: self._message(**path).payload.update(pinned=True)),
            ("DELETE", pin, lambda *_, **path: self._message(**path).payload.update(pinned=False)),
        ]
        return [
            *(web.route(method, API + path, self._handler(route)) for method, path, route in table),
            web.get("/attachments/{upload}/{filename}", self.download),
            web.route("*", "/{anything:.*}", self.unknown),
        ]

    def _handler(self, route):
        async def handle(request):
            await self.discord.travel()
            try:
                response = await self._carry_out(route, request)
            except Rejection as rejection:
                response = _response(rejection.body, rejection.status, rejection.headers)
            except ConnectionError:  # the bot was killed in mid-request
                response = _response(None)
            await self.discord.travel()
            return response

        return handle

    async def _carry_out(self, route, request):
        discord, limited = self.discord, "token" not in request.match_info
        discord.requests += 1
        discord.limited_requests += limited
        body, files = await _read(request)
        self._authorize(request)
        line = f"{request.method} {request.path}"
        headers = discord.rate_limits and discord.rate_limits.admit(line, counts_globally=limited)
        await discord.faults.strike(request, body)
        result = route(body, files, **request.match_info)
        await discord.faults.strike(request, body, delivered=True)
        if route == self.callback and "with_response" not in request.query:
            result = None  # Discord gives a callback's message back only when asked
        return _response(result, headers=headers)

    def _authorize(self, request):
        if "token" in request.match_info:
            return
        if self.discord.faults.reject_token or request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Rejection(*faults.UNAUTHORIZED)

    async def download(self, request):
        upload = self.messages.uploads.get(request.match_info["upload"])
        return web.Response(body=upload.data) if upload else web.Response(status=404)

    async def unknown(self, request):
        self.discord.unknown_routes.add(f"{request.method} {request.path}")
        rejection = Rejection(*faults.NOT_FOUND)
        return _response(rejection.body, rejection.status)

    def gateway(self, *_):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self.discord.gateway.url, "shards": self.discord.shards, "session_start_limit": limit}

    def sync(self, body, _, application, guild=None):
        return self.discord.commands.replace(body, guild)

    def guild_commands(self, *_, application, guild):
        if not any(each.id == guild for each in (*self.discord.guilds, *self.discord.commands_only)):
            raise Rejection(*faults.MISSING_ACCESS)
        return self.discord.commands.on(guild)

    def callback(self, body, files, interaction, token):
        return _look_up(self.discord.interactions, token, faults.UNKNOWN_INTERACTION).respond(body, files)

    def follow_up(self, body, files, application, token):
        return self._webhook(token).follow_up(body, files).payload

    def delete_response(self, *_, application, token, message):
        self._webhook(token).delete(message)

    def edit_response(self, body, files, application, token, message):
        return self._webhook(token).edit(message, body, files).payload

    def post_message(self, body, files, channel):
        return self.messages.post_once(self._channel(channel), body, files).payload

    def history(self, query, _files, channel):
        """Return the public messages that are the latest, or come right before a given one, newest first."""
        public = [message for message in self.messages.in_channel(self._channel(channel)) if not message.ephemeral]
        earlier = [message for message in public if "before" not in query or int(message.id) < int(query["before"])]
        return [message.payload for message in reversed(earlier)][: int(query["limit"])]

    def get_message(self, *_, **path):
        return self._message(**path).payload

    def edit_message(self, body, files, **path):
        return self.messages.edit(self._message(**path), body, files).payload

    def delete_message(self, *_, **path):
        self.messages.delete(self._message(**path))

    def _webhook(self, token):
        interaction = _look_up(self.discord.interactions, token, faults.UNKNOWN_WEBHOOK)
        if interaction.expired:
            raise Rejection(*faults.INVALID_TOKEN)
        return interaction

    def _channel(self, channel):
        return _look_up(self.channels, channel, faults.UNKNOWN_CHANNEL)

    def _message(self, message, channel=None, token=None, application=None):
        if token:
            return self._webhook(token).find(message)
        found = _look_up(self.messages.by_id, message, faults.UNKNOWN_MESSAGE)
        if found.ephemeral or found.channel is not self._channel(channel):
            raise Rejection(*faults.UNKNOWN_MESSAGE)
        return found
