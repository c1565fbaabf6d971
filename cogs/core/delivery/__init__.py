"""Sending cards to Discord, and keeping posted ones up to date."""
