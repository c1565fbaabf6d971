"""Trauma and Insanity, and the treatment that they share."""
