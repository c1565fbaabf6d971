"""Unbound at the table."""
