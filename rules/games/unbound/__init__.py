"""Unbound: Emotion and Insanity Tracks."""
