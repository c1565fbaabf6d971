"""Measure Dismay as a real process on a loopback Discord, and print the figures as Markdown."""

import argparse
import os
import platform
import sqlite3
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

import psutil
import uvloop

from tests.tools.bench.sections import breadth, check, delivery, isolation, large
from tests.tools.bench.sizes import SIZES

SECTIONS = {module.__name__.rpartition(".")[2]: module for module in (check, large, isolation, delivery, breadth)}


def parse(argv):
    parser = argparse.ArgumentParser(
        prog="python -m tests.tools.bench",
        description=__doc__,
        epilog="sections:\n" + "\n".join(f"  {name:<12}{module.__doc__}" for name, module in SECTIONS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("sections", nargs="*", metavar="section", help="all of them, if none is named")
    add(
        "--smallest", dest="size", action="store_const", const="smallest", default="full", help="only see that it works"
    )
    add("--directory", help="where the databases go: a real disk, for a sync to cost what it should")
    options = parser.parse_args(argv)
    if unknown := [name for name in options.sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]}. Choose from {', '.join(SECTIONS)}.")
    if sys.platform != "linux":
        parser.error("it reads the CPU clocks of other processes, which takes Linux.")
    return options


def machine():
    return (
        f"{os.cpu_count()} {platform.machine()} cores, {psutil.virtual_memory().total / 2**30:.0f} GiB, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, discord.py {version('discord.py')}. "
        f"Load average at the start: {os.getloadavg()[0]:.1f}."
    )


async def measure(names, sizes, directory):
    for name in names:
        begun = time.perf_counter()
        findings = await SECTIONS[name].run(sizes, directory)
        print(findings, end="\n\n", flush=True)
        print(f"{name} took {time.perf_counter() - begun:.0f} s", file=sys.stderr)


def main(argv=None):
    options = parse(argv)
    names = [name for name in SECTIONS if name in options.sections or not options.sections]
    print(f"The {options.size} run. {machine()}\n", flush=True)
    with tempfile.TemporaryDirectory(prefix="bench-", dir=options.directory) as directory:
        uvloop.run(measure(names, SIZES[options.size], Path(directory).resolve()))


if __name__ == "__main__":
    main()
