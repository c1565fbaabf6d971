"""The time that `dismay --help` takes."""

import asyncio
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tests.tools.bench.report import Findings, Goal


async def run(sizes, directory):
    command, seconds = [Path(sys.executable).with_name("dismay"), "--help"], []
    for _ in range(sizes.rounds):
        start = time.perf_counter()
        await asyncio.to_thread(subprocess.run, command, cwd=directory, check=True, capture_output=True)
        seconds.append(time.perf_counter() - start)
    goal = Goal("`dismay --help`", median(seconds), "under", 0.2, " s")
    return Findings("Command line", [goal], [f"`dismay --help` took {min(seconds):.2f} to {max(seconds):.2f} s."])
