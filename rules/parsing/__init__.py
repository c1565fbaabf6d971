"""Reading names, numbers and durations as people type them."""
