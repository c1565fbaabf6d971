"""Nerve: a tiny game that lives only here. It follows docs/adding-a-ruleset.md, and the contract test runs on it."""
