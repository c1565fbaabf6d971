-- A person's id appears only in these columns, never inside JSON:
-- campaign.founder, gm.holder, seat.person, journal.actor and journal.subject.

CREATE TABLE campaign (
    id      INTEGER PRIMARY KEY,  -- the id of the interaction that made it, so never used twice
    guild   INTEGER NOT NULL,
    name    TEXT    NOT NULL,
    ruleset TEXT    NOT NULL,
    founder INTEGER
);
CREATE UNIQUE INDEX campaign_by_guild ON campaign (guild, name);

CREATE TABLE gm (
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    holder   INTEGER NOT NULL,
    is_role  INTEGER NOT NULL,
    PRIMARY KEY (campaign, holder)
) WITHOUT ROWID;

CREATE TABLE channel (
    id       INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE
);
CREATE INDEX channel_by_campaign ON channel (campaign);

-- All that undo can restore: settings, characters, scenes and known sources, as JSON.
CREATE TABLE piece (
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    id       INTEGER NOT NULL,
    body     TEXT    NOT NULL,
    PRIMARY KEY (campaign, id)
) WITHOUT ROWID;

CREATE TABLE seat (
    campaign  INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    character INTEGER NOT NULL,
    person    INTEGER NOT NULL,
    active    INTEGER NOT NULL,
    PRIMARY KEY (campaign, character)
) WITHOUT ROWID;
CREATE INDEX seat_by_person ON seat (person);

CREATE TABLE pause (
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    scene    INTEGER NOT NULL,
    entry    INTEGER NOT NULL,
    PRIMARY KEY (campaign, scene)
) WITHOUT ROWID;

-- Journal and mention grow without end, so they do not go by cascade: see unswept.
CREATE TABLE journal (
    campaign    INTEGER NOT NULL,
    number      INTEGER NOT NULL,
    action      TEXT    NOT NULL,
    at          INTEGER NOT NULL,
    interaction INTEGER UNIQUE,  -- so that an interaction delivered twice acts once
    actor       INTEGER,
    subject     INTEGER,
    channel     INTEGER,
    reason      TEXT,
    facts       TEXT    NOT NULL,
    images      TEXT    NOT NULL,
    undoable    INTEGER NOT NULL,
    undoes      INTEGER,
    undone      INTEGER NOT NULL DEFAULT 0,
    UNIQUE (campaign, number)
);

-- Which entries speak of a character, add to a call, or belong in part to a channel other than their own.
CREATE TABLE mention (
    campaign INTEGER NOT NULL,
    kind     TEXT    NOT NULL,
    id       INTEGER NOT NULL,
    entry    INTEGER NOT NULL,
    PRIMARY KEY (campaign, kind, id, entry)
) WITHOUT ROWID;

-- The messages that the bot keeps current.
CREATE TABLE card (
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    call     INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    message  INTEGER NOT NULL,
    PRIMARY KEY (campaign, call)
) WITHOUT ROWID;

CREATE TABLE board (
    campaign INTEGER PRIMARY KEY REFERENCES campaign ON DELETE CASCADE,
    channel  INTEGER NOT NULL,
    message  INTEGER NOT NULL,
    trouble  TEXT
);

-- Deleted campaigns whose journal and mentions are still being erased, a few rows to a commit.
CREATE TABLE unswept (campaign INTEGER PRIMARY KEY);
CREATE TRIGGER campaign_deleted AFTER DELETE ON campaign BEGIN
    INSERT OR IGNORE INTO unswept VALUES (old.id);
END;

-- Servers that the bot has left, and the Unix time at which it learned so.
CREATE TABLE departure (
    guild INTEGER PRIMARY KEY,
    at    INTEGER NOT NULL
);
