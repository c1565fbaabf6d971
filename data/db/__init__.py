"""The SQLite file: connections, locking, checks and migrations."""
