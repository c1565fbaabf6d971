"""One package for each game's commands and text."""
