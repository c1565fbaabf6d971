"""Zamani at the table."""
