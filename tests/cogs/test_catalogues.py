"""The catalogues match the source, and each entry can stand in for its English."""

import re
from string import Formatter

import pytest

from cogs.core.ui.i18n import languages
from tests.tools.catalogues import LOCALES, read, template

CODES = sorted(path.stem for path in LOCALES.glob("*.po"))


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def literals(text):
    """What a translation must keep to the letter: the first word of each command, and its bold marks in pairs."""
    return set(re.findall(r"(?<![\w/}`])/(?:[a-z]+|\{\w+\})", text)), text.count("**") % 2


def pairs(message):
    """Each English form with its translation."""
    if not message.pluralizable:
        return [(message.id, message.string)]
    return [(message.id[min(index, 1)], text) for index, text in enumerate(message.string)]


def size(node, code):
    """The characters that a command counts for: the longest variant of each field."""

    def longest(part, field):
        return max(len(part.get(field, "")), len((part.get(f"{field}_localizations") or {}).get(code, "")))

    choices = sum(longest(choice, "name") + len(str(choice["value"])) for choice in node.get("choices", ()))
    return (
        len(node["name"]) + longest(node, "description") + choices + sum(size(o, code) for o in node.get("options", ()))
    )


def test_swedish_and_portuguese_are_there():
    assert {"sv-SE", "pt-BR"} <= set(languages())


async def test_the_catalogues_have_just_the_sources_texts(world):
    source = {(message.context, message.id) for message in template(world.bot) if message.id}
    for code in CODES:
        entries = {(message.context, message.id) for message in read(LOCALES / f"{code}.po") if message.id}
        assert entries ^ source == set(), "uv run python -m tests.tools.catalogues"


@pytest.mark.parametrize("code", CODES)
def test_each_entry_keeps_its_placeholders_commands_and_plurals(code):
    catalog, faults = read(LOCALES / f"{code}.po"), []
    for message in filter(lambda message: message.id, catalog):
        optional = {"count"} if message.pluralizable else set()
        if message.pluralizable and len(message.string) != catalog.num_plurals:
            faults.append(message.id)
        for english, text in filter(lambda pair: pair[1], pairs(message)):
            if (
                (placeholders(text) ^ placeholders(english)) - optional
                or literals(text) != literals(english)
                or (message.auto_comments and len(text) > 100)
            ):
                faults.append(text)
    assert faults == []


@pytest.mark.parametrize("code", ["sv-SE", "pt-BR"])
def test_the_shipped_catalogues_are_complete(code):
    assert [m.id for m in read(LOCALES / f"{code}.po") if m.id and not all(text for _, text in pairs(m))] == []


async def test_every_translated_command_has_room_to_spare(world):
    tree = world.bot.tree
    for command in tree.get_commands():
        payload = await command.get_translated_payload(tree, tree.translator)
        assert set(payload["description_localizations"]) == set(CODES)
        assert not payload.get("name_localizations")
        assert max(size(payload, code) for code in CODES) <= 7200, command.name
