-- Every public message about a campaign gets a row in card. data/records/cards.py describes the columns.
ALTER TABLE card RENAME COLUMN call TO id;
ALTER TABLE card ADD COLUMN kind     TEXT    NOT NULL DEFAULT 'scene';
ALTER TABLE card ADD COLUMN state    INTEGER NOT NULL DEFAULT 0;
ALTER TABLE card ADD COLUMN digest   INTEGER;
ALTER TABLE card ADD COLUMN drawn_at INTEGER NOT NULL DEFAULT 0;

-- The card of a plain roll is in neither index, which keeps it cheap to save.
CREATE INDEX card_unfinished ON card (campaign, state) WHERE state > 0;
CREATE INDEX card_redrawn ON card (campaign, drawn_at) WHERE drawn_at != id;

-- For each campaign, the last journal entry whose effects on its cards have been drawn.
CREATE TABLE drawn (
    campaign INTEGER PRIMARY KEY REFERENCES campaign ON DELETE CASCADE,
    entry    INTEGER NOT NULL
);
INSERT INTO drawn SELECT id, coalesce((SELECT max(number) FROM journal WHERE campaign = c.id), 0) FROM campaign c;

UPDATE card SET drawn_at = coalesce(
    (SELECT max(entry) FROM mention m WHERE m.campaign = card.campaign AND m.kind = 'call' AND m.id = card.id), id
);
-- A campaign's newest cards and its board are redrawn with its next action, and older ones when they are pressed.
UPDATE card SET state = 2 WHERE id IN (
    SELECT id FROM card newest WHERE newest.campaign = card.campaign ORDER BY id DESC LIMIT 20
);
INSERT INTO card (campaign, id, channel, message, kind, state)
SELECT campaign, -message, channel, message, 'board', 2 FROM board;

UPDATE board SET trouble = CASE
    WHEN trouble LIKE 'its channel%' THEN 'channel-deleted'
    WHEN trouble LIKE 'its message%' THEN 'message-deleted'
    WHEN trouble LIKE '%was archived%' THEN 'archived'
    WHEN trouble LIKE '%was locked%' THEN 'locked'
    ELSE 'no-access'
END WHERE trouble IS NOT NULL;

-- The commands that are registered on each server, so that a restart need not register them again.
CREATE TABLE registration (
    guild  INTEGER PRIMARY KEY,
    digest TEXT NOT NULL,  -- of what Discord was sent; empty while it is unknown whether that arrived
    ids    TEXT NOT NULL   -- JSON: the id of each top-level command, by name
);

-- The deadline of each open call that has one. rules/model/campaign.py describes the columns.
CREATE TABLE deadline (
    campaign  INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    call      INTEGER NOT NULL,
    wake      INTEGER,  -- the Unix time at which the bot must next look at it; NULL in a pause
    due       INTEGER NOT NULL,
    remind_at INTEGER,
    paused_at INTEGER,
    passed_in INTEGER,
    PRIMARY KEY (campaign, call)
) WITHOUT ROWID;
CREATE INDEX deadline_by_wake ON deadline (wake) WHERE wake IS NOT NULL;

-- The bytes that a campaign takes, its journal included, as of each entry. Its last entry has the current figure.
ALTER TABLE journal ADD COLUMN stored_bytes INTEGER NOT NULL DEFAULT 0;
UPDATE journal SET stored_bytes =
    (SELECT sum(length(CAST(facts AS BLOB)) + length(CAST(images AS BLOB)) + 200)
        FROM journal j WHERE j.campaign = journal.campaign)
    + (SELECT coalesce(sum(length(CAST(body AS BLOB))), 0) FROM piece WHERE campaign = journal.campaign)
WHERE (campaign, number) IN (SELECT campaign, max(number) FROM journal GROUP BY campaign);

-- The undo snapshots of large entities, as differences from a base. data/records/snapshots.py has the format.
ALTER TABLE journal ADD COLUMN differences TEXT;
CREATE TABLE base (
    campaign INTEGER NOT NULL,
    entity   INTEGER NOT NULL,
    entry    INTEGER NOT NULL,  -- the first entry that may refer to it
    body     TEXT    NOT NULL,
    UNIQUE (campaign, entity, entry)
);

-- The characters on whose sheets an entry moved nothing but the clock, and by how many rounds.
ALTER TABLE journal ADD COLUMN clocks TEXT;

-- So that a rename finds its cards without a search of the whole journal. An ordinary entry is in neither.
CREATE INDEX journal_undos ON journal (campaign, undoes) WHERE undoes IS NOT NULL;
CREATE INDEX journal_lasting ON journal (campaign, number) WHERE NOT undoable;
