"""Sending interactions to a bot, a fixed number at a time."""

import asyncio

from cogs.core.ui.card import REFUSED

PATIENCE = 120


class Refused(Exception):
    """The bot did not do what the benchmark meant to measure."""


def is_refusal(message):
    return message.ephemeral and any(embed.get("color") == REFUSED for embed in message.payload["embeds"])


def was_told_to_wait(refusal):
    return "other servers need their turn" in refusal.text


def accepted(answer):
    """Return the answer, unless it is a refusal."""
    if answer.message and is_refusal(answer.message):
        raise Refused(f"{answer.text}\nIt refused {answer.interaction.payload['data']}")
    return answer


async def run_command(user, name, /, **options):
    """Run a command that must succeed."""
    return accepted(await user.slash(name, **options).answer(PATIENCE))


async def refusal_of(user, interaction):
    """Send an interaction, and give the first answer to any question. Return the refusal, or None if it was done."""
    message = (await interaction.answer(PATIENCE)).message
    while message and message.components and message.components[0].get("custom_id", "").startswith("yes:"):
        message = await _confirm(user, message)
    return message if message and is_refusal(message) else None


async def _confirm(user, question):
    """Press a question's first button, and return the next message in its channel."""
    click = user.use(question, question.components[0])
    await click.send()

    def newer():
        return next((message for message in user.messages if int(message.id) > int(click.id)), None)

    return await user.discord.until(newer, PATIENCE)


async def run_all(awaitables, in_flight, on_result=lambda result: None):
    """Await them all, with `in_flight` of them unfinished at a time."""
    waiting = iter(awaitables)

    async def take_next():
        for awaitable in waiting:
            on_result(await awaitable)

    async with asyncio.TaskGroup() as group:
        for _ in range(in_flight):
            group.create_task(take_next())
