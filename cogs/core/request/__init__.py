"""From an interaction to its handler: routing, contexts, decorators and autocomplete."""
