"""The messages that the bot has sent, with their edits and files."""

import mimetypes
import time
from collections import OrderedDict
from urllib.parse import quote

from tests.support.loopback.world import BOT_USER, TIMESTAMP, snowflake

EPHEMERAL = 1 << 6
LOADING = 1 << 7
NONCE_SECONDS = 120


def leaves(components):
    """Yield every button, select and input, out of its row, label or container."""
    for component in components:
        if "custom_id" in component:
            yield component
        nested = [component[key] for key in ("component", "accessory") if key in component]
        yield from leaves([*component.get("components", ()), *nested])


def _embed_lines(embed):
    yield embed.get("author", {}).get("name")
    yield embed.get("title")
    yield embed.get("description")
    for field in embed.get("fields", ()):
        yield field["name"]
        yield field["value"]
    yield embed.get("footer", {}).get("text")


class Recent(OrderedDict):
    """A mapping that forgets its least recently stored item beyond `limit`, if there is one."""

    def __init__(self, limit):
        super().__init__()
        self.limit = limit

    def store(self, key, value):
        self[key] = value
        self.move_to_end(key)
        if self.limit is not None and len(self) > self.limit:
            self.popitem(last=False)


class Message:
    """A message as it is now. `earlier` holds what it was before each edit, oldest first."""

    def __init__(self, channel, payload, files):
        self.id = payload["id"]
        self.channel = channel
        self.payload = payload
        self.files = files
        self.earlier = []
        self.changed_at = time.perf_counter()

    def __repr__(self):
        return f"<Message {self.text!r}>"

    @property
    def text(self):
        lines = [line for embed in self.payload["embeds"] for line in _embed_lines(embed)]
        return "\n".join(filter(None, [self.payload["content"], *lines]))

    @property
    def components(self):
        return list(leaves(self.payload["components"]))

    @property
    def ephemeral(self):
        return bool(self.payload["flags"] & EPHEMERAL)

    @property
    def loading(self):
        return bool(self.payload["flags"] & LOADING)

    @property
    def pinned(self):
        return self.payload["pinned"]


class Messages:
    """With `keep`, only that many messages and files are held, and no earlier versions."""

    def __init__(self, url, keep):
        self.url = url
        self.by_id = Recent(keep)
        self.uploads = Recent(keep)
        self.nonces = Recent(keep)
        """The message that each nonce made, and when. Clear it to let their few minutes pass."""

    def attach(self, upload):
        """Serve a file, and return its attachment payload."""
        upload_id = snowflake()
        self.uploads.store(upload_id, upload)
        url = f"{self.url}/attachments/{upload_id}/{quote(upload.filename, safe='')}"
        return {
            "id": upload_id,
            "filename": upload.filename,
            "size": len(upload.data),
            "content_type": mimetypes.guess_type(upload.filename)[0],
            "url": url,
            "proxy_url": url,
        }

    def post(self, channel, body, files=(), origin=()):
        payload = {
            "id": snowflake(),
            "type": 0,
            "channel_id": channel.id,
            "author": BOT_USER,
            "content": body.get("content") or "",
            "embeds": body.get("embeds") or [],
            "components": body.get("components") or [],
            "attachments": [self.attach(file) for file in files],
            "flags": body.get("flags") or 0,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
            "timestamp": TIMESTAMP,
            "edited_timestamp": None,
        }
        payload.update(origin)
        message = Message(channel, payload, list(files))
        self.by_id.store(message.id, message)
        return message

    def post_once(self, channel, body, files):
        """Post in a channel. A nonce that was used a moment ago gets its first message back."""
        if not body.get("enforce_nonce"):
            return self.post(channel, body, files)
        message, at = self.nonces.get(body["nonce"], (None, 0))
        if time.time() - at > NONCE_SECONDS:
            message = self.post(channel, body, files)
            self.nonces.store(body["nonce"], (message, time.time()))
        return message

    def edit(self, message, body, files=()):
        before = message.payload
        if self.by_id.limit is None:
            message.earlier.append(Message(message.channel, before, message.files))
        listed = {str(each["id"]) for each in body.get("attachments", before["attachments"]) or ()}
        kept = [pair for pair in zip(before["attachments"], message.files, strict=True) if pair[0]["id"] in listed]
        attached = kept + [(self.attach(file), file) for file in files]
        blanks = {"content": "", "embeds": [], "components": []}
        message.changed_at = time.perf_counter()
        message.files = [file for _, file in attached]
        message.payload = {
            **before,
            **{key: body[key] or blank for key, blank in blanks.items() if key in body},
            "attachments": [attachment for attachment, _ in attached],
            "flags": before["flags"] & ~LOADING,
            "edited_timestamp": TIMESTAMP,
        }
        self.by_id.store(message.id, message)
        return message

    def delete(self, message):
        self.by_id.pop(message.id, None)

    def in_channel(self, channel):
        """Everything held for a channel, private answers included, oldest first."""
        held = (message for message in self.by_id.values() if message.channel is channel)
        return sorted(held, key=lambda message: int(message.id))
