"""Symbaroum's commands, and the text of its cards."""
