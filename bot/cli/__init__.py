"""The `dismay` command line."""
