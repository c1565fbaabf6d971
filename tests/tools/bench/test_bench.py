"""The benchmark still runs."""

import subprocess
import sys

import pytest

from tests.support.loopback.process import ROOT
from tests.tools.bench.__main__ import SECTIONS


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmark reads Linux's CPU clocks")
@pytest.mark.parametrize("section", SECTIONS)
def test_the_smallest_run_reports_its_figures_and_leaves_no_files(section, tmp_path):
    command = [sys.executable, "-m", "tests.tools.bench", "--smallest", section, "--directory", tmp_path]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    assert "### " in run.stdout
    assert "|" in run.stdout
    assert not list(tmp_path.iterdir())
