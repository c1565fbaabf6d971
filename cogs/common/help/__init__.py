"""/help and its topics."""
