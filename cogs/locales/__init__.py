"""The translations: one gettext catalogue for each language, named for its Discord locale."""
