"""Symbaroum: Despair and Dismay, after the fan rules from The Iron Pact."""
