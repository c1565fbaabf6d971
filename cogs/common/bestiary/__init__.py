"""/bestiary and /frighten."""
