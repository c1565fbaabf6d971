"""Symbaroum at the table."""
