"""Programs for developers: the benchmark, and the generators of the manual and the fixtures."""
