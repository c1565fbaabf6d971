"""The largest files that an import takes, made by filling real exports up to the limits."""

from msgspec import json

from data.formats.importing import OWED_ON_ONE_CARD
from rules import limits
from tests.support.loopback import Upload

NOTE = "The water closed over the boat, and nobody came up again. " * 20


def fullest(export):
    """Every Unbound character with all the Traumas allowed, and notes that all but fill the largest file."""
    campaign = json.decode(export.data)
    sheets = [character["sheet"] for character in campaign["characters"]]

    def encoded(length):
        for sheet in sheets:
            first = sheet["traumas"][0]
            sheet["traumas"] = [first | {"name": f"Wreck {n}", "notes": NOTE[:length]} for n in range(limits.TRAITS)]
        return json.encode(campaign)

    room = (0.99 * limits.FILE_BYTES - len(encoded(0))) / (len(sheets) * limits.TRAITS)
    return Upload(export.filename, encoded(max(0, min(limits.NOTE, int(room)))))


def most_owed(export):
    """Those who owe a test owe it as many times as an import keeps."""
    campaign = json.decode(export.data)
    owing = [character for character in campaign["characters"] if character["owed"]]
    for character in owing:
        character["owed"] *= min(limits.TESTS_OWED, OWED_ON_ONE_CARD // len(owing))
    return Upload(export.filename, json.encode(campaign))
