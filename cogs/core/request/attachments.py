"""Downloading attachments, and sending files."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import discord

from cogs.core.delivery.failures import UNDELIVERED
from cogs.core.request.context import Context
from cogs.core.ui.card import Card, Panel
from cogs.core.ui.i18n import _
from cogs.core.worker import Worker
from rules import limits
from rules.parsing.names import normalize
from rules.refusal import Refusal

R = TypeVar("R")


async def read_upload(worker: Worker, file: discord.Attachment, read: Callable[[bytes], R]) -> R:
    """Download an attachment when this server's turn comes, and have a worker process read it."""
    if file.size > limits.FILE_BYTES:
        raise Refusal("A file can be {size} MB at most, and that one is larger.", size=limits.FILE_BYTES // 2**20)
    return await worker.run_on_file(read, partial(_download, file))


async def _download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except UNDELIVERED:
        raise Refusal(
            "I could not download that file from Discord, so nothing was imported. Attach it again."
        ) from None


def upload_size(ctx: Context) -> int:
    return min(limits.FILE_BYTES, ctx.interaction.filesize_limit)


async def hand_over(ctx: Context, parts: Sequence[bytes], name: str, suffix: str, panel: Panel) -> None:
    """Send the user a file privately, with a message for each part."""
    stem = "-".join(re.findall("[a-z0-9]+", normalize(name))) or "campaign"
    for number, body in enumerate(parts, 1):
        panels, file_name = [panel] if number == 1 else [], f"{stem}.{suffix}"
        if len(parts) > 1:
            count = _("Part {number} of {total}.", number=number, total=len(parts))
            panels.append(Panel([count], colour=panel.colour))
            file_name = f"{stem}-{number}.{suffix}"
        await ctx.send_private(Card(panels, files={file_name: body}))
