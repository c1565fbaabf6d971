"""Reading all the text that a move has put in front of anyone."""

from discord import MessageType
from msgspec import json

from tests.support.random_play import sent_to

SYSTEM = (MessageType.pins_add.value, MessageType.thread_created.value)
TEXT_KEYS = ("title", "description", "text", "label", "placeholder", "name")


class NewMessages:
    """Each call returns the messages that were posted or edited since the last."""

    def __init__(self, world, channels):
        self.world, self.channels, self.seen = world, channels, {}

    def __call__(self):
        changed = []
        for channel in self.channels:
            for message in sent_to(self.world, channel):
                if message.type not in SYSTEM and self.seen.get(message.id) != (body := json.encode(body_of(message))):
                    self.seen[message.id] = body
                    changed.append((channel, message))
        return changed


def body_of(message):
    return {"text": message.content, "embeds": message.embeds, "components": message.components}


def readable(payload):
    """Yield what a person reads of a message, a form or a list of suggestions: no ids, and no menu's values."""
    if isinstance(payload, list):
        for part in payload:
            yield from readable(part)
    elif isinstance(payload, dict):
        shows_value = "inline" in payload or "max_length" in payload
        for key, value in payload.items():
            if not isinstance(value, str):
                yield from readable(value)
            elif key in TEXT_KEYS or (key == "value" and shows_value):
                yield value


def answered_with(move):
    """Return the form or the suggestions that a move brought its user."""
    return move.answer.result.modal if move.answer else move.suggestions
