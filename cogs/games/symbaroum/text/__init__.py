"""Symbaroum in words: its terms, events, rolls and sheets."""
