"""Telling Discord which commands to offer: the common ones everywhere, and a game's where it is played."""
