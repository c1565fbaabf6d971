"""The files that users export and import."""
