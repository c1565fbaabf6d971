"""SQLite: the store, the journal, migrations, import and export."""
