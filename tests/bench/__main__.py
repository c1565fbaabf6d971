"""Run the bots side by side, taking turns in each round so that a noisy machine slows them alike."""

import argparse
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

import uvloop

from tests.bench import report
from tests.bench.contestants import CONTESTANTS, enter


def parse():
    parser = argparse.ArgumentParser(
        prog="python -m tests.bench",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--only", nargs="+", choices=CONTESTANTS, default=list(CONTESTANTS), help="the bots to run")
    add("--servers", type=int, default=200, help="servers, each with five characters")
    add("--in-flight", type=int, default=64, help="unanswered interactions under load")
    add("--checks", type=int, default=2000, help="checks in a round under load")
    add("--singles", type=int, default=200, help="checks in a round of one at a time")
    add("--rounds", type=int, default=5, help="rounds of each kind, after one to warm up")
    add("--directory", help="where the databases go: a real disk, for a sync to cost what it should")
    return parser.parse_args()


def turns(names, rounds):
    """Every bot once in each round, starting with another each time."""
    for number in range(rounds):
        first = number % len(names)
        yield from names[first:] + names[:first]


async def compare(options, directory):
    names = list(dict.fromkeys(options.only))
    scores = {name: report.Score() for name in names}
    async with AsyncExitStack() as stack:
        bots = {name: await stack.enter_async_context(enter(name, options.servers, directory)) for name in names}
        for name in names:
            await bots[name].checks(options.checks, options.in_flight)
        for name in turns(names, options.rounds):
            scores[name].loaded.append(await bots[name].checks(options.checks, options.in_flight))
        for name in turns(names, options.rounds):
            scores[name].single.append(await bots[name].checks(options.singles, in_flight=1))
        for name in names:
            scores[name].rss = bots[name].bot.rss()
    return scores


def main():
    options = parse()
    with tempfile.TemporaryDirectory(prefix="bench-", dir=options.directory) as directory:
        scores = uvloop.run(compare(options, Path(directory).resolve()))
    print(f"{options.servers} servers, {options.in_flight} in flight, medians of {options.rounds} rounds\n")
    print(*report.lines(scores), sep="\n")


if __name__ == "__main__":
    main()
