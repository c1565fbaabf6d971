"""The gateway: a session for each shard, with heartbeats and resumes. Frames are not compressed."""

from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web
from msgspec import json

from tests.support.loopback.world import APPLICATION, BOT_USER, TOKEN, snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
AUTHENTICATION_FAILED = 4004
REPLAYABLE = 1000


async def _close(socket, code):
    """Send a close frame, and leave the connection up until the client has answered it.

    `socket.close` hangs up at once. A busy aiohttp client then fails to answer, and reports 1006 in place of the code.
    """
    with suppress(ConnectionError):
        await socket.send_frame(code.to_bytes(2), WSMsgType.CLOSE)


class Session:
    """One shard's numbered events. The latest are held, for a resume to replay."""

    def __init__(self, shard, socket):
        self.id = snowflake()
        self.shard = shard
        self.socket = socket
        self.sequence = 0
        self.frames = deque(maxlen=REPLAYABLE)

    async def dispatch(self, event, data):
        self.sequence += 1
        frame = json.encode({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.frames.append(frame)
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_frame(frame, WSMsgType.TEXT)

    async def resume(self, socket, seen):
        self.socket = None
        while seen < self.sequence:
            seen += 1
            await socket.send_frame(self.frames[seen - self.sequence - 1], WSMsgType.TEXT)
        self.socket = socket
        await self.dispatch("RESUMED", {})


class Gateway:
    def __init__(self, url, guilds, faults):
        self.url = url
        self.guilds = guilds
        self.faults = faults
        self.sessions = {}  # by (shard id, shard count)
        self.identifies = 0
        self.resumes = 0
        self._transports = {}

    def connected(self):
        """The ids of the shards that are online."""
        return {shard for (shard, _), session in self.sessions.items() if session.socket in self._transports}

    async def dispatch(self, guild, event, data):
        """Send an event to the shard of its server. As on Discord, it is lost if no session takes it up."""
        for (shard, count), session in reversed(self.sessions.items()):
            if guild.shard(count) == shard:
                return await session.dispatch(event, data)
        raise LookupError(f"No shard has identified for {guild.name}")

    async def drop(self, code=None):
        """Cut every connection, or close it with a code."""
        for socket, transport in list(self._transports.items()):
            self._transports.pop(socket, None)
            if code is None:
                transport.abort()
            else:
                await _close(socket, code)

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        self._transports[socket] = request.transport
        try:
            with suppress(ConnectionError):
                await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
                async for frame in socket:
                    if frame.type is WSMsgType.TEXT:
                        await self._receive(socket, **json.decode(frame.data))
        finally:
            self._transports.pop(socket, None)
        return socket

    async def _receive(self, socket, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif op in (IDENTIFY, RESUME) and (self.faults.reject_token or d["token"] != TOKEN):
            await _close(socket, AUTHENTICATION_FAILED)
        elif op == IDENTIFY:
            await self._identify(socket, tuple(d.get("shard", (0, 1))))
        elif op == RESUME:
            await self._resume(socket, d["session_id"], d["seq"])

    async def _identify(self, socket, shard):
        session = Session(shard, socket)
        guilds = [guild for guild in self.guilds if guild.shard(shard[1]) == shard[0]]
        ready = {
            "v": 10,
            "user": BOT_USER,
            "application": APPLICATION,
            "guilds": [{"id": guild.id, "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": shard,
        }
        await session.dispatch("READY", ready)
        for guild in guilds:
            if not guild.down:
                await session.dispatch("GUILD_CREATE", guild.payload)
        self.sessions.pop(shard, None)  # the newest session goes last, and is preferred
        self.sessions[shard] = session
        self.identifies += 1

    async def _resume(self, socket, session_id, seen):
        for session in self.sessions.values():
            if session.id == session_id and session.sequence - seen <= len(session.frames):
                await session.resume(socket, seen)
                self.resumes += 1
                return
        await socket.send_json({"op": INVALID_SESSION, "d": False})
