"""The benchmark: `uv run python -m tests.tools.bench`."""
