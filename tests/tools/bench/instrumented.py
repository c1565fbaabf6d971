"""Entry points of the real bot, altered so that something inside it can be measured."""

import asyncio
import signal
import time
from random import Random

from bot import runner
from bot.cli.main import main
from bot.client import FairDice
from cogs.core.delivery import redraws
from cogs.core.fairness import Accounts
from cogs.core.request import services
from data.records import cards

TICK_SECONDS = 0.002
STALL = "Event loop stalled:"


def unpaced():
    """Redraw and record cards without the usual waits, so that the work is charged to the action that caused it.

    The dice are seeded, so that one run makes much the same play as the next.
    """
    FairDice._random = Random(0)
    redraws.PACE_SECONDS = cards.SAVE_SECONDS = TICK_SECONDS
    main()


def watched():
    """Print the time and length of each stall of the event loop. SIGUSR1 gives every server its whole allowance."""
    accounts = Accounts()
    services.Accounts = lambda: accounts
    signal.signal(signal.SIGUSR1, lambda *_: accounts.clear())
    serve = runner.serve

    async def serve_watched(settings):
        watcher = asyncio.create_task(_print_stalls())
        await serve(settings)
        watcher.cancel()

    runner.serve = serve_watched
    main()


def longest_stall(bot, since):
    """Return the seconds of the longest stall that a watched bot has printed since a monotonic time."""
    stalls = [line.split()[-2:] for line in bot.output.splitlines() if line.startswith(STALL)]
    return max((float(length) for at, length in stalls if float(at) + float(length) >= since), default=0)


async def _print_stalls():
    while True:
        before = time.monotonic()
        await asyncio.sleep(TICK_SECONDS)
        if (late := time.monotonic() - before - TICK_SECONDS) > TICK_SECONDS:
            print(f"{STALL} {before} {late}\n", end="")
