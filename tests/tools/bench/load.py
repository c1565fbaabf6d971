"""Sending interactions to a bot, a fixed number at a time."""

import asyncio

from cogs.core.ui.card import REFUSED

PATIENCE = 120


class Refused(Exception):
    """The bot did not do what the benchmark meant to measure."""


def is_refusal(message):
    return message.ephemeral and any(embed.get("color") == REFUSED for embed in message.payload["embeds"])


def was_told_to_wait(message):
    return is_refusal(message) and "other servers need their turn" in message.text


def accepted(answer):
    """Return the answer, unless it is a refusal."""
    if answer.message and is_refusal(answer.message):
        raise Refused(f"{answer.interaction.payload['data']}: {answer.text}")
    return answer


async def run_command(user, name, /, **options):
    """Run a command that must succeed."""
    return accepted(await user.slash(name, **options).answer(PATIENCE))


async def confirmed(user, interaction):
    """Send an interaction, and give the first answer if it asks a question. Return the last message."""
    message = (await interaction.answer(PATIENCE)).message
    while message.components and message.components[0]["custom_id"].startswith("yes:"):
        click = user.use(message, message.components[0])
        message = (await click.answer(PATIENCE)).message
        if not is_refusal(message):
            await user.discord.until(lambda click=click: click.followups, PATIENCE)
            message = click.followups[0]
    return message


async def run_all(awaitables, in_flight, on_result=lambda result: None):
    """Await them all, with `in_flight` of them unfinished at a time."""
    waiting = iter(awaitables)

    async def take_next():
        for awaitable in waiting:
            on_result(await awaitable)

    async with asyncio.TaskGroup() as group:
        for _ in range(in_flight):
            group.create_task(take_next())
