"""The evening of docs/first-evening.md, played with the commands that the page gives."""

import re

import discord

from tests.tools.manual import DOCS
from tests.tools.manual.reference import every_command

PAGE = DOCS / "first-evening.md"


async def play_evening(world):
    """Yield the name of each step, and the message that it leaves. The page's commands are typed in their order."""
    gm, ada, bram = world.gm, world.join("Ada's player"), world.join("Bram's player")
    lines = re.findall(r"^/.*", PAGE.read_text("utf-8"), re.MULTILINE)

    async def types(user, expected):
        command, options = _parse(world.bot.tree, lines.pop(0))
        assert command == expected
        return (await user.does(command, **options)).card

    yield "campaign", await types(gm, "campaign create")
    yield "character", await types(ada, "mythos create")
    await types(bram, "mythos create")
    yield "threat", await types(gm, "mythos prepare")

    whisper = await types(gm, "whisper")
    yield "whisper", (await ada.clicks(whisper, "Open")).card

    call = await types(gm, "frighten")
    yield "call", call
    await bram.clicks(call, "Roll", faces=[23])
    int_roll = (await ada.clicks(call, "Roll", faces=[85, 6])).card
    yield "results", call
    yield "why", (await ada.clicks(call, "Why?")).card
    await ada.clicks(int_roll, "Roll", faces=[41, 3, 6, 4])
    yield "insanity", int_roll
    yield "sheet", await types(ada, "sheet")
    yield "gm", await types(gm, "gm")

    call = await types(gm, "mythos call")
    await bram.clicks(call, "Roll", faces=[77, 3])
    yield "roll undone", await types(gm, "undo")
    yield "call undone", await types(gm, "undo")

    yield "rest", await types(gm, "rest")
    preview = await types(gm, "recap")
    yield "recap", (await gm.clicks(preview, "Post the recap")).card
    assert not lines


def _parse(tree, line):
    """The command and options of a line as Discord shows it, where a choice goes by its label."""
    name, *pairs = re.split(r" ([a-z-]+):", line.removeprefix("/"))
    command = every_command(tree)[name]
    parameters = {parameter.display_name: parameter for parameter in command.parameters}
    return name, {
        option: _value(parameters[option], text) for option, text in zip(pairs[::2], pairs[1::2], strict=True)
    }


def _value(parameter, text):
    if parameter.choices:
        return next(choice.value for choice in parameter.choices if choice.name.startswith(text))
    return int(text) if parameter.type is discord.AppCommandOptionType.integer else text
