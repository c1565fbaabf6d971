"""The benchmark still runs, and still reaches every command."""

import subprocess
import sys

import pytest

from tests.support.loopback.process import ROOT


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmark reads Linux's CPU clocks")
def test_the_smallest_run_reports_its_goals_and_leaves_no_command_out(tmp_path):
    command = [sys.executable, "-m", "tests.tools.bench", "--smallest", "speed", "commands", "--directory", tmp_path]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    titles = [line.removeprefix("### ") for line in run.stdout.splitlines() if line.startswith("### ")]
    assert titles == ["Speed", "Every action", "Goals"]
    assert "Left out: nothing." in run.stdout, "Give what was left out a script in tests/bench/scripts."
    assert not list(tmp_path.iterdir())
