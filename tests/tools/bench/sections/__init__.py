"""One module for each section. Its `run(sizes, databases)` returns Findings."""
