"""The games, as pure functions over frozen state."""
