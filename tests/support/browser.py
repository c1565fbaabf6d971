"""Chromium, as the system has it installed, for pictures of the simulated server."""

import shutil
from functools import partialmethod
from unittest.mock import patch

from playwright.async_api import BrowserType

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


async def photograph(env, channel, viewer, path, *, message=None, width=760, height=1100):
    """A picture of one message or, without one, of the channel as this member sees it."""
    layout = "message" if message else "channel"
    with patch.object(BrowserType, "launch", partialmethod(BrowserType.launch, executable_path=CHROMIUM, args=QUIET)):
        async with env.preview(channel, viewers=[viewer], layout=layout, width=width, height=height) as page:
            await page.screenshot(
                path, target=message, mode="surface" if message else "viewport", allow_incomplete=True
            )
