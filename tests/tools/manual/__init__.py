"""The parts of the manual that are made from the real bot."""

from pathlib import Path

DOCS = Path(__file__).parents[3] / "docs"
