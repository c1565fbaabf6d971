"""/dismay forecast: its job for the worker process, its chart and its card."""
