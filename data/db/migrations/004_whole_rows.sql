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
