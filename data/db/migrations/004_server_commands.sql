-- The commands that are registered on each server, so that a restart need not register them again.
CREATE TABLE registration (
    guild  INTEGER PRIMARY KEY,
    digest TEXT NOT NULL,  -- of what Discord was sent; empty while it is unknown whether that arrived
    ids    TEXT NOT NULL   -- JSON: the id of each top-level command, by name
);
