"""The `dismay` command. It imports the rest late, because that takes a second in which it may be told to stop."""

import os
import signal
import sys

from bot.cli.arguments import parse_arguments
from bot.signals import STOP_SIGNALS


def main() -> None:
    # Being stopped is how the bot ends. A subcommand that is stopped has not done its job.
    stopped = 130 if sys.argv[1:] else 0
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: os._exit(stopped))
    arguments = parse_arguments()
    from bot.cli.subcommands import dispatch

    try:
        for number in STOP_SIGNALS:
            signal.signal(number, signal.default_int_handler)
        dispatch(arguments)
    except KeyboardInterrupt:
        sys.exit(stopped)
    finally:
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
