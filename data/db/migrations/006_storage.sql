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
