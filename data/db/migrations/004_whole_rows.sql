-- Every entity has its JSON in its own row. The table has rowids, which suit long rows.
CREATE TABLE whole_entity (
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    id       INTEGER NOT NULL,
    body     TEXT    NOT NULL,
    UNIQUE (campaign, id)
);
INSERT INTO whole_entity SELECT campaign, id, body FROM entity;
DROP VIEW entity;
DROP TABLE piece;
DROP TABLE large_body;
ALTER TABLE whole_entity RENAME TO entity;

-- Every undo snapshot is stored whole. data/db/schema.py has the function, and describes the differences.
UPDATE journal SET images = whole_snapshots(images, differences, (
    SELECT json_group_object(d.key, (
        SELECT body FROM base
        WHERE campaign = journal.campaign AND entity = CAST(d.key AS INTEGER) AND entry <= journal.number
        ORDER BY entry DESC LIMIT 1
    )) FROM json_each(journal.differences) d
)) WHERE differences IS NOT NULL;
DROP TABLE base;
ALTER TABLE journal DROP COLUMN differences;

-- Who is named in each campaign's journal. With the indexes, /privacy finds a person's campaigns and reads no others.
CREATE TABLE participant (
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    person   INTEGER NOT NULL,
    PRIMARY KEY (campaign, person)
) WITHOUT ROWID;
INSERT INTO participant
SELECT campaign, actor FROM journal WHERE actor IS NOT NULL AND campaign IN (SELECT id FROM campaign) UNION
SELECT campaign, subject FROM journal WHERE subject IS NOT NULL AND campaign IN (SELECT id FROM campaign);
CREATE TRIGGER entry_added AFTER INSERT ON journal BEGIN
    INSERT OR IGNORE INTO participant VALUES (new.campaign, new.actor), (new.campaign, new.subject);  -- skips NULL
END;
CREATE INDEX participant_by_person ON participant (person);
CREATE INDEX campaign_by_founder ON campaign (founder);
CREATE INDEX gm_by_holder ON gm (holder);

-- What a campaign's GM has been told once. The subject is the digest of a newer version of its system's file.
CREATE TABLE notice (
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    subject  TEXT NOT NULL,
    PRIMARY KEY (campaign, subject)
) WITHOUT ROWID;

-- The real dice of a Psychosis roll are as secret as that roll.
UPDATE journal SET facts = (
    SELECT json_group_array(json(
        CASE json_extract(value, '$.event.type') WHEN 'RolledAtTable' THEN json_set(value, '$.audience', 'gms') ELSE value END
    )) FROM json_each(facts)
) WHERE instr(facts, '"type":"Confided"') AND instr(facts, '"type":"RolledAtTable"');

-- A card's row is now saved with its entry, before it is posted. data/records/cards.py describes both tables.
ALTER TABLE card ADD COLUMN call INTEGER;
UPDATE card SET kind = 'entry' WHERE kind IN ('result', 'scene');
CREATE TABLE redraw (
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    entry    INTEGER NOT NULL,
    body     TEXT    NOT NULL,
    PRIMARY KEY (campaign, entry)
) WITHOUT ROWID;
INSERT INTO redraw
SELECT campaign, last, json_object('entry', last, 'since', entry)
FROM (SELECT campaign, entry, (SELECT max(number) FROM journal j WHERE j.campaign = d.campaign) AS last FROM drawn d)
WHERE entry < last;
DROP TABLE drawn;

-- So a deadline that has passed no longer waits for its card.
INSERT OR IGNORE INTO card (campaign, id, channel, message, kind, state, drawn_at)
SELECT d.campaign, number, channel, 0, 'entry', 3, number
FROM deadline d JOIN journal j ON j.campaign = d.campaign AND number = passed_in WHERE channel IS NOT NULL;
CREATE TABLE running_deadline (
    campaign  INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    call      INTEGER NOT NULL,
    wake      INTEGER,  -- the Unix time at which the bot must next look at it; NULL in a pause
    due       INTEGER NOT NULL,
    remind_at INTEGER,
    paused_at INTEGER,
    PRIMARY KEY (campaign, call)
) WITHOUT ROWID;
INSERT INTO running_deadline SELECT campaign, call, wake, due, remind_at, paused_at FROM deadline WHERE passed_in IS NULL;
DROP TABLE deadline;
ALTER TABLE running_deadline RENAME TO deadline;
CREATE INDEX deadline_by_wake ON deadline (wake) WHERE wake IS NOT NULL;
